"""A Q-table, as a person reads it."""

import math

import numpy as np
from numpy.typing import NDArray

from learning.controller.steps import Constants, Controller
from learning.controller.table import QTable, TableLayout
from learning.scenario.schema import Scenario


class Values:
    """States lie in a grid: the first half of their parts choose the row, and the rest the column."""

    def __init__(self, scenario: Scenario, controller: Controller, constants: Constants) -> None:
        """`constants` may go on changing. This needs the kernels."""
        from learning.trainers.learners import value_unit

        spec = scenario.controller
        assert isinstance(spec, QTable)
        self.layout, self.unit, self.constants = TableLayout.of(controller), value_unit(scenario), constants
        self.axes, self.actions = spec.axes(scenario.robot), spec.action_names(scenario.robot)
        self.down, self.across = self.axes[: len(self.axes) // 2], self.axes[len(self.axes) // 2 :]
        self.rows, self.columns = (math.prod(len(axis.values) for axis in part) for part in (self.down, self.across))

    @property
    def table(self) -> NDArray[np.float64]:
        """A row for each state and a column for each action, in the units of the reward."""
        entries = self.constants[self.layout.first_value :][: self.layout.entries]
        return entries.reshape(-1, self.layout.actions) / self.unit

    def state_name(self, state: int) -> str:
        digits = np.unravel_index(state, [len(axis.values) for axis in self.axes])
        parts = [(axis.name, axis.values[digit]) for axis, digit in zip(self.axes, digits, strict=True)]
        if len(parts) > 2:
            return f"bins {' '.join(value for _, value in parts)}"
        return ", ".join(f"{name} {value}" for name, value in parts)
