"""How often Q-learning finds the crawler's best gait, and how that gait fares in pymunk."""

from pathlib import Path

from learning.genome import load_genome
from learning.scenario.file import load_scenario
from physics.crawler.gaits import best_gait, shares_of_best
from physics.crawler.moves import nominal_moves
from tests.benchmarks.program import FOLDER, skidpad, success

SEEDS, BUILDS = 20, 256


def main():
    scenario = load_scenario("crawler")
    advance, blueprint = nominal_moves(scenario.robot, 4).advance, scenario.controller.blueprint(scenario.robot)
    runs, shares = [], []
    for seed in range(SEEDS):
        runs.append(skidpad(f"train crawler --seed {seed} -o a.genome --json"))
        table = blueprint.parameters(load_genome(Path(FOLDER.name) / "a.genome").controller)
        shares.append(shares_of_best(advance, table.reshape(advance.shape).argmax(axis=1)).min())
    found, best = sum(share >= 0.95 for share in shares), best_gait(advance).speed
    print(f"{found} of {SEEDS} seeds reach 95% of the best gait ({best * 1000:.1f} mm an action) from every state")
    seconds, wall = max(run["seconds"] for run in runs), max(run.wall for run in runs)
    print(f"at most {seconds:.2f} s of training, {wall:.1f} s in all, and {runs[0]['actions']} actions a learner")
    print(f"on pymunk, {BUILDS} builds: {success(f'a.genome --engine pymunk --episodes {BUILDS}'):.1%}")
