"""Everything in an episode, and how a scenario and a seed make one."""

from dataclasses import dataclass

import numpy as np

from learning.controller.steps import Controller
from learning.episodes.scoring import Outcome, TaskLanes, Terms, build_task
from learning.scenario.schema import Scenario
from physics.body import Pose
from physics.draws import Draws
from physics.lanes import Ints, ints
from physics.lanes.tables import Table, pack
from physics.light import LightLanes, build_light
from physics.places import locate
from physics.robot import RobotLanes, build_robot


@dataclass
class Episode:
    outcome: Outcome  # First, so that the top of a column is its result.
    robot: RobotLanes
    light: LightLanes
    task: TaskLanes
    registers: list[Ints]
    outputs: int  # the register of the first command


def draw_episodes(scenario: Scenario, controller: Controller, draws: Draws) -> Table:
    """A column for each seed, as that episode starts."""
    start, world = scenario.task.start, scenario.world
    heading = np.radians(draws.build(start).heading + draws.between(*start.turn, "Start.turn"))
    pose = Pose(*locate(start, 0, draws), np.cos(heading), np.sin(heading))
    robot = build_robot(scenario.robot, pose, world.step, draws)
    light = build_light(draws.build(world).ambient, world.daylight, world.lamps, draws)
    task = build_task(scenario, robot, light, draws)
    registers = [ints(0)] * len(controller.registers)
    return pack(Episode(Outcome(Terms()), robot, light, task, registers, controller.outputs), len(draws.seeds))
