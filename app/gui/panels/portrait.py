"""The robot close up and held still, so that its parts can be told apart."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.gui.drawing.floor import write_at
from app.gui.drawing.ink import smooth
from app.gui.drawing.robot import close_up, paint_robot, placement
from app.gui.model.document import Document

MOST_NAMES = 8


class PortraitPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.setMinimumSize(160, 130)
        self.setToolTip("Seen from above, facing up. A sensor's fan glows with its reading; grey wheels roll freely.")
        document.playback.moved.connect(lambda: document.is_due(4) and self.update())

    def paintEvent(self, event: QPaintEvent) -> None:
        episode, theme = self.document.playback.episode, self.document.appearance.theme
        if episode is None:
            return
        spec, cells = self.document.scenario.robot, episode.robot.sensors.cells
        to_pixels = close_up(spec, episode.robot, QRectF(self.rect()).adjusted(0, 10, 0, 10))
        with smooth(QPainter(self)) as painter:
            painter.fillRect(self.rect(), QColor(theme.panel))
            paint_robot(painter, to_pixels, theme, spec, episode, 0)
            painter.setPen(QColor(theme.muted))
            for cell in cells if len(cells) <= MOST_NAMES else []:
                mount = placement(cell.mount, 0) * to_pixels
                place, way = mount.map(QPointF()), mount.map(QPointF(1, 0)) - mount.map(QPointF())
                way /= way.manhattanLength()
                write_at(painter, place + QPointF(way.x() * 60, way.y() * 30), spec.readings[cell.slot].name)
