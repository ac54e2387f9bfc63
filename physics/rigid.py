"""The pymunk world. It moves bodies that the wheels have pushed, and writes their poses back to the table."""

import numpy as np
import pymunk
from pymunk.batch import BodyFields, Buffer, get_space_bodies, set_space_bodies

from physics.body import heading
from physics.lanes import Ints
from physics.lanes.maths import rotate
from physics.robot import RobotLanes

MOTION = BodyFields.ANGLE | BodyFields.POSITION | BodyFields.VELOCITY | BodyFields.ANGULAR_VELOCITY
PLOT = 8192.0  # m between the worlds of different episodes, which share one space
SLOP = 1e-4  # m. pymunk's default suits pixels, and is as wide as a robot.


class RigidWorld:
    """The first lanes of a table, each on its own plot of a pymunk space."""

    def __init__(self, robot: RobotLanes, is_disc: bool, plots: Ints) -> None:
        self.robot, self.lanes, self.offsets = robot, slice(len(plots)), plots * PLOT
        self.space, self.buffer = pymunk.Space(), Buffer()
        self.space.collision_slop = SLOP
        body = robot.body
        for lane in range(len(plots)):
            chassis = pymunk.Body(1 / float(body.per_mass[lane]), 1 / float(body.per_inertia[lane]))
            chassis.center_of_gravity = float(body.centre_x[lane]), float(body.centre_y[lane])
            chassis.position = 0, float(self.offsets[lane])
            size = float(body.length[lane]), float(body.width[lane])
            radius = float(body.radius[lane])
            self.space.add(
                chassis, pymunk.Circle(chassis, radius) if is_disc else pymunk.Poly.create_box(chassis, size)
            )

    def step(self) -> None:
        """One physics step. Its length differs between lanes, so pymunk takes a step of 1 with speeds to match."""
        body, lanes = self.robot.body, self.lanes
        pose, step = body.pose, self.robot.clock.step[lanes]
        east, north = rotate(body.forward, body.left, pose.cos, pose.sin)
        before = [heading(pose)[lanes], pose.x[lanes], pose.y[lanes] + self.offsets]
        before += [east[lanes] * step, north[lanes] * step, body.spin[lanes] * step]
        given = Buffer()
        given.set_float_buf(np.column_stack(before).ravel())
        set_space_bodies(self.space, MOTION, given)

        self.space.step(1)

        self.buffer.clear()
        get_space_bodies(self.space, MOTION, self.buffer)
        angle, x, y, east, north, turn = np.frombuffer(self.buffer.float_buf()).reshape(-1, 6).T
        cos, sin = np.cos(angle), np.sin(angle)
        pose.x[lanes], pose.y[lanes], pose.cos[lanes], pose.sin[lanes] = x, y - self.offsets, cos, sin
        body.forward[lanes], body.left[lanes] = rotate(east / step, north / step, cos, -sin)
        body.spin[lanes] = turn / step
