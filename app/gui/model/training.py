"""A training run, as the window follows it."""

import secrets
from typing import TYPE_CHECKING

import numpy as np

from app.gui.model.series import Series
from app.gui.model.shelf import Card, discard, reserve_run
from app.gui.model.worker import Brake
from learning.episodes.results import Exam
from learning.scenario.schema import Scenario

if TYPE_CHECKING:
    from learning.trainers.run import Report

SEEDS = 1_000_000  # Few enough to read off a card and type.


class Training:
    """`run` leaves its latest news in attributes, so a frame takes what is there and nothing queues up."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.seed = scenario, secrets.randbelow(SEEDS)
        self.fitness = Series(5)  # generation, best, upper quartile, median, lower quartile
        self.validation = Series(2)  # generation, fitness
        self.report: Report | None = None
        self.card: Card | None = None  # the champion so far
        self.exam: Exam | None = None
        self.is_examining = False
        self.brake, self.exam_brake = Brake(), Brake()

    def stop(self) -> None:
        """Go on to the exam; or, during the exam, do without it."""
        (self.exam_brake if self.is_examining else self.brake).pull()

    def abandon(self) -> None:
        """End at once. The genome is still saved."""
        self.brake.pull()
        self.exam_brake.pull()

    def run(self) -> None:
        from learning.trainers.run import Run

        with self.brake.pool() as pool:
            run = Run(self.scenario, self.seed, pool, path := reserve_run(self.scenario))
            for report in run.reports():
                if self.report is None or report.best != self.report.best:
                    self.card = Card.of(path, run.genome)
                self.note(report)
        if self.report is None:
            discard(path)
            return
        self.card, self.is_examining = Card.of(path, run.genome), True
        with self.exam_brake.pool() as pool:
            genome, self.exam = run.finish(pool)
            self.card = Card.of(path, genome)

    def note(self, report: Report) -> None:
        ranked = np.sort(report.population.fitness)
        self.fitness.add([report.generation, *(ranked[(len(ranked) - 1) * quarter // 4] for quarter in (4, 3, 2, 1))])
        if report.validation:
            self.validation.add([report.generation, report.validation.fitness])
        self.report = report
