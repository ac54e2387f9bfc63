"""One Q-learner, in the episode on show. Making one needs the kernels."""

from typing import TYPE_CHECKING

import numpy as np

from learning.controller.steps import Constants
from learning.controller.table import VALUE_SCALE
from learning.genome import Genome
from learning.scenario.changes import with_settings
from learning.scenario.schema import Scenario
from learning.trainers.suiting import suited

if TYPE_CHECKING:
    from learning.episodes.playing import Playing
    from learning.trainers.learners import Update


class Learner:
    is_waiting = False

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        from learning.trainers.learners import Learners, fresh_value

        self.scenario = suited(with_settings(scenario, ["training.method=q"]))
        self.blueprint = self.scenario.controller.blueprint(self.scenario.robot)
        self.controller = self.blueprint.template
        fresh = self.controller.constants.copy()
        fresh[self.blueprint.slots] = fresh_value(self.scenario)
        self.learners = Learners(self.scenario, self.controller, fresh[np.newaxis], np.random.default_rng(seed))
        self.learners.lesson(1, 0)  # so that faulty settings are refused now, and not in the middle of a frame
        self.actions = 0
        self.updates: list[Update] = []  # from the latest period; an episode's last has two

    @property
    def title(self) -> str:
        return f"Learning · {self.actions:,} actions"

    @property
    def constants(self) -> Constants:
        return self.learners.constants[:, 0]

    @property
    def genome(self) -> Genome:
        table = self.constants[self.blueprint.slots] / VALUE_SCALE
        return Genome(controller=self.blueprint.controller(table), scenario=self.scenario)

    def step(self, playing: Playing) -> None:
        updates = [self.learners.step(playing)]
        if playing.is_over:
            updates.append(self.learners.step(playing))
        self.actions += 1
        self.updates = [update for update in updates if update]

    def leave(self) -> None:
        """What the next episode starts with says nothing about the action in hand."""
        self.learners.memories["entry"] = -1
