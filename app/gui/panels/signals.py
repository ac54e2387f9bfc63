"""What the controller reads and what it commands, over the last moments."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from app.gui.graph import colour_curve, key_text, new_curve, new_graph, new_key, restyle_graph
from app.gui.model.document import Document
from app.gui.model.playback import SIGNAL_PERIODS

MOST_NAMES = 6


class SignalsPanel(QWidget):
    """The axes stand still and the curves slide, because pyqtgraph is slow to redraw an axis."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.graphs = [new_graph("seconds from now", title) for title in ("readings", "commands")]
        self.keys = [new_key(), new_key()]
        self.curves: list[pg.PlotCurveItem] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setSpacing(0)
        grid.setRowStretch(1, 1)
        for column, (key, graph) in enumerate(zip(self.keys, self.graphs, strict=True)):
            grid.addWidget(key, 0, column)
            grid.addWidget(graph, 1, column)
            grid.setColumnStretch(column, 1)
        document.opened.connect(self.rebuild)
        document.appearance.changed.connect(self.rebuild)
        document.playback.moved.connect(lambda: self.refresh() if document.is_due(3) else None)

    def rebuild(self) -> None:
        if self.document.opening is None:
            return
        robot, theme = self.document.scenario.robot, self.document.appearance.theme
        self.times = np.arange(1 - SIGNAL_PERIODS, 1) * robot.timing.period.value
        self.curves = []
        for graph, key, channels in zip(self.graphs, self.keys, (robot.readings, robot.commands), strict=True):
            graph.clear()
            restyle_graph(graph, theme)
            span = min(channel.low for channel in channels), max(channel.high for channel in channels)
            graph.setRange(xRange=(self.times[0], 0), yRange=span, padding=0.03)
            entries = []
            for channel in channels:
                colour = theme.series(len(self.curves))
                self.curves.append(new_curve(graph))
                colour_curve(self.curves[-1], colour)
                entries.append((f"{channel.name} ({channel.unit})", colour))
            key.setText(key_text(entries[:MOST_NAMES]) + " …" * (len(entries) > MOST_NAMES))
        self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible() and self.curves:
            rows = np.array(self.document.playback.signals, float).reshape(-1, len(self.curves))
            for curve, column in zip(self.curves, rows.T, strict=True):
                curve.setData(self.times[SIGNAL_PERIODS - len(rows) :], column)
