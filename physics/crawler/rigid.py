"""The pymunk engine for crawlers: it plays each period in a side view, and writes the result back to the table."""

import math

from physics.crawler.side_view import SideView
from physics.robot import RobotLanes


class CrawlerWorld:
    """The first lanes of a table."""

    def __init__(self, robot: RobotLanes, lanes: int) -> None:
        self.robot, self.views = robot, [SideView(robot, lane) for lane in range(lanes)]
        for view in self.views:
            self.write_stance(view)

    def play_period(self) -> None:
        robot, clock = self.robot, self.robot.clock
        for lane, view in enumerate(self.views):
            (x, turned), late = view.travel, int(clock.steps_late[lane])
            view.run(late * view.step)  # The last command is still in force.
            view.aim([float(servo.target[lane]) for servo in robot.servos])
            view.run((clock.steps - late) * view.step)
            # Only the change is written, so that a robot which is moved by hand stays where it is put.
            robot.body.pose.x[lane] += view.travel[0] - x
            robot.crawlers[0].turned[lane] += view.travel[1] - turned
            self.write_stance(view)

    def write_stance(self, view: SideView) -> None:
        pose, (arm, hand), lane = self.robot.body.pose, self.robot.servos, view.lane
        pose.y[lane], pitch, arm.angle[lane], hand.angle[lane] = view.stance
        pose.cos[lane], pose.sin[lane] = math.cos(pitch), math.sin(pitch)
