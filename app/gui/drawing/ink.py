"""Pens, and surfaces to paint on."""

from PySide6.QtCore import Qt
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
