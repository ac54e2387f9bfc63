"""Follows the task through an episode: when it ends, how, and what it earned."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from learning.scenario.schema import Scenario
from learning.scenario.task import Reward
from physics.body import Pose
from physics.draws import Draws
from physics.lanes import Ints, Lanes, floats, law, zero
from physics.lanes.maths import clamp
from physics.light import LampLanes, LightLanes
from physics.motors import FULL_PWM
from physics.robot import RobotLanes

LOST = -1e9  # the fitness of an episode whose numbers broke down


class Ending(IntEnum):
    RUNNING = 0
    SUCCESS = 1
    TIME_OUT = 2

    @property
    def words(self) -> str:
        return ("still running", "reached the goal", "ran out of time")[self]


@dataclass
class Terms:
    """The reward so far, before its weights. `Reward` says what each term means."""

    success: Lanes = zero()
    progress: Lanes = zero()
    time: Lanes = zero()
    effort: Lanes = zero()
    roughness: Lanes = zero()
    haste: Lanes = zero()
    nearness: Lanes = zero()


@dataclass
class Outcome:
    """It stops changing when the episode ends."""

    terms: Terms
    ending: Ints = zero()
    periods: Ints = zero()
    seconds: Lanes = zero()
    distance: Lanes = zero()  # m from the goal

    def fitness(self, reward: Reward) -> Lanes:
        total = sum(weight * getattr(self.terms, term).astype(np.float64) for term, weight in reward if weight)
        return np.nan_to_num(total + 0 * self.distance, nan=LOST, posinf=LOST, neginf=LOST)


@dataclass
class TaskLanes:
    lamp: int
    radius: Lanes
    periods: Lanes  # allowed
    first_distance: Lanes
    last_x: Lanes  # where the robot was one step ago
    last_y: Lanes
    closest: Lanes  # m², the least squared distance to the goal so far
    last_commands: list[Ints]


def build_task(scenario: Scenario, robot: RobotLanes, light: LightLanes, draws: Draws) -> TaskLanes:
    lamp = [lamp.name for lamp in scenario.world.lamps].index(scenario.task.goal.lamp)
    pose = robot.body.pose
    distance = np.maximum(np.hypot(light.lamps[lamp].x - pose.x, light.lamps[lamp].y - pose.y), 1e-3)
    periods = np.ceil(scenario.task.time_limit / robot.clock.period - 1e-9)
    radius, idle = draws.build(scenario.task.goal).radius, [np.zeros(1, np.int32)] * len(robot.motors)
    return TaskLanes(lamp, radius, periods, distance, pose.x, pose.y, distance**2, idle)


@law
def approach(task: TaskLanes, pose: Pose, goal: LampLanes) -> None:
    """Note how near the whole of the last step came to the goal, so that no robot is too fast to arrive."""
    dx, dy, to_x, to_y = pose.x - task.last_x, pose.y - task.last_y, goal.x - task.last_x, goal.y - task.last_y
    along = clamp((to_x * dx + to_y * dy) / (dx * dx + dy * dy + 1e-18), 0.0, 1.0)
    to_x, to_y = to_x - along * dx, to_y - along * dy
    task.closest = np.minimum(to_x * to_x + to_y * to_y, task.closest)
    task.last_x, task.last_y = pose.x, pose.y


@law
def note_command(task: TaskLanes, outcome: Outcome, motor: int, pwm: Ints) -> None:
    share = np.where(
        outcome.ending == Ending.RUNNING.value, 1 / (FULL_PWM * len(task.last_commands) * task.periods), 0.0
    )
    terms = outcome.terms
    terms.effort = terms.effort + share * np.abs(pwm.astype(np.float32))
    terms.roughness = terms.roughness + share * np.abs((pwm - task.last_commands[motor]).astype(np.float32))
    task.last_commands[motor] = pwm


@law
def judge(task: TaskLanes, outcome: Outcome, robot: RobotLanes, goal: LampLanes) -> None:
    """Close a period."""
    running, pose = outcome.ending == Ending.RUNNING.value, robot.body.pose
    dx, dy = goal.x - pose.x, goal.y - pose.y
    outcome.distance = np.where(running, np.sqrt(dx * dx + dy * dy), outcome.distance)
    outcome.periods = np.where(running, outcome.periods + 1, outcome.periods)
    periods = outcome.periods.astype(np.float32)
    outcome.seconds = periods * robot.clock.period
    outcome.ending = np.where(running & (periods >= task.periods), Ending.TIME_OUT.value, outcome.ending)
    outcome.ending = np.where(
        running & (task.closest <= task.radius * task.radius), Ending.SUCCESS.value, outcome.ending
    )

    terms, won = outcome.terms, outcome.ending == Ending.SUCCESS.value
    terms.success = np.where(won, floats(1), 0.0)
    terms.progress = 1 - np.where(won, task.radius, outcome.distance) / task.first_distance
    terms.time = periods / task.periods
    terms.haste = np.where(won, (task.periods - periods) * robot.clock.period * task.first_distance, 0.0)
    terms.nearness = np.where(won, 0.0, task.radius / np.maximum(outcome.distance, task.radius))
