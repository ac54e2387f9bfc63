"""What the evolutionary methods share: fresh episodes for each generation, and a champion from validation."""

import math
from dataclasses import dataclass

import numpy as np

from learning.controller.blueprint import Parameters
from learning.controller.steps import Constants, Controller
from learning.episodes.episode import atlas_for, draw_episodes
from learning.episodes.pool import Pool
from learning.episodes.scoring import Outcome
from learning.episodes.seeds import trainer_seeds
from learning.scenario.schema import Scenario
from learning.trainers.checkpoint import Checkpoint, Score
from learning.trainers.cma import CmaEs
from learning.trainers.genetic import Genetic
from physics.draws import Draws
from physics.lanes.tables import Table

METHODS: dict[str, type[CmaEs | Genetic]] = {"cma": CmaEs, "ga": Genetic}
DRAWN_AT_ONCE = 2048  # episodes. Drawing has a fixed cost that one generation would not repay.
VALIDATION_SHARE = 0.1  # of all episodes played
NO_SCORE = Score(success=-1, fitness=-1e300, error=0)


@dataclass(frozen=True)
class Generation:
    """What one generation's genomes were, and what they earned."""

    genomes: Constants
    fitness: Parameters


class Evolution:
    """Turns one checkpoint into the next. It keeps nothing that affects a result."""

    def __init__(self, scenario: Scenario, seed: int, pool: Pool) -> None:
        self.scenario, self.seed, self.pool, training = scenario, seed, pool, scenario.training
        self.blueprint = scenario.controller.blueprint(scenario.robot)
        self.method = METHODS[training.method]
        self.population = training.population or self.method.POPULATION
        self.episodes = training.episodes or self.method.EPISODES
        self.validate_every = math.ceil(training.validation / VALIDATION_SHARE / (self.population * self.episodes))
        self.validation = self.draw("validation", 0, training.validation, strata=1)
        self.drawn: dict[int, Table] = {}
        self.atlas, self.steps = atlas_for(scenario), 0

    def start(self, origin: Controller) -> Checkpoint:
        parameters = self.blueprint.parameters(origin)
        state = self.method.start(parameters, self.scenario.training, self.population, self.random(0))
        return Checkpoint(
            generation=0,
            state=vars(state),
            champion=parameters,
            score=NO_SCORE,
            milestone=NO_SCORE,
            milestone_generation=0,
        )

    def evolve(self, checkpoint: Checkpoint) -> tuple[Checkpoint, Generation]:
        episodes, played = self.episodes_for(checkpoint.generation), []

        def fitness_of(population: Parameters) -> Parameters:
            genomes = self.blueprint.constants(population)
            fitness = self.play(genomes, episodes).fitness(self.scenario.task.reward).mean(axis=1)
            played.append(Generation(genomes, fitness))
            return fitness

        generation = checkpoint.generation + 1
        state = self.method(**checkpoint.state).evolve(self.population, fitness_of, self.random(generation))
        return checkpoint.model_copy(update={"generation": generation, "state": vars(state)}), played[0]

    def is_due_validation(self, checkpoint: Checkpoint) -> bool:
        return (checkpoint.generation - 1) % self.validate_every == 0

    def validate(self, checkpoint: Checkpoint, candidate: Parameters | None = None) -> tuple[Checkpoint, Score]:
        """Score the method's best guess, and crown it if it beats the champion."""
        candidate = self.method(**checkpoint.state).candidate if candidate is None else candidate
        outcome = self.play(self.blueprint.constants(candidate[np.newaxis]), self.validation)
        fitness = outcome.fitness(self.scenario.task.reward)
        error = float(fitness.std()) / math.sqrt(fitness.size)
        score = Score(
            success=float(outcome.terms.success.mean(dtype=float)), fitness=float(fitness.mean()), error=error
        )
        if score.beats(checkpoint.score):
            checkpoint = checkpoint.model_copy(update={"champion": candidate, "score": score})
        if score.clearly_beats(checkpoint.milestone):
            milestone = Score(
                success=max(score.success, checkpoint.milestone.success),
                fitness=max(score.fitness, checkpoint.milestone.fitness),
                error=error,
            )
            checkpoint = checkpoint.model_copy(
                update={"milestone": milestone, "milestone_generation": checkpoint.generation}
            )
        return checkpoint, score

    def play(self, genomes: Constants, episodes: Table) -> Outcome:
        outcome = self.pool.play(self.blueprint.template.program, genomes, episodes, self.atlas)
        self.steps += int(outcome.periods.sum())
        return outcome

    def episodes_for(self, generation: int) -> Table:
        """Stratified: of four episodes, one has the lamp in each quadrant, and likewise for every range."""
        per_block = max(DRAWN_AT_ONCE // self.episodes, 1)
        block, place = divmod(generation, per_block)
        if block not in self.drawn:
            count = per_block * self.episodes
            self.drawn = {block: self.draw("training", block * count, count, strata=self.episodes)}
        return self.drawn[block][:, place * self.episodes :][:, : self.episodes]

    def draw(self, purpose: str, first: int, count: int, strata: int) -> Table:
        draws = Draws(trainer_seeds(self.seed, purpose, first, count), strata)
        return np.asfortranarray(draw_episodes(self.scenario, self.blueprint.template, draws))

    def random(self, generation: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, generation])
