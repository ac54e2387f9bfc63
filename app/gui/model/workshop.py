"""Rebuilds a crawler with another arm, another hand, or another number of positions."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, Signal

from app.gui.model.opening import Opening, opening_of
from app.gui.model.worker import Worker
from learning.episodes.episode import draw_episodes
from learning.genome import untrained
from learning.mistake import Mistake
from learning.scenario.changes import with_settings
from learning.scenario.schema import Scenario
from physics.crawler.spec import Crawler
from physics.draws import Draws

LONGEST_PERIOD = 1  # s


@dataclass(frozen=True)
class Build:
    arm: float  # m
    hand: float  # m
    positions: int

    @classmethod
    def of(cls, scenario: Scenario) -> Build | None:
        """None, unless the robot is a crawler."""
        robot, positions = scenario.robot, scenario.positions
        if not isinstance(robot, Crawler) or positions is None:
            return None
        return cls(robot.arm.length.value, robot.hand.length.value, positions)


def rebuilt(scenario: Scenario, build: Build) -> Scenario:
    """With another number of positions, the period becomes the least in which the slowest servo finishes a move."""
    old = Build.of(scenario)
    assert old
    settings = [f"controller.positions={build.positions}"]
    for link, before, after in (("arm", old.arm, build.arm), ("hand", old.hand, build.hand)):
        if not math.isclose(before, after):
            settings.append(f"robot.{link}.length={after}")
    sweep = max((servo.high - servo.low) / servo.speed.extremes[0] for servo in scenario.robot.servos)
    needed = math.ceil(20 * sweep / (build.positions - 1)) / 20
    if build.positions != old.positions:
        settings.append(f"robot.timing.period={min(needed, LONGEST_PERIOD)}")
    try:
        result = with_settings(scenario, settings)
        # Drawing for the batch engine measures every move, and so finds a robot that topples or stalls.
        draw_episodes(result, untrained(result).controller, Draws(np.zeros(1, np.uint64)))
    except Mistake as mistake:
        reason = str(mistake).removeprefix(scenario.name).partition(": ")[2]
        raise Mistake(f"Not changed: {reason}") from None
    return result


class Workshop(QObject):
    changed = Signal()
    rebuilt = Signal(Opening, Opening)  # before and after

    def __init__(self) -> None:
        super().__init__()
        self.worker = Worker("workshop", self.refuse)
        self.is_busy, self.refusal = False, ""

    def rebuild(self, opening: Opening, build: Build) -> None:
        self.is_busy, self.refusal = True, ""
        self.worker.submit(
            lambda: opening_of(rebuilt(opening.original, build), opening.original, opening.file),
            lambda after: self.rebuilt.emit(opening, after),
            self.finish,
        )
        self.changed.emit()

    def refuse(self, refusal: str) -> None:
        self.refusal = refusal

    def finish(self) -> None:
        self.is_busy = False
        self.changed.emit()
