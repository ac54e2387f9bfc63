"""The episode loop: sense, think, drive, move, score."""

from enum import IntEnum

from learning.controller.evaluator import evaluate
from learning.controller.steps import Program
from learning.episodes.episode import Episode
from learning.episodes.scoring import approach, judge, note_command
from physics.body import coast, settle
from physics.clock import start_period, tick
from physics.lanes import Ints, law
from physics.motors import command
from physics.sensors import read_sensors
from physics.wheels import push


class Stage(IntEnum):
    """Bits that choose which parts of a period to run. Moving is PUSH, COAST and WATCH, once for each step."""

    SENSE = 1
    THINK = 2
    DRIVE = 4
    PUSH = 8
    COAST = 16
    WATCH = 32
    SCORE = 64
    ALL = 127


@law
def run_period(episode: Episode, program: Program, constants: list[Ints], stages: int) -> None:
    """Run these stages of one period. An engine that leaves out COAST is given one physics step at a time."""
    robot, body, goal = episode.robot, episode.robot.body, episode.light.lamps[episode.task.lamp]
    if stages & Stage.SENSE:
        read_sensors(robot.sensors, body.pose, episode.light, episode.outcome.periods == 0, episode.registers)
    if stages & Stage.THINK:
        evaluate(program, episode.registers, constants)
    if stages & Stage.DRIVE:
        drive(episode)
    for _ in range(robot.clock.steps if stages & Stage.COAST else 1):
        if stages & Stage.PUSH:
            push(body, robot.wheels, robot.motors, tick(robot.clock))
        if stages & Stage.COAST:
            coast(body, robot.clock.step)
        if stages & Stage.WATCH:
            approach(episode.task, body.pose, goal)
    if stages & Stage.SCORE:
        settle(body)
        judge(episode.task, episode.outcome, robot, goal)


@law
def drive(episode: Episode) -> None:
    start_period(episode.robot.clock)
    for index, motor in enumerate(episode.robot.motors):
        pwm = episode.registers[episode.outputs + index]
        command(motor, pwm, episode.robot.clock)
        note_command(episode.task, episode.outcome, index, pwm)
