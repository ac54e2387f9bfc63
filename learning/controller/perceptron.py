"""Builds one neuron that switches the motors, in the arithmetic of an 8-bit BASIC chip."""

from typing import Literal

from learning.controller.blueprint import Blueprint, Draft
from physics.quantities import FieldError, Spec, number, setting
from physics.robot import Machine

WORD = 2**15 - 1


class Perceptron(Spec):
    """Full PWM while (bias + the weighted sum of the readings in percent) / divisor is at least 1."""

    kind: Literal["perceptron"]
    weights: list[int] = number(..., "", -WORD, WORD, "One for each reading.")
    bias: int = number(0, "", -1_000_000, 1_000_000, "Added to the sum.")
    divisor: int = number(1, "", 1, WORD, "The sum is divided by this, and the remainder dropped.")
    wrap: bool = setting(False, "Whether the sum is an unsigned 16-bit word, which wraps.")

    def blueprint(self, robot: Machine) -> Blueprint:
        readings, commands = robot.readings, robot.commands
        if len(self.weights) != len(readings):
            raise FieldError("controller.weights", f"must have one number for each of the {len(readings)} readings")
        draft, n = Draft(channel.name for channel in readings), len(readings)

        percents = draft.allocate(f"{channel.name[:70]} %" for channel in readings)
        to_bytes = [min((256 << 7) // (channel.high + 1), WORD) for channel in readings]
        draft.scale(percents, draft.readings, to_bytes, [0] * n, shift=7, clamp=(0, 255))
        draft.scale(percents, percents, [25_701] * n, [0] * n, shift=16)  # byte * 100 // 255, exactly

        # A register is signed. Less 32,768, an unsigned word keeps its order there.
        total, offset = draft.allocate(["sum"]), 2**15 if self.wrap else 0
        draft.mix(total, percents, [self.weights], [self.bias - offset], clamp=None if self.wrap else (-WORD, WORD))
        draft.open_last(weight=(1000, WORD), bias=(50_000, 1_000_000))

        pwm = draft.allocate(channel.name for channel in commands)
        draft.mix(pwm, total, [[1]] * len(pwm), [offset - self.divisor + 1] * len(pwm), clamp=(0, 1))
        draft.scale(pwm, pwm, [channel.high for channel in commands], [0] * len(pwm))
        return draft.finish(pwm)
