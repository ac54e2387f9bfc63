"""The tool bar: training on the left, and playback on the right."""

from typing import get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QToolBar, QToolButton, QWidget

from app.gui.actions import Actions
from app.gui.model.document import Document
from app.gui.model.playback import SPEEDS
from app.gui.widgets import Choice
from learning.scenario.training import Method

METHOD_NAMES = {"cma": "CMA-ES", "ga": "Genetic algorithm"}


class ToolBar(QToolBar):
    def __init__(self, document: Document, commands: Actions) -> None:
        super().__init__("Tools", movable=False, iconSize=QSize(18, 18))
        self.document = document
        self.setObjectName("tools")
        self.method = Choice(
            "How to train", {METHOD_NAMES.get(name, name): name for name in get_args(Method.__value__)}
        )
        self.speed = Choice("Playback speed", {f"speed ×{speed:g}": float(speed) for speed in SPEEDS})
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

        self.add_labelled(commands.gallery)
        self.addSeparator()
        self.add_labelled(commands.train, "primary")
        self.addWidget(self.method)
        self.add_labelled(commands.exam)
        self.addWidget(gap)
        self.addActions([commands.restart, commands.play, commands.step, commands.another])
        self.addWidget(self.speed)
        self.addSeparator()
        self.addAction(commands.fit)

        self.method.activated.connect(self.choose_method)
        self.speed.activated.connect(lambda: document.playback.set_speed(self.speed.currentData()))
        document.changed.connect(self.refresh)
        document.playback.switched.connect(self.refresh)

    def add_labelled(self, action: QAction, role: str = "") -> None:
        button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setIconSize(self.iconSize())
        button.setObjectName(role)
        button.setDefaultAction(action)
        self.addWidget(button)

    def choose_method(self) -> None:
        self.document.method = self.method.currentData()

    def refresh(self) -> None:
        self.method.select(self.document.method)
        self.method.setEnabled(not self.document.is_training)
        self.speed.select(float(self.document.playback.speed))
