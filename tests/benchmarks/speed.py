"""Training speed beside plain C, in alternating rounds so that both meet the same machine."""

import subprocess
from pathlib import Path
from statistics import median

from tests.benchmarks.program import FOLDER, skidpad

ROUNDS = 3


def steps_per_second(line):
    result = skidpad(f"train {line} --json")
    return result["steps"] / result["seconds"]


def main():
    baseline = Path(FOLDER.name) / "baseline"
    source = Path(__file__).with_name("baseline.c")
    subprocess.run(["cc", "-O3", "-march=native", "-ffast-math", source, "-lm", "-o", baseline], check=True)
    rounds = [
        (
            float(subprocess.check_output([baseline])),
            steps_per_second(f"spinbot --seconds 10 --threads 1 --seed {seed}"),
            steps_per_second(f"spinbot --seconds 10 --threads 2 --seed {seed}"),
        )
        for seed in range(ROUNDS)
    ]
    c, one, two = map(median, zip(*rounds, strict=True))
    print(f"plain C      {c / 1e6:6.1f} M steps/s")
    print(f"one thread   {one / 1e6:6.1f} M steps/s, {one / c:.1f}× plain C")
    print(f"two threads  {two / 1e6:6.1f} M steps/s, {two / one:.2f}× one thread")
