"""Builds a Q-table: a value for each action in each state, of which the controller takes the greatest."""

import math
from dataclasses import dataclass
from typing import Literal

from learning.controller.actions import action_name, check_actions, write_commands
from learning.controller.blueprint import Blueprint, Draft
from learning.controller.inputs import Inputs
from learning.controller.steps import MOST_ENTRIES, Controller
from physics.quantities import FieldError, number, setting
from physics.robot import Machine
from physics.servos import Servo

VALUE_SCALE = 1024  # what a parameter of 1.0 is in the table, if it is evolved


@dataclass(frozen=True)
class Axis:
    """One part of the state, and a name for each of its values."""

    name: str
    values: list[str]


class QTable(Inputs):
    """With `actions`, a state is a bin for each input. Without, it is a position for each servo, and an action
    moves one servo by one position."""

    kind: Literal["table"]
    actions: list[list[int]] = setting([], "The sets of commands to choose from.")
    bins: int = number(3, "bins", 2, 64, "Equal parts into which each input's span is cut.")
    positions: int = number(4, "positions", 2, 16, "Evenly spaced over each servo's travel.")

    def axes(self, robot: Machine) -> list[Axis]:
        """The first counts most: a state's number has these as its digits."""
        if self.actions:
            return [Axis(channel.name, [str(k) for k in range(self.bins)]) for channel in self.inputs(robot)]
        return [Axis(servo.name, [f"{angle}°" for angle in servo.angles(self.positions)]) for servo in robot.servos]

    def action_names(self, robot: Machine) -> list[str]:
        moves = [f"{servo.name[:70]} {way}" for servo in robot.servos for way in ("up", "down")]
        return [action_name(action) for action in self.actions] or moves

    def home(self, servo: Servo) -> int:
        angles = servo.angles(self.positions)
        return min(range(self.positions), key=lambda position: abs(angles[position] - servo.home))

    def blueprint(self, robot: Machine) -> Blueprint:
        if self.actions or len(robot.commands) > len(robot.servos):
            check_actions(self.actions, robot.commands)
        axes, names = self.axes(robot), self.action_names(robot)
        sizes = [len(axis.values) for axis in axes]
        entries = math.prod(sizes) * len(names)
        if entries > MOST_ENTRIES:
            raise FieldError(
                "controller",
                f"needs a Q-table of over {MOST_ENTRIES:,} entries, the most that a genome holds, for {len(names)} "
                f"actions in {sizes[0]}^{len(sizes)} states; use fewer bins or positions, or more rays_per_input",
            )
        draft = Draft(channel.name for channel in robot.readings)
        digits = draft.allocate(f"{axis.name[:70]} state" for axis in axes)
        if self.actions:
            self.write_bins(draft, digits, robot)
        places = [len(names) * math.prod(sizes[k + 1 :]) for k in range(len(sizes))]
        # Registers start at zero, so a servo's holds its position less its home's.
        homes = [0] * len(axes) if self.actions else [self.home(servo) for servo in robot.servos]
        first = sum(place * home for place, home in zip(places, homes, strict=True))

        entry, values = draft.allocate(f"entry for {name}"[:80] for name in names), draft.allocate(names)
        draft.mix(entry, digits, [places] * len(names), range(first, first + len(names)))
        draft.add("lookup", values, entry, width=entries, table=[0] * entries)
        draft.open_last(weight=(VALUE_SCALE, 2**15 - 1), bias=None)
        choice = draft.allocate(["choice"])
        draft.add("argmax", choice, values, width=len(names))
        if self.actions:
            return draft.finish(write_commands(draft, choice, self.actions, robot.commands))
        return draft.finish(self.write_moves(draft, digits, choice, robot))

    def write_bins(self, draft: Draft, digits: range, robot: Machine) -> None:
        inputs = self.inputs(robot)
        self.write_inputs(draft, digits, robot)
        gains = [self.bins * 2**16 // (channel.high - channel.low) for channel in inputs]
        offsets = [-gain * channel.low for gain, channel in zip(gains, inputs, strict=True)]
        draft.scale(digits, digits, gains, offsets, shift=16, clamp=(0, self.bins - 1))

    def write_moves(self, draft: Draft, digits: range, choice: range, robot: Machine) -> range:
        move, commands = draft.allocate(["move"]), draft.allocate(servo.name for servo in robot.servos)
        for k, servo in enumerate(robot.servos):
            home, position = self.home(servo), digits[k : k + 1]
            draft.add("lookup", move, choice, width=4, other=2 * k - 1, table=[0, 1, -1, 0])
            draft.add(
                "dense",
                position,
                position,
                width=(width := move.stop - position.start),
                weights=[[1, *[0] * (width - 2), 1]],
                bias=[0],
                clamp=(-home, self.positions - 1 - home),
            )
            angles = servo.angles(self.positions)
            draft.add("lookup", commands[k : k + 1], position, width=len(angles), other=-home, table=angles)
        return commands


@dataclass(frozen=True)
class TableLayout:
    """Where a learner finds things in a controller that `QTable` built."""

    digits: int  # the register of the state's first part
    entry: int  # the register that holds the index of this state's first value
    choice: int  # the register of the action
    actions: int
    first_value: int  # among the constants
    entries: int
    choosing_step: int

    @classmethod
    def of(cls, controller: Controller) -> TableLayout:
        at = next(index for index, step in enumerate(controller.steps) if step.op == "argmax")
        entry, lookup, argmax = controller.steps[at - 2 : at + 1]
        first_value = sum(len(step.constants) for step in controller.steps[: at - 1])
        return cls(entry.source, entry.to, argmax.to, argmax.width, first_value, lookup.width, at)
