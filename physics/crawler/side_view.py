"""The pymunk engine's crawler: four bodies under gravity, which only friction with the floor moves along."""

import math

import pymunk
from pymunk import Vec2d

from physics.crawler.lanes import Link
from physics.crawler.points import Point, side_points
from physics.robot import RobotLanes

GRAVITY = 9.81  # m/s²
FLOOR = 1e5  # m each way
SKID_RADIUS = 0.002  # m
SLOP = 2e-5  # m
ITERATIONS = 20
# The share of a joint's error that is left after 1 s. It decays in 20 ms, so a servo eases over its last few degrees.
# Stiffer joints need ten times the iterations, or the robot trembles and creeps while its hand is down.
STIFF = math.exp(-1 / 0.02)
GLANCE = 0.02  # s between checks for rest
STILL = 1e-9  # J/kg, or about 0.05 mm/s
LONGEST_SETTLING = 1  # s


class SideView:
    """One lane's crawler. It has a space to itself, so it does the same whichever others are played beside it."""

    def __init__(self, robot: RobotLanes, lane: int) -> None:
        self.robot, self.lane, self.crawler = robot, lane, robot.crawlers[0]
        self.step = float(robot.clock.step[lane])
        self.space = pymunk.Space()
        self.space.gravity, self.space.iterations = (0, -GRAVITY), ITERATIONS
        self.space.collision_slop, self.space.collision_bias = SLOP, STIFF
        points = side_points(robot, lane)
        # If the hand's home is below the wheel, the floor starts there, and the robot drops onto it.
        level = min(0, min(points.tip[1], points.elbow[1]) - points.tip_radius)
        floor = pymunk.Segment(self.space.static_body, (-FLOOR, level - 1), (FLOOR, level - 1), 1)
        floor.friction, self.level = 1, level  # pymunk multiplies the frictions of two shapes
        self.space.add(floor)

        self.body = self.add_body()
        self.wheel = self.add_wheel(points.wheel)
        crawler, (arm, hand) = self.crawler, (math.radians(servo.angle[lane]) for servo in robot.servos)
        self.arm = self.add_link(crawler.arm, points.shoulder, arm, crawler.skid_friction[lane])
        self.hand = self.add_link(crawler.hand, points.elbow, arm + hand, crawler.tip_friction[lane])
        self.gears = [
            self.add_servo(0, self.body, self.arm, points.shoulder),
            self.add_servo(1, self.arm, self.hand, points.elbow),
        ]
        self.aim([float(servo.target[lane]) for servo in robot.servos])
        self.run(LONGEST_SETTLING)

    def add_shape(self, shape: pymunk.Shape, friction: float) -> None:
        shape.friction, shape.filter = float(friction), pymunk.ShapeFilter(group=1)  # Parts pass through each other.
        self.space.add(shape)

    def add_pivot(self, first: pymunk.Body, second: pymunk.Body, place: Point) -> None:
        pivot = pymunk.PivotJoint(first, second, place)
        pivot.error_bias = STIFF
        self.space.add(pivot)

    def add_body(self) -> pymunk.Body:
        lanes, crawler, lane = self.robot.body, self.crawler, self.lane
        body = pymunk.Body(1 / float(lanes.per_mass[lane]), 1 / float(lanes.per_inertia[lane]))
        body.position = float(lanes.pose.x[lane]), float(lanes.pose.y[lane])
        self.space.add(body)
        size = float(lanes.length[lane]), float(lanes.width[lane])
        foot = float(crawler.skid_x[lane]), float(crawler.skid_y[lane]) + SKID_RADIUS
        self.add_shape(pymunk.Poly.create_box(body, size), crawler.skid_friction[lane])
        self.add_shape(pymunk.Circle(body, SKID_RADIUS, foot), crawler.skid_friction[lane])
        return body

    def add_wheel(self, axle: Point) -> pymunk.Body:
        crawler, lane = self.crawler, self.lane
        mass, radius = float(crawler.wheel_mass[lane]), float(crawler.wheel_radius[lane])
        wheel = pymunk.Body(mass, mass * radius**2 / 2)
        wheel.position = axle
        share = crawler.skid_x[lane] / (crawler.skid_x[lane] - crawler.axle_x[lane])
        brake = pymunk.SimpleMotor(self.body, wheel, 0)
        brake.max_force = float(crawler.rolling[lane] * (mass + share * self.body.mass)) * GRAVITY * radius
        self.space.add(wheel, brake)
        self.add_shape(pymunk.Circle(wheel, radius), crawler.wheel_friction[lane])
        self.add_pivot(self.body, wheel, axle)
        return wheel

    def add_link(self, link: Link, start: Point, angle: float, friction: float) -> pymunk.Body:
        """A rod that meets the floor only with its far end."""
        mass, length = float(link.mass[self.lane]), float(link.length[self.lane])
        rod = pymunk.Body(mass, mass * length**2 / 12)
        rod.position, rod.angle = start + Vec2d.from_polar(length / 2, angle), angle
        self.space.add(rod)
        self.add_shape(pymunk.Circle(rod, float(self.crawler.tip_radius[self.lane]), (length / 2, 0)), friction)
        return rod

    def add_servo(self, index: int, base: pymunk.Body, link: pymunk.Body, place: Point) -> pymunk.GearJoint:
        """A gear that closes its error no faster, and no harder, than the servo can."""
        servo, gear = self.robot.servos[index], pymunk.GearJoint(base, link, 0, 1)
        gear.max_bias, gear.max_force = math.radians(servo.speed[self.lane]), float(servo.torque[self.lane])
        gear.error_bias = STIFF
        self.space.add(gear)
        self.add_pivot(base, link, place)
        return gear

    def aim(self, degrees: list[float]) -> None:
        for gear, servo, target in zip(self.gears, self.robot.servos, degrees, strict=True):
            gear.phase = math.radians(target + float(servo.zero[self.lane]))

    def run(self, seconds: float) -> None:
        """Let this long pass. Once all is still, the rest of it would change nothing, and is skipped."""
        steps, at_once, step = round(seconds / self.step), math.ceil(GLANCE / self.step), self.space.step
        for done in range(0, steps, at_once):
            for _ in range(min(at_once, steps - done)):
                step(self.step)
            if sum(part.kinetic_energy for part in self.space.bodies) < STILL * self.body.mass:
                return

    @property
    def travel(self) -> tuple[float, float]:
        """The body's x, and the radians that the wheel has turned against it."""
        return self.body.position.x, self.body.angle - self.wheel.angle

    @property
    def stance(self) -> tuple[float, float, float, float]:
        """The body's height and its pitch in radians, and the two servos' real angles in degrees."""
        arm, hand = self.arm.angle - self.body.angle, self.hand.angle - self.arm.angle
        return self.body.position.y - self.level, self.body.angle, math.degrees(arm), math.degrees(hand)
