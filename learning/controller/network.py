"""Builds a neural network, with its input scaling and its memory, out of integer steps."""

import math
from itertools import pairwise
from typing import Literal

from learning.controller.blueprint import Blueprint, Draft
from learning.controller.steps import MOST_REGISTERS
from physics.quantities import FieldError, Spec, number, setting
from physics.robot import Robot
from physics.sensors.signal import Channel

SHIFT = 10
ONE = 1 << SHIFT  # an activation or a weight of 1.0
UNIT = (-ONE, ONE)
TANH_REACH, TANH_SHIFT = 4 * ONE, 8
MOST_LAYERS, MOST_WEIGHTS = 16, 300_000


class Network(Spec):
    """A small neural network."""

    kind: Literal["network"]
    hidden: list[int] = number([5], "neurons", 1, 512, "The size of each hidden layer.")
    history: int = number(2, "periods", 0, 32, "How many earlier sets of readings it sees as well.")
    past_commands: int = number(0, "periods", 0, 32, "How many of its own earlier commands it sees.")
    recurrent: bool = setting(False, "Whether the first hidden layer sees its own values of the period before.")
    activation: Literal["clamp", "tanh"] = setting("clamp", "What keeps a neuron within ±1.")
    fixed_bias: float | None = number(None, "", -4, 4, "If set, every neuron has this bias and does not learn its own.")
    output: Literal["continuous", "on-off"] = setting("continuous", "Any PWM, or full while the output is above 0.")

    def blueprint(self, robot: Robot) -> Blueprint:
        readings, commands = robot.readings, robot.commands
        self.check_size(len(readings), len(commands))
        draft = Draft(channel.name for channel in readings)
        seen = draft.allocate(aged(readings, self.history))
        said = draft.allocate(aged(commands, self.past_commands - 1))
        echo = draft.allocate(f"neuron 1.{k + 1}, before" for k in range(self.hidden[0] if self.recurrent else 0))
        inputs = range(seen.start, echo.stop)

        draft.add("copy", seen[: -len(readings)], seen[len(readings) :])
        normalise(draft, seen[-len(readings) :], readings)
        for depth, size in enumerate(self.hidden, 1):
            neurons = draft.allocate(f"neuron {depth}.{k + 1}" for k in range(size))
            self.layer(draft, neurons, inputs)
            draft.add("copy", echo if depth == 1 else range(0), neurons)
            inputs = neurons
        outputs = draft.allocate(f"{channel.name} output" for channel in commands)
        self.layer(draft, outputs, inputs)
        draft.add("copy", said[: -len(commands)], said[len(commands) :])
        draft.add("copy", said[-len(commands) :], outputs)
        return draft.finish(self.to_commands(draft, outputs, commands))

    def check_size(self, readings: int, commands: int) -> None:
        if self.recurrent and not self.hidden:
            raise FieldError("controller.recurrent", "needs a hidden layer; add one, as in hidden = [5]")
        inputs = readings * (self.history + 1) + commands * self.past_commands + self.recurrent * sum(self.hidden[:1])
        sizes = [inputs, *self.hidden, commands]
        weights = sum(before * after for before, after in pairwise(sizes))
        if (
            weights > MOST_WEIGHTS
            or len(self.hidden) > MOST_LAYERS
            or readings + sum(sizes) + commands > MOST_REGISTERS
        ):
            limits = f"{MOST_LAYERS} hidden layers, {MOST_REGISTERS:,} inputs and neurons, and {MOST_WEIGHTS:,} weights"
            raise FieldError("controller", f"is larger than the limit of {limits}; use fewer neurons or less history")

    def layer(self, draft: Draft, neurons: range, inputs: range) -> None:
        reach = ONE if self.activation == "clamp" else TANH_REACH
        bias = round((self.fixed_bias or 0) * ONE * ONE)
        zeros = [[0] * len(inputs)] * len(neurons)
        draft.mix(neurons, inputs, zeros, [bias] * len(neurons), shift=SHIFT, clamp=(-reach, reach))
        # With inputs within ±ONE, weights up to this limit cannot overflow the 32-bit sum.
        limit = min(2**15, 2**31 // ONE // (len(inputs) + 4)) - 1
        draft.open_last(weight=(ONE, limit), bias=(ONE * ONE, limit * ONE) if self.fixed_bias is None else None)
        if self.activation == "tanh":
            table = [round(ONE * math.tanh(x / ONE)) for x in range(-reach, reach + 1, 1 << TANH_SHIFT)]
            draft.add("lookup", neurons, neurons, width=len(table), other=-reach, shift=TANH_SHIFT, table=table)

    def to_commands(self, draft: Draft, outputs: range, channels: list[Channel]) -> range:
        commands = draft.allocate(channel.name for channel in channels)
        if self.output == "on-off":
            draft.add("copy", commands, outputs, clamp=(0, 1))
            draft.scale(commands, commands, [channel.high for channel in channels], [0] * len(channels))
        else:
            spans = [channel.high - channel.low for channel in channels]
            middles = [(channel.high + channel.low + 1) * ONE for channel in channels]
            draft.scale(commands, outputs, spans, middles, shift=SHIFT + 1)
        return commands


def aged(channels: list[Channel], oldest: int) -> list[str]:
    """Names for these channels at each age, oldest first, so that a copy downwards ages them."""
    return [
        f"{channel.name[:70]} {f't−{age}' if age else 'now'}" for age in range(oldest, -1, -1) for channel in channels
    ]


def normalise(draft: Draft, to: range, channels: list[Channel]) -> None:
    """Map each reading's span onto ±ONE."""
    shift = min(int(math.log2((2**15 - 1) * (channel.high - channel.low) / (2 * ONE))) for channel in channels)
    gains = [round((2 * ONE << shift) / (channel.high - channel.low)) for channel in channels]
    offsets = [-gain * (channel.high + channel.low) // 2 for gain, channel in zip(gains, channels, strict=True)]
    draft.scale(to, draft.readings, gains, offsets, shift=shift, clamp=UNIT)
