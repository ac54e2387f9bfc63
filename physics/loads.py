"""How the wheels share the robot's weight."""

import numpy as np

from physics.lanes import Lanes, Mask

TOLERANCE = 1e-4  # m, by which the centre of mass may overhang


def weight_shares(x: Lanes, y: Lanes) -> tuple[Lanes, Mask]:
    """Each wheel's share of the weight, and whether the robot stands at all.

    `x` and `y` run from the centre of mass, with a row for each wheel and a column for each episode.
    The wheels are equal springs under a rigid body, so the loads lie on a plane, and their moments
    about the centre of mass cancel. A wheel that would have to pull on the floor lifts off instead.
    """
    down = np.ones_like(x)
    for _ in x:
        count = down.sum(0)
        mean_x, mean_y = (down * x).sum(0) / count, (down * y).sum(0) / count
        dx, dy = down * (x - mean_x), down * (y - mean_y)
        # The small term keeps the plane defined when the wheels that are down stand in a line.
        xx, yy, xy = (dx * dx).sum(0) + 1e-12, (dy * dy).sum(0) + 1e-12, (dx * dy).sum(0)
        tilt = dx * (xy * mean_y - yy * mean_x) + dy * (xy * mean_x - xx * mean_y)
        shares = down / count + tilt / (xx * yy - xy * xy)
        lifting = (shares == shares.min(0)) & (shares < -1e-9)
        if not lifting.any():
            break
        down[lifting] = 0
    shares = np.maximum(shares, 0)
    return shares / shares.sum(0), np.hypot((shares * x).sum(0), (shares * y).sum(0)) < TOLERANCE


def in_a_line(x: Lanes, y: Lanes) -> bool:
    """Whether these wheels, however loaded, leave the robot free to topple."""
    return bool(np.linalg.matrix_rank(np.stack([x - x.mean(), y - y.mean()]), tol=TOLERANCE) < 2)
