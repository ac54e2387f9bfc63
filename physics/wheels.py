"""Wheels that grip up to a limit, and skid beyond it."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from physics.body import Body, BodyLanes
from physics.clock import Clock
from physics.draws import Draws
from physics.lanes import Lanes, floats, law, zero
from physics.lanes.maths import clamp, rotate
from physics.loads import weight_shares
from physics.motors import MotorLanes, pull
from physics.quantities import Name, Spec, Varied, number, setting

GRAVITY = 9.81
FREE, CASTER = -1, -2  # in place of a motor's index


class Support(Spec):
    x: Varied = number(0, "m", -2, 2, "Where it meets the floor, ahead of the body's middle.")
    y: Varied = number(0, "m", -2, 2, "Where it meets the floor, left of the body's middle.")


class AxledWheel(Support):
    angle: Varied = number(0, "°", -360, 360, "The way it rolls forward, counter-clockwise from straight ahead.")
    friction: Varied = number(0.9, "", 0, 3, "The most force that it can pass to the floor, over its load.")


class DrivenWheel(AxledWheel):
    """A wheel that a motor turns. Wheels on the same motor turn together."""

    kind: Literal["driven"]
    motor: Name = setting(..., "The name of its motor.")


class FreeWheel(AxledWheel):
    """A wheel on a fixed axle, which rolls freely and resists sideways."""

    kind: Literal["free"]


class Caster(Support):
    """A swivel wheel, a ball or a skid, which drags equally in all directions."""

    kind: Literal["caster"]
    friction: Varied = number(0.02, "", 0, 3, "Its drag, over its load.")


type Wheel = Annotated[DrivenWheel | FreeWheel | Caster, Field(discriminator="kind")]


@dataclass
class WheelLanes:
    motor: int
    x: Lanes  # m, from the centre of mass
    y: Lanes
    cos: Lanes  # of the way it rolls
    sin: Lanes
    roll_arm: Lanes  # m: the lever about the centre of mass of a push along the wheel
    side_arm: Lanes
    roll_mass: Lanes  # kg that such a push meets
    side_mass: Lanes
    grip: Lanes  # N·s: the radius of the friction circle for one step
    sliding: Lanes = zero()  # m/s at which it skidded in the last step


def footprint(specs: list[Wheel], body_spec: Body, draws: Draws) -> tuple[Lanes, Lanes]:
    """The x and y of the wheels from the centre of mass: a row for each wheel, and a column for each episode."""
    body, wheels = draws.build(body_spec), [draws.build(spec, index) for index, spec in enumerate(specs)]
    return np.array([w.x for w in wheels]) - body.centre_x, np.array([w.y for w in wheels]) - body.centre_y


def build_wheels(
    specs: list[Wheel],
    places: tuple[Lanes, Lanes],
    body: BodyLanes,
    motors: dict[str, MotorLanes],
    clock: Clock,
    draws: Draws,
) -> list[WheelLanes]:
    wheels = [draws.build(spec, index) for index, spec in enumerate(specs)]
    shares, _ = weight_shares(*places)
    built = []
    for wheel, x, y, share in zip(wheels, *places, shares, strict=True):
        angle = np.zeros(1) if wheel.kind == "caster" else np.radians(wheel.angle)
        cos, sin = np.cos(angle), np.sin(angle)
        roll_arm, side_arm = x * sin - y * cos, x * cos + y * sin
        if wheel.kind == "driven":
            motor, rim_give = list(motors).index(wheel.motor), motors[wheel.motor].per_mass
        else:
            motor, rim_give = FREE if wheel.kind == "free" else CASTER, floats(0)
        roll_mass = 1 / (body.per_mass + roll_arm**2 * body.per_inertia + rim_give)
        side_mass = 1 / (body.per_mass + side_arm**2 * body.per_inertia)
        grip = wheel.friction * share * GRAVITY / body.per_mass * clock.step
        built.append(WheelLanes(motor, x, y, cos, sin, roll_arm, side_arm, roll_mass, side_mass, grip))
    return built


@law
def friction(wheel: WheelLanes, slip: Lanes, side: Lanes) -> tuple[Lanes, Lanes]:
    """The impulse along and across a wheel whose contact patch slides at these speeds.

    It opposes the sliding. Each axis takes what would stop it, up to its share of the friction circle.
    """
    speed = np.sqrt(slip * slip + side * side + 1e-12)
    limit = wheel.grip / speed
    wheel.sliding = np.where(limit < np.maximum(wheel.roll_mass, wheel.side_mass), speed, 0.0)
    return -slip * np.minimum(wheel.roll_mass, limit), -side * np.minimum(wheel.side_mass, limit)


@law
def side_friction(wheel: WheelLanes, side: Lanes) -> Lanes:
    """The same, for a wheel that cannot slip along its own line."""
    impulse = -side * wheel.side_mass
    wheel.sliding = np.where(np.abs(impulse) > wheel.grip, np.abs(side), 0.0)
    return clamp(impulse, -wheel.grip, wheel.grip)


@law
def push(body: BodyLanes, wheels: list[WheelLanes], motors: list[MotorLanes], arrived: Lanes) -> None:
    """Change the body's velocity by one step of its motors' pull and its wheels' friction."""
    for motor in motors:
        pull(motor, arrived)
    forward, left, spin = body.forward, body.left, body.spin
    for wheel in wheels:
        roll, side = rotate(forward, left, wheel.cos, -wheel.sin)
        roll, side = roll + spin * wheel.roll_arm, side + spin * wheel.side_arm
        if wheel.motor == FREE:
            along, across = floats(0), side_friction(wheel, side)
        elif wheel.motor == CASTER:
            along, across = friction(wheel, roll, side)
        else:
            motor = motors[wheel.motor]
            along, across = friction(wheel, roll - motor.rim, side)
            motor.rim = motor.rim - along * motor.per_mass
        ahead, aside = rotate(along, across, wheel.cos, wheel.sin)
        forward, left = forward + ahead * body.per_mass, left + aside * body.per_mass
        spin = spin + (along * wheel.roll_arm + across * wheel.side_arm) * body.per_inertia
    body.forward, body.left, body.spin = forward, left, spin
