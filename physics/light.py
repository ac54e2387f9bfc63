"""Lamps, daylight and the glow of the room."""

from dataclasses import dataclass

import numpy as np

from physics.draws import Draws
from physics.lanes import Lanes, law
from physics.places import Place, locate
from physics.quantities import Name, Spec, Varied, number, setting


class Lamp(Place):
    """A point of light. Robots pass under it."""

    name: Name = setting("lamp", "What the task calls it.")
    brightness: Varied = number(100, "lx", 0, 100_000, "On a surface that faces it from 1 m.")


class Daylight(Spec):
    """Light from far away on one side, as from a window."""

    brightness: Varied = number(0, "lx", 0, 100_000, "On a surface that faces it.")
    direction: Varied = number(0, "°", -360, 360, "Where it comes from, counter-clockwise from the world's x axis.")


@dataclass
class LampLanes:
    x: Lanes
    y: Lanes
    brightness: Lanes


@dataclass
class LightLanes:
    ambient: Lanes
    daylight_x: Lanes  # lx, as a vector that points at the window
    daylight_y: Lanes
    lamps: list[LampLanes]


def build_light(ambient: Lanes, daylight: Daylight, lamps: list[Lamp], draws: Draws) -> LightLanes:
    day = draws.build(daylight)
    towards = np.radians(day.direction)
    lit = [LampLanes(*locate(lamp, k, draws), draws.build(lamp, k).brightness) for k, lamp in enumerate(lamps)]
    return LightLanes(ambient, day.brightness * np.cos(towards), day.brightness * np.sin(towards), lit)


@law
def illuminance(light: LightLanes, x: Lanes, y: Lanes, cos: Lanes, sin: Lanes) -> Lanes:
    """Lux on a small surface at (x, y) that faces along (cos, sin)."""
    lux = light.ambient + np.maximum(light.daylight_x * cos + light.daylight_y * sin, 0.0)
    for lamp in light.lamps:
        dx, dy = lamp.x - x, lamp.y - y
        squared = dx * dx + dy * dy + 1e-6
        lux = lux + lamp.brightness * np.maximum(dx * cos + dy * sin, 0.0) / (squared * np.sqrt(squared))
    return lux
