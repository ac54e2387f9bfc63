"""Where a crawler's parts are, worked out from an episode's table alone."""

import math
from dataclasses import dataclass

from physics.lanes import Lanes
from physics.robot import RobotLanes

type Point = tuple[float, float]


@dataclass(frozen=True)
class SidePoints:
    """In the world's metres, with x forward and the floor at y = 0."""

    corners: list[Point]  # rear bottom, front bottom, front top, rear top
    wheel: Point
    wheel_radius: float
    wheel_angle: float  # rad, counter-clockwise, so it falls as the robot advances
    skid_root: Point  # on the body's underside
    skid: Point  # its foot
    shoulder: Point
    elbow: Point
    tip: Point
    tip_radius: float


def side_points(robot: RobotLanes, at: int) -> SidePoints:
    """Element `at` of each field: a lane of a table, or a period of a trace."""
    body, pose, crawler = robot.body, robot.body.pose, robot.crawlers[0]
    cos, sin = float(pose.cos[at]), float(pose.sin[at])
    pitch, half_length, half_height = math.atan2(sin, cos), body.length[at] / 2, body.width[at] / 2

    def on_body(x: float, y: float) -> Point:
        return float(pose.x[at] + cos * x - sin * y), float(pose.y[at] + sin * x + cos * y)

    def along(start: Point, length: Lanes, angle: float) -> Point:
        return start[0] + float(length[at]) * math.cos(angle), start[1] + float(length[at]) * math.sin(angle)

    arm, hand = (math.radians(servo.angle[at]) for servo in robot.servos)
    shoulder = on_body(half_length, half_height)
    elbow = along(shoulder, crawler.arm.length, pitch + arm)
    return SidePoints(
        corners=[on_body(x * half_length, y * half_height) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))],
        wheel=on_body(crawler.axle_x[at], crawler.axle_y[at]),
        wheel_radius=float(crawler.wheel_radius[at]),
        wheel_angle=pitch - float(crawler.turned[at]),
        skid_root=on_body(crawler.skid_x[at], -half_height),
        skid=on_body(crawler.skid_x[at], crawler.skid_y[at]),
        shoulder=shoulder,
        elbow=elbow,
        tip=along(elbow, crawler.hand.length, pitch + arm + hand),
        tip_radius=float(crawler.tip_radius[at]),
    )
