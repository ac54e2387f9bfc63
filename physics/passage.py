"""Whether a robot can get from its start to its goal at all.

Two shapes are joined if the robot cannot pass between them. The goal is walled off exactly when some
ring of joined shapes crosses the straight line from start to goal an odd number of times.
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from physics.lanes import Lanes, Mask
from physics.obstacles import Shapes, nearest_point

type Indices = NDArray[np.intp]

PAIRS_AT_ONCE = 2_000_000


def is_walled_off(fixed: Shapes, drawn: Shapes, width: Lanes, line: Shapes) -> Mask:
    """For each episode. `width` is the robot's, and `line` is x₁, y₁, x₂, y₂ from the start to the goal."""
    episodes, count = len(width), fixed.shape[1] + drawn.shape[1]
    shapes = np.concatenate([np.broadcast_to(fixed[..., np.newaxis], (*fixed.shape, episodes)), drawn], axis=1)
    first, second, _ = near_pairs(fixed[..., np.newaxis], fixed[..., np.newaxis], float(width.max()))
    pairs = np.array([first.repeat(episodes), second.repeat(episodes), np.tile(np.arange(episodes), len(first))])
    first, second, episode = near_pairs(drawn, shapes, float(width.max())) if drawn.size else pairs[:, :0]
    first, second, episode = np.hstack([pairs, [first + fixed.shape[1], second, episode]])
    first, second, episode = (indices[first > second] for indices in (first, second, episode))

    a, b = shapes[:, first, episode], shapes[:, second, episode]
    from_a, from_b = bridge(a, b)
    joined = np.hypot(*(from_a - from_b)) - a[4] - b[4] < width[episode]
    if not joined.any():
        return np.zeros(episodes, bool)
    legs = pairwise([a[:2], from_a, from_b, b[:2]])
    is_odd = np.logical_xor.reduce([crosses(start, end, line[:, episode]) for start, end in legs])
    names, ends = np.unique((episode * count + [first, second])[:, joined], return_inverse=True)
    return np.isin(np.arange(episodes), names[on_odd_ring(ends, is_odd[joined])] // count)


def near_pairs(some: Shapes, others: Shapes, gap: float) -> Indices:
    """Rows of (one of `some`, one of `others`, episode) whose bounding boxes come within `gap`."""
    (low, high), (other_low, other_high) = bounds(some, gap), bounds(others, 0)
    batch, found = max(PAIRS_AT_ONCE // max(others[0].size, 1), 1), [np.empty((3, 0), np.intp)]
    for first in range(0, some.shape[1], batch):
        part = np.s_[:, first : first + batch, np.newaxis]
        overlap = ((low[part] < other_high[:, np.newaxis]) & (high[part] > other_low[:, np.newaxis])).all(axis=0)
        found.append(np.array(overlap.nonzero()) + np.array([[first], [0], [0]]))
    return np.hstack(found)


def bounds(shapes: Shapes, margin: float) -> tuple[Shapes, Shapes]:
    reach = shapes[4] + margin
    return np.minimum(shapes[:2], shapes[2:4]) - reach, np.maximum(shapes[:2], shapes[2:4]) + reach


def bridge(a: Shapes, b: Shapes) -> Shapes:
    """The two ends of the shortest line from each of `a` to its partner in `b`."""
    from_a = np.array([(end, nearest_point(b, *end)) for end in (a[:2], a[2:4])])
    from_b = np.array([(nearest_point(a, *end), end) for end in (b[:2], b[2:4])])
    options = np.concatenate([from_a, from_b])
    shortest = np.hypot(*(options[:, 0] - options[:, 1]).swapaxes(0, 1)).argmin(axis=0)
    ends: Shapes = np.take_along_axis(options, shortest[np.newaxis, np.newaxis, np.newaxis], axis=0)[0]
    cross = crosses(a[:2], a[2:4], b[:4])
    before, after = (leftward(b[:2], b[2:4], end)[cross] for end in (a[:2], a[2:4]))
    ends[:, :, cross] = a[:2, cross] + (a[2:4, cross] - a[:2, cross]) * before / (before - after)
    return ends


def leftward(start: Shapes, end: Shapes, point: Shapes) -> Shapes:
    area: Shapes = (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
    return area


def crosses(start: Shapes, end: Shapes, line: Shapes) -> Mask:
    """A point on the line counts as right of it, so a path through such a point crosses once or not at all."""
    straddles: Mask = (leftward(line[:2], line[2:], start) > 0) != (leftward(line[:2], line[2:], end) > 0)
    is_straddled: Mask = (leftward(start, end, line[:2]) > 0) != (leftward(start, end, line[2:]) > 0)
    return straddles & is_straddled


def on_odd_ring(ends: Indices, is_odd: Mask) -> Mask:
    """Give each node an even and an odd copy, and let odd edges swap them: an odd ring connects the two."""
    from scipy.sparse import coo_array  # It takes 0.2 s to load, and open worlds never get here.
    from scipy.sparse.csgraph import connected_components

    size = 2 * (ends.max() + 1)
    edges = np.hstack([[2 * ends[0] + copy, 2 * ends[1] + (copy ^ is_odd)] for copy in (0, 1)])
    _, labels = connected_components(coo_array((np.ones(edges.shape[1]), tuple(edges)), (size, size)), directed=False)
    same: Mask = labels[::2] == labels[1::2]
    return same
