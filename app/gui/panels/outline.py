"""The scenario's fields, as its schema describes them."""

from typing import Any

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from app.gui.model.document import Document
from app.gui.widgets import tooltip
from physics.quantities import Spec, Varied

UNLISTED = {"format", "name", "about"}
OPEN_AT_FIRST = {"robot", "task"}


class OutlinePanel(QTreeWidget):
    def __init__(self, document: Document) -> None:
        super().__init__(columnCount=2)
        self.document = document
        self.setHeaderHidden(True)
        self.setIndentation(12)
        self.setMinimumWidth(200)
        self.setUniformRowHeights(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        document.opened.connect(self.fill)

    def fill(self) -> None:
        self.clear()
        self.add_fields(self.invisibleRootItem(), self.document.scenario)
        for index in range(self.topLevelItemCount()):
            if item := self.topLevelItem(index):
                font = item.font(0)
                font.setBold(True)
                item.setFont(0, font)
                item.setExpanded(item.text(0).lower() in OPEN_AT_FIRST)

    def add_fields(self, parent: QTreeWidgetItem, spec: Spec) -> None:
        for name, value in spec:
            if name in UNLISTED:
                continue
            limits, notes = spec.limits(name), [type(spec).model_fields[name].description or name]
            unit = limits.unit if limits else ""
            item = QTreeWidgetItem(parent, [name.replace("_", " ").capitalize()])
            if isinstance(value, Spec):
                self.add_fields(item, value)
            elif isinstance(value, list) and value and isinstance(value[0], Spec):
                item.setText(1, str(len(value)))
                for number, part in enumerate(value, 1):
                    title = getattr(part, "name", f"No. {number}")
                    self.add_fields(QTreeWidgetItem(item, [title, getattr(part, "kind", "")]), part)
            else:
                item.setText(1, in_words(value, unit))
                notes.insert(0, f"{item.text(0)}: {item.text(1)}")
            if isinstance(value, Varied) and (value.range or value.each):
                QTreeWidgetItem(item, ["Varies", in_words(value.extremes, unit)])
                notes.append(f"From one robot to the next it varies from {in_words(value.extremes, unit)}.")
            if limits:
                notes.append(f"Allowed: {in_words((limits.low, limits.high), unit)}.")
            for column in (0, 1):
                item.setToolTip(column, tooltip(*notes))


def in_words(value: Any, unit: str = "") -> str:
    match value:
        case None | []:
            return "unset" if value is None else "none"
        case bool():
            return "yes" if value else "no"
        case Varied():
            return in_words(value.value, unit)
        case tuple([low, high]):
            return f"{in_words(low)} to {in_words(high, unit)}"
        case list([*others, last]):
            return ", ".join([*map(in_words, others), in_words(last, unit)])
        case int() | float():
            number = f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
            return f"{number}{'' if unit in ('', '°') else ' '}{unit}".replace("-", "−")
        case _:
            return str(value)
