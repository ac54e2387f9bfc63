import warnings

import numpy as np
import pytest

from learning.scenario.training import Training
from learning.trainers.cma import FULL_MATRIX, CmaEs
from learning.trainers.genetic import Genetic, mutate

with warnings.catch_warnings(action="ignore"):  # It misses matplotlib.
    import cma

ROTATION = np.linalg.qr(np.random.default_rng(0).normal(size=(12, 12)))[0]


def ellipsoid(points):
    return (((np.asarray(points) - 1) @ ROTATION * np.logspace(0, 2, 12)) ** 2).sum(axis=-1)


def generations_to_solve(cost, dimensions, size):
    random = np.random.default_rng(0)
    state = CmaEs.start(np.zeros(dimensions), Training(), size, random)
    for generation in range(3000):
        if cost(state.mean) < 1e-6:
            return generation
        state = state.evolve(size, lambda points: -cost(points), random)
    return np.inf


def test_cma_es_learns_a_rotated_ellipsoid_as_fast_as_hansens_own_code():
    options = {"popsize": 32, "seed": 1, "verbose": -9, "CMA_active": False}
    reference = cma.CMAEvolutionStrategy(np.zeros(12), 0.25, options)
    while ellipsoid(reference.mean) >= 1e-6:
        points = reference.ask()
        reference.tell(points, list(ellipsoid(points)))
    assert generations_to_solve(ellipsoid, 12, 32) == pytest.approx(reference.countiter, rel=0.25)


def test_cma_es_learns_each_weights_scale_in_a_large_network():
    scales = np.logspace(0, 1.5, FULL_MATRIX + 1)
    assert generations_to_solve(lambda points: (((points - 1) * scales) ** 2).sum(axis=-1), len(scales), 64) < 1500


def test_the_genetic_algorithm_starts_from_minus_one_to_one():
    population = Genetic.start(np.zeros(50), Training(), 100, np.random.default_rng(0)).population
    assert population.shape == (100, 50)
    assert (population.min(), population.mean(), population.max()) == pytest.approx((-1, 0, 1), abs=0.02)


def test_ten_survive_and_each_of_the_best_nine_is_crossed_with_each_of_them():
    ranks = np.random.default_rng(0).permutation(100) + 1001.0
    parents = Genetic(np.repeat(ranks[:, np.newaxis], 5000, axis=1))
    after = parents.evolve(100, lambda population: -population[:, 0], np.random.default_rng(1)).population
    best = np.arange(1001.0, 1011)
    assert (after[:10] == best[:, np.newaxis]).all()
    children = after[10:].reshape(9, 10, -1)
    assert (np.median(children, axis=2) == best[:9, np.newaxis]).all()
    from_father = (children == best[:, np.newaxis]).mean(axis=2)
    assert from_father[~np.eye(9, 10, dtype=bool)].mean() == pytest.approx(0.01, rel=0.05)


def test_each_of_the_four_mutations_strikes_one_weight_in_five_hundred():
    after = mutate(np.full(2_000_000, 1000.0), np.random.default_rng(0))
    kinds = [after == -1000, np.abs(after) <= 0.5, (after > 1000) & (after <= 2000), (after > 0.5) & (after < 1000)]
    assert [kind.mean() for kind in kinds] == pytest.approx([0.002] * 4, rel=0.06)
    assert (after != 1000).sum() == np.sum(kinds)
