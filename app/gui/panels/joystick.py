"""An on-screen joystick, which the arrow keys and WASD move too."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.gui.drawing.ink import pen, smooth
from app.gui.model.document import Document
from app.gui.model.stick import Stick, Way

Key = Qt.Key
WAYS: dict[int, Way] = {
    key: way
    for way, keys in {
        (0, 1): (Key.Key_Up, Key.Key_W),
        (0, -1): (Key.Key_Down, Key.Key_S),
        (-1, 0): (Key.Key_Left, Key.Key_A),
        (1, 0): (Key.Key_Right, Key.Key_D),
    }.items()
    for key in keys
}
SIDE, KNOB = 150, 14  # pixels: across the pad, and the knob's radius
TRAVEL = SIDE / 2 - KNOB - 3


class Joystick(QWidget):
    touched = Signal()
    focused = Signal()  # or no longer

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document, self.stick = document, Stick()
        self.setFixedSize(SIDE, SIDE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("Joystick")
        document.playback.moved.connect(self.update)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in WAYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.touched.emit()
            self.stick.press(event.key(), WAYS[event.key()])

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.stick.release(event.key())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focused.emit()
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """The release of a key that is down would go elsewhere."""
        self.stick.let_go()
        self.focused.emit()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched.emit()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        offset = (event.position() - QRectF(self.rect()).center()) / TRAVEL
        self.stick.drag((min(max(offset.x(), -1), 1), min(max(-offset.y(), -1), 1)))
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.stick.drag(None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, pad = self.document.appearance.theme, QRectF(self.rect()).adjusted(1, 1, -1, -1)
        colour, (x, y) = theme.accent if self.hasFocus() else theme.muted, self.stick.position
        with smooth(QPainter(self)) as painter:
            painter.setPen(pen(theme.accent if self.hasFocus() else theme.line))
            painter.setBrush(QColor(theme.window))
            painter.drawRoundedRect(pad, KNOB + 2, KNOB + 2)
            painter.translate(pad.center())
            painter.setPen(pen(theme.line))
            painter.drawLines([QLineF(-TRAVEL, 0, TRAVEL, 0), QLineF(0, -TRAVEL, 0, TRAVEL)])
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawEllipse(QPointF(x, -y) * TRAVEL, KNOB, KNOB)
