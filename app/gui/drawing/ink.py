"""Pens, lettering, and surfaces to paint on."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen


def pen(colour: QColor | str, pixels: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen whose width does not depend on the zoom."""
    result = QPen(QColor(colour), pixels, style, Qt.PenCapStyle.FlatCap)
    result.setCosmetic(True)
    return result


def sheet(width: int, height: int, density: float) -> QImage:
    """A clear image, with `density` of its own pixels to each of the window's."""
    image = QImage(round(width * density), round(height * density), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    return image


def smooth(painter: QPainter) -> QPainter:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    return painter


def around(x: float, y: float, reach: float) -> QRectF:
    return QRectF(float(x - reach), float(y - reach), float(2 * reach), float(2 * reach))


def write_at(painter: QPainter, middle: QPointF, text: str) -> None:
    painter.drawText(QRectF(middle, middle), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def round_length(most: float) -> float:
    """The longest of 1, 2 and 5 times a power of ten that is no more than this."""
    decade = 10.0 ** math.floor(math.log10(most))
    return max((length for length in (2 * decade, 5 * decade) if length <= most), default=decade)


def length_in_words(metres: float) -> str:
    return (f"{metres:g} m" if abs(metres) >= 1 else f"{metres * 100:g} cm").replace("-", "−")
