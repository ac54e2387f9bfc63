"""How often Q-learning finds the crawler's best gait, and how that gait fares in pymunk."""

from tests.benchmarks.program import skidpad, success

SEEDS, BUILDS = 20, 256


def main():
    runs = [skidpad(f"train crawler --seed {seed} -o a.genome --json") for seed in range(SEEDS)]
    found, best = sum(run["gait"]["share"] >= 0.95 for run in runs), runs[0]["gait"]["best"]
    print(f"{found} of {SEEDS} seeds reach 95% of the best gait ({best * 1000:.1f} mm an action) from every state")
    seconds, wall = max(run["seconds"] for run in runs), max(run.wall for run in runs)
    print(f"at most {seconds:.2f} s of training, {wall:.1f} s in all, and {runs[0]['actions']} actions a learner")
    print(f"on pymunk, {BUILDS} builds: {success(f'a.genome --engine pymunk --episodes {BUILDS}'):.1%}")
