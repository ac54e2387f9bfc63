"""A form that changes a crawler's arm, its hand and its number of positions."""

from PySide6.QtWidgets import QDoubleSpinBox, QHBoxLayout, QSpinBox, QWidget

from app.gui.model.document import Document
from app.gui.model.workshop import Build
from app.gui.widgets import button, label


class BuildForm(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.arm, self.hand = (QDoubleSpinBox(suffix=" cm", decimals=1, minimum=2, maximum=50) for _ in range(2))
        self.positions = QSpinBox(minimum=2, maximum=16)
        self.apply = button("Rebuild", self.rebuild, "Change the robot until it is next opened")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for name, field in (("Arm", self.arm), ("Hand", self.hand), ("Positions", self.positions)):
            field.setAccessibleName(name)
            field.textChanged.connect(self.refresh)
            row.addWidget(label(name, "muted"))
            row.addWidget(field)
        row.addWidget(self.apply)
        document.opened.connect(self.fill)
        document.changed.connect(self.refresh)
        document.workshop.changed.connect(self.refresh)

    @property
    def build(self) -> Build:
        return Build(round(self.arm.value() / 100, 3), round(self.hand.value() / 100, 3), self.positions.value())

    def fill(self) -> None:
        build = Build.of(self.document.scenario)
        self.setVisible(build is not None)
        if build:
            self.arm.setValue(100 * build.arm)
            self.hand.setValue(100 * build.hand)
            self.positions.setValue(build.positions)

    def refresh(self) -> None:
        document, is_busy = self.document, self.document.workshop.is_busy
        is_new = document.opening is not None and self.build != Build.of(document.scenario)
        self.apply.setText("Measuring…" if is_busy else "Rebuild")
        self.apply.setEnabled(is_new and document.playback.is_ready and not is_busy)

    def rebuild(self) -> None:
        if self.document.opening:
            self.document.workshop.rebuild(self.document.opening, self.build)
