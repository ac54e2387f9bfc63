"""The genetic algorithm that Curt Henrichs published for his spinbot, Triclops.

Of 100 genomes the best 10 survive, and each of the best 9 has a child with each of the best 10.
A population of another size keeps a tenth, and pairs them in the same order.
"""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from learning.controller.blueprint import Judge, Parameters
from learning.scenario.training import Training

CROSSOVER = 0.01  # the share of a child's weights that come from its second parent
MUTATION = 0.002  # the chance, for each weight, of each of the four mutations


@dataclass(frozen=True)
class Genetic:
    POPULATION: ClassVar = 100
    EPISODES: ClassVar = 4
    DOUBLINGS: ClassVar = ()

    population: Parameters  # survivors first, the best of them at the top

    @classmethod
    def start(cls, origin: Parameters, _training: Training, size: int, random: np.random.Generator) -> Self:
        """Weights from -1 to 1. A controller that already has weights takes the first place."""
        population = random.uniform(-1, 1, (size, len(origin)))
        if origin.any():
            population[0] = origin
        return cls(population)

    @property
    def candidate(self) -> Parameters:
        return self.population[0, :]

    def evolve(self, size: int, fitness_of: Judge, random: np.random.Generator) -> Self:
        survivors = self.population[np.argsort(-fitness_of(self.population), kind="stable")[: max(size // 10, 2)]]
        first, second = np.divmod(np.arange(size - len(survivors)), len(survivors))
        mothers, fathers = survivors[first % len(survivors)], survivors[second]
        children = np.where(random.random(mothers.shape) < CROSSOVER, fathers, mothers)
        return type(self)(np.vstack([survivors, mutate(children, random)]))


def mutate(weights: Parameters, random: np.random.Generator) -> Parameters:
    """Now and then, a weight's sign flips, it is redrawn from ±0.5, or it is scaled by 1 to 2 or by 0 to 1."""
    kind, amount = random.random(weights.shape) // MUTATION, random.random(weights.shape)
    mutations = [-weights, amount - 0.5, weights * (1 + amount), weights * amount]
    return np.select([kind == k for k in range(len(mutations))], mutations, weights)
