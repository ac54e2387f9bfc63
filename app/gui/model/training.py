"""A training run, as the window follows it."""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from app.gui.model.series import Series
from app.gui.model.shelf import Card, discard, reserve_run
from app.gui.model.worker import Brake
from learning.episodes.results import Exam
from learning.gait import GaitGrade, grade_gait
from learning.genome import Genome, built_in_genomes
from learning.mistake import Mistake
from learning.scenario.changes import with_settings
from learning.scenario.schema import Scenario
from learning.takes import read_takes

if TYPE_CHECKING:
    from learning.episodes.pool import Pool
    from learning.trainers.run import Report, Run

SEEDS = 1_000_000  # Few enough to read off a card and type.
METHOD_NAMES = {"cma": "CMA-ES", "ga": "Genetic algorithm", "q": "Q-learning", "imitate": "Imitation"}


def usual_teacher(scenario: Scenario, cards: list[Card]) -> Path | None:
    """The card that the scenario names, or else its champion. None, if what it names has no card."""
    if named := scenario.training.imitate.teacher:
        path = built_in_genomes().get(named)
        return path if any(card.path == path for card in cards) else None
    return next((card.path for card in sorted(cards, key=lambda card: card.path.stem != "champion")), None)


class Training:
    """`run` leaves its latest news in attributes, so a frame takes what is there and nothing queues up."""

    def __init__(
        self, scenario: Scenario, method: str, teacher: Genome | list[Path] | None = None, origin: Card | None = None
    ) -> None:
        """Only imitation heeds `teacher`: a genome, some takes, or the one that the scenario names."""
        self.scenario, self.method, self.seed = scenario, method, secrets.randbelow(SEEDS)
        self.teacher, self.origin = teacher if method == "imitate" else None, origin
        self.fitness = Series(5)  # generation, best, upper quartile, median, lower quartile
        self.validation = Series(2)  # generation, fitness
        self.losses = Series(3)  # generation, training, held out (NaN if nothing is)
        self.report: Report | None = None
        self.card: Card | None = None  # the champion so far
        self.exam: Exam | None = None
        self.gait: GaitGrade | None = None
        self.is_examining = False
        self.brake, self.exam_brake = Brake(), Brake()

    def stop(self) -> None:
        """Go on to the exam; or, during the exam, do without it."""
        (self.exam_brake if self.is_examining else self.brake).pull()

    def abandon(self) -> None:
        """End at once. The genome is still saved."""
        self.brake.pull()
        self.exam_brake.pull()

    def prepare(self, pool: Pool) -> Run:
        from learning.trainers.run import Run

        scenario, origin = self.scenario, self.origin
        if origin:
            scenario = scenario.model_copy(update={"controller": origin.genome.scenario.controller})
            if self.method == "q" and scenario.controller.kind != "table":
                raise Mistake(f"{origin.title} is not a table, which Q-learning needs; choose another method")
        if self.teacher == []:
            raise Mistake("There are no takes to imitate; record some in the Drive tab, or choose another teacher")
        teacher = read_takes(self.teacher, scenario.robot) if isinstance(self.teacher, list) else self.teacher
        run = Run(with_settings(scenario, [f"training.method={self.method}"]), self.seed, pool, teacher=teacher)
        if origin:
            run.start_from(origin.genome, origin.title)
        return run

    def run(self) -> None:
        path = reserve_run(self.scenario)
        try:
            self.train_into(path)
        finally:
            if self.report is None:
                discard(path)

    def train_into(self, path: Path) -> None:
        with self.brake.pool() as pool:
            run = self.prepare(pool)
            run.path = path
            for report in run.reports():
                if self.report is None or report.best != self.report.best:
                    self.card = Card.of(path, run.genome)
                self.note(report)
        if self.report is None:
            return
        self.card, self.is_examining = Card.of(path, run.genome), True
        with self.exam_brake.pool() as pool:
            genome, self.exam = run.finish(pool)
            self.card, self.gait = Card.of(path, genome), grade_gait(genome)

    def note(self, report: Report) -> None:
        ranked = np.sort(report.population.fitness)
        self.fitness.add([report.generation, *(ranked[(len(ranked) - 1) * quarter // 4] for quarter in (4, 3, 2, 1))])
        if report.validation:
            self.validation.add([report.generation, report.validation.fitness])
        if losses := report.population.losses:
            self.losses.add(
                [report.generation, losses.training, np.nan if losses.held_out is None else losses.held_out]
            )
        self.report = report
