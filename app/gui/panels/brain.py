"""The controller lighting up as it thinks."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.gui.drawing.ink import pen, sheet, smooth
from app.gui.model.document import Document
from app.gui.model.wiring import wiring_of
from app.gui.theme import Theme, faded
from learning.controller.steps import Controller

SIDE, TOP, BOTTOM = 110, 6, 24  # pixels round the diagram
LEAST_PITCH = 10  # pixels between registers. A column that would be tighter is folded into a block.
SHADES = 4  # of each sign


class BrainPanel(QWidget):
    """Registers and links are painted a shade at a time, so a large network takes no more calls than a small one."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.key: object = None
        self.backdrop = QImage()
        self.peaks = np.ones(0)  # each register's largest size in this episode, which is its full shade
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        document.playback.began.connect(self.forget_peaks)
        document.playback.moved.connect(lambda: document.is_due(2) and self.update())

    def forget_peaks(self) -> None:
        self.peaks = np.ones(len(self.document.playback.controller.registers))

    def lay_out(self, controller: Controller) -> None:
        self.wiring, room = wiring_of(controller), max(self.height() - TOP - BOTTOM, LEAST_PITCH)
        self.boxes: dict[int, QRectF] = {}
        self.named: list[int] = []
        gap = (self.width() - 2 * SIDE) / max(len(self.wiring.columns) - 1, 1)
        for place, registers in enumerate(self.wiring.columns):
            folds = math.ceil(len(registers) / (room // LEAST_PITCH))
            rows = math.ceil(len(registers) / folds)
            pitch = min(room / rows, 34)
            across, size = min(pitch, 0.6 * gap / folds), min(pitch - 2, 16)
            for number, register in enumerate(registers.tolist()):
                fold, row = divmod(number, rows)
                x = SIDE + place * gap + (fold - (folds - 1) / 2) * across
                y = TOP + room / 2 + (row - (rows - 1) / 2) * pitch
                self.boxes[register] = QRectF(x - size / 2, y - size / 2, min(size, across), size)
            if folds == 1 and pitch >= self.fontMetrics().ascent():
                self.named += registers.tolist()
        ends = zip(self.wiring.sources.tolist(), self.wiring.targets.tolist(), strict=True)
        self.lines = [self.link(self.boxes[source], self.boxes[target]) for source, target in ends]
        self.shown = np.array(list(self.boxes))

    @staticmethod
    def link(source: QRectF, target: QRectF) -> QLineF:
        return QLineF(source.right(), source.center().y(), target.left(), target.center().y())

    def paint_backdrop(self, theme: Theme) -> None:
        self.backdrop = sheet(self.width(), self.height(), self.devicePixelRatio())
        with smooth(QPainter(self.backdrop)) as painter:
            painter.fillRect(self.rect(), QColor(theme.panel))
            painter.setPen(pen(theme.line))
            painter.drawLines(self.lines)
            painter.setFont(self.font())
            painter.setPen(QColor(theme.muted))
            key = "Readings flow from left to right and become commands. Blue is positive, and orange negative."
            painter.drawText(
                self.rect().adjusted(0, 0, 0, -4), Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom, key
            )

    def paintEvent(self, event: QPaintEvent) -> None:
        playback, theme = self.document.playback, self.document.appearance.theme
        if playback.episode is None:
            return
        controller = playback.controller
        if self.key != (key := (controller, self.size(), theme, self.devicePixelRatio())):
            self.key = key
            self.lay_out(controller)
            self.paint_backdrop(theme)
        values = playback.playing.registers[:, 0] if playback.playing else np.zeros(len(self.peaks))
        self.peaks = np.maximum(self.peaks, abs(values))
        levels = values / self.peaks
        link_shades = np.rint(SHADES * self.wiring.weights * levels[self.wiring.sources])
        box_shades, boxes = np.rint(SHADES * levels[self.shown]), list(self.boxes.values())
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self.backdrop)
            for shade in range(-SHADES, SHADES + 1):
                colour = faded(theme.accent if shade > 0 else theme.warm, abs(shade) / SHADES)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(pen(colour))
                painter.drawLines([self.lines[k] for k in np.flatnonzero(link_shades == shade) if shade])
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
                painter.setPen(pen(faded(theme.muted, 0.6)))
                painter.setBrush(colour)
                painter.drawRects([boxes[k] for k in np.flatnonzero(box_shades == shade)])
            self.paint_names(painter, theme, controller)

    def paint_names(self, painter: QPainter, theme: Theme, controller: Controller) -> None:
        """To the left of each register, on a patch of the background; for a command, to the right."""
        painter.setPen(QColor(theme.text))
        metrics, patch = painter.fontMetrics(), faded(theme.panel, 0.8)
        for register in self.named:
            name = metrics.elidedText(controller.registers[register], Qt.TextElideMode.ElideMiddle, SIDE - 20)
            box, width = self.boxes[register], metrics.horizontalAdvance(name) + 6
            is_command = 0 <= register - controller.outputs < controller.commands
            corner = QPointF(box.right() + 3 if is_command else box.left() - width - 2, box.top())
            frame = QRectF(corner.x(), corner.y(), width, box.height())
            painter.fillRect(frame, patch)
            painter.drawText(frame, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, name)
