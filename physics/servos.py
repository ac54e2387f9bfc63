"""Hobby servos, which turn towards the angle that they are sent at a steady speed."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from pydantic import model_validator

from physics.clock import Clock, arriving
from physics.draws import Draws
from physics.lanes import Ints, Lanes, floats, law
from physics.lanes.maths import clamp, rotate, small_turn
from physics.quantities import FieldError, Name, Spec, Varied, number, setting


class Servo(Spec):
    """A servo. Its command is an angle in whole degrees, counter-clockwise from the way that its load faces."""

    name: Name = setting(..., "What the parts that ride on it call it.")
    low: int = number(-90, "°", -180, 180, "The least angle that it takes.")
    high: int = number(90, "°", -180, 180, "The greatest.")
    home: int = number(0, "°", -180, 180, "Where it starts.")
    speed: Varied = number(400, "°/s", 1, 5000, "How fast it turns.")
    torque: Varied = number(0.2, "N·m", 0.001, 100, "The most that it can give.")
    zero: Varied = number(0, "°", -45, 45, "How far it settles from the angle that it is sent.")

    def angles(self, positions: int) -> list[int]:
        """So many commands, evenly spaced from low to high."""
        return [round(self.low + (self.high - self.low) * k / (positions - 1)) for k in range(positions)]

    @model_validator(mode="after")
    def _has_travel(self) -> Self:
        if self.low >= self.high:
            raise FieldError("high", "must be above low")
        if not self.low <= self.home <= self.high:
            raise FieldError("home", "must lie between low and high")
        return self


@dataclass
class ServoLanes:
    """Angles are in degrees."""

    low: Lanes
    high: Lanes
    zero: Lanes
    speed: Lanes
    torque: Lanes
    waiting: list[Lanes]  # the latest commands, newest first
    old_target: Lanes  # before the latest command to arrive
    target: Lanes
    angle: Lanes  # where it really is


def build_servo(spec: Servo, index: int, longest_wait: int, draws: Draws) -> ServoLanes:
    servo, home = draws.build(spec, index), floats(spec.home)
    limits, waiting = (floats(spec.low), floats(spec.high)), [home] * (longest_wait + 1)
    return ServoLanes(*limits, servo.zero, servo.speed, servo.torque, waiting, home, home, home + servo.zero)


@law
def aim(servo: ServoLanes, degrees: Ints, clock: Clock) -> None:
    """Send a servo this period's command."""
    servo.old_target = servo.target
    servo.target = arriving(servo.waiting, clamp(degrees.astype(np.float32), servo.low, servo.high), clock)


@law
def sweep(servo: ServoLanes, clock: Clock) -> None:
    """Turn a servo whose load is too light to matter, for one period."""
    before = clock.steps_late * clock.step
    for target, seconds in ((servo.old_target, before), (servo.target, clock.period - before)):
        reach = servo.speed * seconds
        servo.angle = servo.angle + clamp(target + servo.zero - servo.angle, -reach, reach)


@law
def direction(servo: ServoLanes) -> tuple[Lanes, Lanes]:
    """The cosine and sine of its angle, from an eighth of it doubled three times."""
    cos, sin = small_turn(servo.angle * (np.pi / 180 / 8))
    for _ in range(3):
        cos, sin = rotate(cos, sin, cos, sin)
    return cos, sin
