"""How a robot stands at the end of a period, and how it would look part of the way there."""

from dataclasses import dataclass, replace

import numpy as np

from physics.body import Pose, heading
from physics.lanes import Lanes
from physics.robot import RobotLanes


@dataclass(frozen=True)
class Stance:
    """Copies of all that moves, with one element each."""

    pose: Pose
    angles: list[Lanes]  # of the servos
    turned: list[Lanes]  # by a crawler's wheel

    @classmethod
    def of(cls, robot: RobotLanes, at: int) -> Stance:
        pose = robot.body.pose
        return cls(
            Pose(pose.x[[at]], pose.y[[at]], pose.cos[[at]], pose.sin[[at]]),
            [servo.angle[[at]] for servo in robot.servos],
            [crawler.turned[[at]] for crawler in robot.crawlers],
        )


def between(start: Lanes, end: Lanes, share: float) -> Lanes:
    return start + (end - start) * share


def pose_between(start: Pose, end: Pose, share: float) -> Pose:
    """It turns the shorter way."""
    turn = (heading(end) - heading(start) + np.pi) % (2 * np.pi) - np.pi
    angle = heading(start) + turn * share
    return Pose(between(start.x, end.x, share), between(start.y, end.y, share), np.cos(angle), np.sin(angle))


def on_the_way(start: Stance, robot: RobotLanes, share: float) -> RobotLanes:
    """The first lane's robot, when it had come this share of the way from `start`."""
    end = Stance.of(robot, 0)
    servos = zip(robot.servos, start.angles, end.angles, strict=True)
    crawlers = zip(robot.crawlers, start.turned, end.turned, strict=True)
    return replace(
        robot,
        body=replace(robot.body, pose=pose_between(start.pose, end.pose, share)),
        servos=[replace(servo, angle=between(old, new, share)) for servo, old, new in servos],
        crawlers=[replace(crawler, turned=between(old, new, share)) for crawler, old, new in crawlers],
    )
