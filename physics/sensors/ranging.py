"""Sensors of distance. They read millimetres, and 0 when nothing comes back."""

from dataclasses import dataclass
from typing import Literal, Self

import numpy as np
from pydantic import model_validator

from physics.body import Pose
from physics.clock import Clock
from physics.draws import Draws
from physics.lanes import Ints, Lanes, floats, law, zero
from physics.lanes.maths import clamp, gaussian, next_random, rotate
from physics.quantities import FieldError, Name, Varied, number, setting
from physics.rays import cast
from physics.scenery import NOWHERE, Scenery
from physics.sensors.signal import Channel, Mounted, build_mount, in_world
from physics.servos import ServoLanes, direction

CONE_RAYS = 9
NO_SERVO = -1
LARGEST_READING = 2**15 - 1


class Ranger(Mounted):
    nearest: Varied = number(0.03, "m", 0, 30, "Anything nearer reads 0.")
    furthest: Varied = number(2, "m", 0.01, 30, "Anything further reads 0.")
    noise: Varied = number(0.01, "", 0, 1, "Standard deviation, as a share of the distance.", is_noise=True)
    dropout: Varied = number(0, "", 0, 1, "The share of readings that are lost, and read 0.", is_noise=True)
    servo: Name | None = setting(None, "The name of a servo that turns it.")

    @model_validator(mode="after")
    def _has_depth(self) -> Self:
        if self.nearest.extremes[1] >= self.furthest.extremes[0]:
            raise FieldError("furthest", "must be beyond nearest")
        return self

    def channel(self, name: str, kind: str) -> Channel:
        return Channel(name, kind, "mm", 0, round(self.furthest.value * 1000))


class Rangefinder(Ranger):
    """One narrow beam, as from a time-of-flight chip."""

    kind: Literal["rangefinder"]

    @property
    def channels(self) -> list[Channel]:
        return [self.channel(self.name, self.kind)]


class Lidar(Ranger):
    """A fan of narrow beams, with a reading for each, from left to right."""

    kind: Literal["lidar"]
    rays: int = number(20, "rays", 2, 720, "How many.")
    fan: float = number(114, "°", 0, 360, "From the first ray to the last.")

    @property
    def angles(self) -> list[float]:
        return np.linspace(self.fan / 2, -self.fan / 2, self.rays).tolist()

    @property
    def channels(self) -> list[Channel]:
        return [self.channel(f"{self.name[:64]} {angle:+.4g}°", self.kind) for angle in self.angles]


class Ultrasonic(Ranger):
    """Hears the nearest echo within a cone. A wall that slants too much sends its echo elsewhere."""

    kind: Literal["ultrasonic"]
    cone: Varied = number(30, "°", 1, 120, "Its whole width.")
    slant: Varied = number(30, "°", 1, 90, "The most that a wall may be turned from facing a ray of the cone.")
    interval: float = number(0.06, "s", 0.06, 10, "The least time between pings; meanwhile the reading stays.")

    @property
    def channels(self) -> list[Channel]:
        return [self.channel(self.name, self.kind)]


@dataclass
class Ray:
    cos: Lanes  # from the way that its sensor faces
    sin: Lanes
    distance: Lanes = zero()  # m that it last went


@dataclass
class RangerLanes:
    slot: int
    servo: int
    mount: Pose
    offset: Lanes  # m from the body's middle
    nearest: Lanes
    furthest: Lanes
    noise: Lanes
    dropout: Ints  # in 65,536
    stream: Ints
    rays: list[Ray]
    seen_from: Pose  # in the world, when it last looked


@dataclass
class SonarLanes:
    ranger: RangerLanes
    least_facing: Lanes  # the cosine of the slant
    interval: Lanes
    wait: Lanes = zero()  # s until it may ping again
    reading: Ints = zero()


def build_ranger(spec: Ranger, angles: list[Lanes], slot: int, servos: list[str], draws: Draws) -> RangerLanes:
    ranger = draws.build(spec, slot)
    return RangerLanes(
        slot=slot,
        servo=servos.index(spec.servo) if spec.servo else NO_SERVO,
        mount=build_mount(ranger),
        offset=np.hypot(ranger.x, ranger.y),
        nearest=ranger.nearest,
        furthest=ranger.furthest,
        noise=ranger.noise,
        dropout=np.rint(ranger.dropout * 2**16).astype(np.int32),
        stream=draws.stream(f"noise.{slot}"),
        rays=[Ray(np.cos(np.radians(angle)), np.sin(np.radians(angle))) for angle in angles],
        seen_from=Pose(*[floats(0)] * 4),
    )


def build_sonar(spec: Ultrasonic, slot: int, servos: list[str], draws: Draws) -> SonarLanes:
    sonar = draws.build(spec, slot)
    angles = [sonar.cone * share for share in np.linspace(0.5, -0.5, CONE_RAYS)]
    ranger = build_ranger(spec, angles, slot, servos, draws)
    return SonarLanes(ranger, np.cos(np.radians(sonar.slant)), floats(spec.interval))


@law
def face(ranger: RangerLanes, pose: Pose, servos: list[ServoLanes]) -> None:
    x, y, cos, sin = in_world(ranger.mount, pose)
    if ranger.servo != NO_SERVO:
        turn_cos, turn_sin = direction(servos[ranger.servo])
        cos, sin = rotate(cos, sin, turn_cos, turn_sin)
    eye = ranger.seen_from
    eye.x, eye.y, eye.cos, eye.sin = x, y, cos, sin


@law
def look(ranger: RangerLanes, ray: Ray, scenery: Scenery) -> Lanes:
    """Cast a ray, and return how squarely it meets what it does."""
    eye = ranger.seen_from
    cos, sin = rotate(ray.cos, ray.sin, eye.cos, eye.sin)
    ray.distance, facing = cast(scenery, eye.x, eye.y, cos, sin, ranger.furthest, ranger.offset)
    return facing


@law
def report(ranger: RangerLanes, distance: Lanes) -> Ints:
    random = ranger.stream = next_random(ranger.stream)
    millimetres = clamp(distance * (1000 + 1000 * ranger.noise * gaussian(random)), 1.0, LARGEST_READING)
    kept = ((random * 40503 >> 16) & 0xFFFF) >= ranger.dropout  # Mixed again, to part it from the noise.
    returns = kept & (distance > ranger.nearest) & (distance < ranger.furthest)
    return np.where(returns, np.rint(millimetres).astype(np.int32), 0)


@law
def scan(ranger: RangerLanes, pose: Pose, servos: list[ServoLanes], scenery: Scenery, readings: list[Ints]) -> None:
    face(ranger, pose, servos)
    for index, ray in enumerate(ranger.rays):
        look(ranger, ray, scenery)
        readings[ranger.slot + index] = report(ranger, ray.distance)


@law
def ping(sonar: SonarLanes, pose: Pose, servos: list[ServoLanes], scenery: Scenery, clock: Clock) -> Ints:
    ranger, echo, is_due = sonar.ranger, floats(NOWHERE), sonar.wait < 1e-6
    face(ranger, pose, servos)
    for ray in ranger.rays:
        is_heard = look(ranger, ray, scenery) >= sonar.least_facing
        echo = np.where(is_heard, np.minimum(ray.distance, echo), echo)
    sonar.reading = np.where(is_due, report(ranger, echo), sonar.reading)
    sonar.wait = np.where(is_due, sonar.interval, sonar.wait) - clock.period
    return sonar.reading
