"""Which part of the world is in view."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

LEAST_SCALE, MOST_SCALE = 0.05, 20_000  # pixels to the metre


@dataclass(frozen=True)
class Camera:
    width: int  # pixels
    height: int
    x: float = 0  # m, at the middle of the view
    y: float = 0
    scale: float = 100  # pixels to the metre

    @property
    def transform(self) -> QTransform:
        """From metres, with y up, to pixels."""
        left, top = self.width / 2 - self.x * self.scale, self.height / 2 + self.y * self.scale
        return QTransform(self.scale, 0, 0, -self.scale, left, top)

    @property
    def seen(self) -> QRectF:
        width, height = self.width / self.scale, self.height / self.scale
        return QRectF(self.x - width / 2, self.y - height / 2, width, height)

    def to_pixels(self, x: float, y: float) -> QPointF:
        return self.transform.map(QPointF(x, y))

    def to_metres(self, pixel: QPointF) -> QPointF:
        return self.transform.inverted()[0].map(pixel)

    def fitted(self, area: QRectF, margin: float) -> Camera:
        """With all of this area in view, and at least `margin` pixels round it."""
        scale = min((self.width - 2 * margin) / area.width(), (self.height - 2 * margin) / area.height())
        return replace(self, x=area.center().x(), y=area.center().y(), scale=allowed(scale))

    def over(self, x: float, y: float, area: QRectF, margin: float) -> Camera:
        """As nearly centred on this point as it can be while it shows no more than `margin` pixels beyond the area."""
        play_x = max(area.width() / 2 - (self.width / 2 - margin) / self.scale, 0)
        play_y = max(area.height() / 2 - (self.height / 2 - margin) / self.scale, 0)
        middle = area.center()
        x = min(max(x, middle.x() - play_x), middle.x() + play_x)
        y = min(max(y, middle.y() - play_y), middle.y() + play_y)
        return replace(self, x=x, y=y)

    def panned(self, pixels: QPointF) -> Camera:
        return replace(self, x=self.x - pixels.x() / self.scale, y=self.y + pixels.y() / self.scale)

    def zoomed(self, factor: float, pixel: QPointF) -> Camera:
        """What is at that pixel stays there."""
        fixed, zoomed = self.to_metres(pixel), replace(self, scale=allowed(self.scale * factor))
        return zoomed.panned(pixel - zoomed.to_pixels(fixed.x(), fixed.y()))


def allowed(scale: float) -> float:
    return min(max(scale, LEAST_SCALE), MOST_SCALE)
