"""A graph's points, in bounded memory."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

MOST_POINTS = 200


class Series:
    """When it is full, neighbours merge into their mean. One thread may add while another reads `points`."""

    def __init__(self, columns: int) -> None:
        self.points: NDArray[np.float64] = np.empty((0, columns))  # Replaced, and never changed in place.
        self.stride = 1  # rows to a point
        self.total, self.count = np.zeros(columns), 0

    def add(self, row: Sequence[float]) -> None:
        self.total, self.count = self.total + row, self.count + 1
        if self.count < self.stride:
            return
        points = np.vstack([self.points, self.total / self.count])
        self.total, self.count = 0 * self.total, 0
        if len(points) == MOST_POINTS:
            points, self.stride = (points[::2] + points[1::2]) / 2, 2 * self.stride
        self.points = points
