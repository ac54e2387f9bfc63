"""Places in the world, which may differ from one episode to the next."""

import numpy as np

from physics.draws import Draws
from physics.lanes import Lanes
from physics.quantities import Interval, Spec, Varied, number, setting


class Scatter(Spec):
    """A random move away from a place. It belongs to the task, so an ideal scenario keeps it."""

    distance: Interval = number((0, 0), "m", 0, 2000, "The least and the most.")
    bearing: Interval = number((-180, 180), "°", -360, 360, "Between these directions, from the world's x axis.")


class Place(Spec):
    x: Varied = number(0, "m", -2000, 2000, "Along the world's x axis.")
    y: Varied = number(0, "m", -2000, 2000, "Along the world's y axis.")
    scatter: Scatter = setting({}, "How far from there each episode puts it.")


def locate(place: Place, index: int, draws: Draws) -> tuple[Lanes, Lanes]:
    built, name = draws.build(place, index), f"{type(place).__name__}.{index}"
    distance = draws.between(*place.scatter.distance, f"{name}.distance")
    bearing = np.radians(draws.between(*place.scatter.bearing, f"{name}.bearing"))
    return built.x + distance * np.cos(bearing), built.y + distance * np.sin(bearing)
