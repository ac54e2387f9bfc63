"""Everything in an episode, and how a scenario and a seed make one."""

import math
from dataclasses import dataclass

import numpy as np

from learning.controller.steps import Controller
from learning.controller.table import QTable
from learning.episodes.results import EngineName
from learning.episodes.scoring import Outcome, TaskLanes, Terms, build_task, distance_left
from learning.mistake import Mistake
from learning.scenario.schema import Scenario
from physics.body import Pose
from physics.crawler.moves import draw_measured
from physics.crawler.spec import Crawler, build_crawler
from physics.draws import Draws, scramble
from physics.lanes import Ints, Mask, ints
from physics.lanes.tables import Table, pack
from physics.light import build_light
from physics.obstacles import Shapes, draw_shapes
from physics.passage import is_crowded, is_walled_off
from physics.places import locate
from physics.quantities import FieldError
from physics.robot import RobotLanes, build_robot
from physics.scenery import Atlas, atlas_of, build_scenery
from physics.world import WorldLanes

ATTEMPTS = 100
HOPELESS = 64  # So many draws with not one possible layout among them show that there is none.
CURES = (
    "world.obstacles leave no room for their clutter; lower its count or its spacing, or widen its area",
    "task.start is inside an obstacle; move the one or the other",
    "task.goal is inside an obstacle or walled off; leave a gap wider than the robot",
    "task.start is already at the goal; set the start, or the goal's x, y or scatter, further away",
)


@dataclass
class Episode:
    outcome: Outcome  # First, so that the top of a column is its result.
    robot: RobotLanes
    world: WorldLanes
    task: TaskLanes
    registers: list[Ints]
    outputs: int  # the register of the first command


def atlas_for(scenario: Scenario) -> Atlas:
    return atlas_of(scenario.world.fixed, math.ceil(scenario.robot.reach))


def draw_episodes(scenario: Scenario, controller: Controller, draws: Draws, engine: EngineName = "batch") -> Table:
    """A column for each seed, as that episode starts. One whose layout is impossible is drawn again."""
    table, faults = draw_once(scenario, controller, draws, engine)
    pending, tried = np.flatnonzero(faults.any(axis=0)), 0
    is_possible = pending.size < len(draws.seeds)
    for attempt in range(1, ATTEMPTS):
        tried += pending.size
        if not pending.size or (tried > HOPELESS * 4 and not is_possible):
            break
        again = Draws(scramble(draws.seeds[pending], attempt))
        table[:, pending], faults = draw_once(scenario, controller, again, engine)
        is_possible |= not faults.any(axis=0).all()
        pending = pending[faults.any(axis=0)]
    if pending.size:
        raise Mistake(f"{scenario.name}: {CURES[int(faults.sum(axis=1).argmax())]}")
    return table


def draw_once(scenario: Scenario, controller: Controller, draws: Draws, engine: EngineName) -> tuple[Table, Mask]:
    """The columns, and a row for each of CURES that marks the episodes that need it."""
    spec, robot = scenario.world, draw_robot(scenario, draws, engine)
    light = build_light(draws.build(spec).ambient, spec.daylight, spec.lamps, draws)
    shapes, has_room = draw_shapes(spec.obstacles, draws)
    world = WorldLanes(light, build_scenery(spec.fixed, shapes, atlas_for(scenario)))
    task = build_task(scenario, robot, light, draws)
    registers = [ints(0)] * len(controller.registers)
    table = pack(Episode(Outcome(Terms()), robot, world, task, registers, controller.outputs), len(draws.seeds))
    is_there = distance_left(task, robot.body.pose) <= task.radius
    return table, np.array([~has_room, *obstructions(spec.fixed, shapes, robot, task), is_there])


def draw_robot(scenario: Scenario, draws: Draws, engine: EngineName) -> RobotLanes:
    robot, start, step = scenario.robot, scenario.task.start, scenario.world.step
    if isinstance(robot, Crawler):
        if engine == "pymunk":
            return build_crawler(robot, step, draws)
        assert isinstance(scenario.controller, QTable)
        try:
            return draw_measured(robot, scenario.controller.positions, step, draws)
        except FieldError as error:
            raise Mistake(f"{scenario.name}: {error.path} {error}") from None
    heading = np.radians(draws.build(start).heading + draws.between(*start.turn, "Start.turn"))
    return build_robot(robot, Pose(*locate(start, 0, draws), np.cos(heading), np.sin(heading)), step, draws)


def obstructions(fixed: Shapes, drawn: Shapes, robot: RobotLanes, task: TaskLanes) -> tuple[Mask, Mask]:
    """In which episodes the robot could not turn round where it starts, and in which it could not arrive."""
    body, pose = robot.body, robot.body.pose
    goal_size = task.radius + np.hypot(task.half_x, task.half_y)
    is_buried = is_crowded(fixed, drawn, task.x, task.y, body.radius - goal_size)
    is_cut_off = is_walled_off(fixed, drawn, 2 * body.radius, np.array([pose.x, pose.y, task.x, task.y]))
    return is_crowded(fixed, drawn, pose.x, pose.y, body.extent), is_buried | is_cut_off
