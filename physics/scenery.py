"""The solid shapes that a lane can meet.

Each episode has a short list of its own. In a large world the fixed shapes are not on it: an atlas
lists, for each cell of a grid, those within the robot's reach, nearest first. A lane copies that page
when it enters the cell, and loops over a list stop at the first shape too far away to matter.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from physics.body import Pose
from physics.lanes import WIDTH, Ints, Lanes, floats, in_lane, ints, is_set, law, put_lane
from physics.lanes.maths import clamp
from physics.obstacles import Shapes, distance_to

FEW = 24  # So few fixed shapes need no atlas.
MOST_CELLS, MOST_WORDS = 20_000, 8_000_000
NOWHERE = 1e6  # m


@dataclass
class DiscLanes:
    beyond: Lanes  # m that it is at least from the robot's middle
    x: Lanes
    y: Lanes
    radius: Lanes


@dataclass
class WallLanes:
    beyond: Lanes
    x: Lanes  # its middle
    y: Lanes
    cos: Lanes
    sin: Lanes
    half_length: Lanes


@dataclass
class Layer:
    discs: list[DiscLanes]
    walls: list[WallLanes]
    is_page: int = False  # Only then are they in order of `beyond`.


@dataclass
class Grid:
    columns: int
    rows: int
    x: Lanes  # its corner
    y: Lanes
    per_metre: Lanes


@dataclass(frozen=True)
class Atlas:
    grid: Grid
    pages: NDArray[np.int32]  # a row for each cell: the fields of its discs, and then of its walls
    discs: int
    walls: int


@dataclass
class Scenery:
    layers: list[Layer]  # the episode's own, and the page of the atlas if there is one
    grid: Grid
    cell: Ints  # whose page that is


def layer_of(shapes: Shapes, beyond: Shapes) -> Layer:
    """From shapes by shape and then by lane."""
    layer = Layer([], [])
    for (x1, y1, x2, y2, radius), least in zip(shapes.swapaxes(0, 1), beyond, strict=True):
        if radius.any():
            layer.discs.append(DiscLanes(least, x1, y1, radius))
        else:
            angle, half_length = np.arctan2(y2 - y1, x2 - x1), np.hypot(x2 - x1, y2 - y1) / 2
            layer.walls.append(
                WallLanes(least, (x1 + x2) / 2, (y1 + y2) / 2, np.cos(angle), np.sin(angle), half_length)
            )
    return layer


def build_scenery(fixed: Shapes, drawn: Shapes, atlas: Atlas) -> Scenery:
    layers = [layer_of(drawn, np.zeros(drawn.shape[1:]))]
    if atlas.pages.size:
        blank = floats(0)
        layers.append(
            Layer([DiscLanes(*[blank] * 4)] * atlas.discs, [WallLanes(*[blank] * 6)] * atlas.walls, is_page=True)
        )
    else:
        always = layer_of(fixed[..., np.newaxis], np.zeros((fixed.shape[1], 1)))
        layers = [Layer(layers[0].discs + always.discs, layers[0].walls + always.walls)]
    return Scenery(layers, atlas.grid, ints(-1))


def atlas_of(fixed: Shapes, reach: float) -> Atlas:
    """`reach` is how far from its middle the robot can sense or touch anything."""
    if fixed.shape[1] <= FEW:
        return Atlas(Grid(0, 0, floats(0), floats(0), floats(0)), np.empty((0, 0), np.int32), 0, 0)
    return survey(fixed.tobytes(), reach)


@lru_cache(maxsize=2)
def survey(packed: bytes, reach: float) -> Atlas:
    """The grid covers only the shapes. From outside it, none is nearer than from the nearest cell."""
    shapes = np.frombuffer(packed).reshape(5, -1)
    low = (np.minimum(shapes[:2], shapes[2:4]) - shapes[4]).min(axis=1)
    size = (np.maximum(shapes[:2], shapes[2:4]) + shapes[4]).max(axis=1) - low
    cell = max(reach / 12, math.sqrt(size.prod() / MOST_CELLS), size.max() / MOST_CELLS)
    while True:
        columns, rows = (size // cell + 1).astype(int).tolist()
        y, x = (np.mgrid[:rows, :columns].reshape(2, -1) + 0.5) * cell + low[::-1, np.newaxis]
        discs, walls = (nearby(shapes[:, kind], x, y, cell, reach) for kind in (shapes[4] > 0, shapes[4] == 0))
        if (len(discs[1]) * 4 + len(walls[1]) * 6) * len(x) <= MOST_WORDS:
            break
        cell *= 2
    parts = [*layer_of(*discs).discs, *layer_of(*walls).walls]
    pages = np.array([row for part in parts for row in vars(part).values()], np.float32).T.copy().view(np.int32)
    grid = Grid(columns, rows, floats(low[0]), floats(low[1]), floats(1 / cell))
    return Atlas(grid, pages, len(discs[1]), len(walls[1]))


def nearby(shapes: Shapes, x: Shapes, y: Shapes, cell: float, reach: float) -> tuple[Shapes, Shapes]:
    """The shapes nearest to each cell, and their least distance from it: as many as any cell has within reach."""
    beyond = np.empty((len(x), shapes.shape[1]), np.float32)
    for first in range(0, len(x), 64):
        part = np.s_[first : first + 64, np.newaxis]
        beyond[part[0]] = distance_to(shapes, x[part], y[part]) - cell * math.sqrt(0.5)
    order = beyond.argsort(axis=1, kind="stable")[:, : (beyond < reach).sum(axis=1).max()]
    return shapes[:, order.T], np.take_along_axis(beyond, order, axis=1).T


@law
def turn_page(scenery: Scenery, pose: Pose, pages: NDArray[np.int32]) -> None:
    """Give each lane the page of the atlas for where it now is."""
    grid = scenery.grid
    if grid.columns == 0:
        return
    column = clamp((pose.x - grid.x) * grid.per_metre, 0.0, grid.columns - 1).astype(np.int32)
    row = clamp((pose.y - grid.y) * grid.per_metre, 0.0, grid.rows - 1).astype(np.int32)
    cell = row * grid.columns + column
    layer, has_moved = scenery.layers[1], cell != scenery.cell
    for lane in range(WIDTH if np.any(has_moved) else 0):
        if is_set(has_moved, lane):
            page = pages[in_lane(cell, lane)]
            put_lane(layer.walls, lane, page[put_lane(layer.discs, lane, page) :])
    scenery.cell = cell
