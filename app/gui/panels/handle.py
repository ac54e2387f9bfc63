"""The part of a card that drags out of the window as a file."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDrag, QMouseEvent
from PySide6.QtWidgets import QApplication, QSizePolicy, QToolButton

from app.gui.model.document import Document
from app.gui.model.shelf import Card, hand_out
from app.gui.theme import icon

ADVICE = {
    "c": "Drag into an editor or a folder to get a C header, or click to save it",
    "genome": "Drag into a folder or a message to share this genome, or click to save it",
}


class Handle(QToolButton):
    """The first stretch of a drag has the files written. The drag proper starts at the next move after that."""

    def __init__(self, document: Document, card: Callable[[], Card], form: str, text: str) -> None:
        super().__init__(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.document, self.card, self.form = document, card, form
        self.pressed_at: QPoint | None = None
        self.parcel: list[QMimeData] = []  # empty until the files are written
        self.setObjectName("handle")
        self.setText(text)
        self.setToolTip(ADVICE[form])
        self.setIcon(icon("grip", document.appearance.theme.muted))
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pressed_at = event.position().toPoint() if event.button() == Qt.MouseButton.LeftButton else None
        self.parcel = []
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & Qt.MouseButton.LeftButton:
            return
        if self.parcel:
            self.drag(self.parcel.pop())
        elif self.pressed_at is not None:
            moved = event.position().toPoint() - self.pressed_at
            if moved.manhattanLength() >= QApplication.startDragDistance():
                self.pressed_at = None
                self.setDown(False)
                self.pack()

    def pack(self) -> None:
        card, form, parcel = self.card(), self.form, self.parcel

        def write() -> tuple[list[QUrl], str]:
            paths = hand_out(card, form)
            return [QUrl.fromLocalFile(path) for path in paths], paths[0].read_text(encoding="utf-8")

        def wrap(written: tuple[list[QUrl], str]) -> None:
            data = QMimeData()
            data.setUrls(written[0])
            if form != "genome":
                data.setText(written[1])  # for an editor that takes text, and not files
            parcel.append(data)

        self.document.file_worker.submit(write, wrap)

    def drag(self, data: QMimeData) -> None:
        drag = QDrag(self.window())
        drag.setMimeData(data)
        drag.setPixmap(self.grab())
        drag.exec(Qt.DropAction.CopyAction)
