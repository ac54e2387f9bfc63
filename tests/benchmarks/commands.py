"""Wall time and memory of whole commands, on usual inputs and on much smaller and larger ones."""

import re
import tempfile
import time
from pathlib import Path

from tests.benchmarks.program import launch, skidpad

LINES = [
    "--help",
    "scenarios",
    "export spinbot/champion -o code",
    "run spinbot/champion --trace t.csv --picture t.png",
    "exam spinbot/champion",
    "exam spinbot/champion --episodes 200000",
    "exam spinbot/champion --engine pymunk",
]
TRAININGS = [
    "spinbot --set training.population=8 --set training.episodes=2",
    "spinbot --set training.population=640",
    "spinbot --set controller.hidden=[50]",
    "spinbot --set controller.hidden=[256,256]",
    "spinbot-published",
]


def memory_while_training(samples=4, interval=10):
    with launch(f"train spinbot --seconds {samples * interval + 2}") as process:
        for _ in range(samples):
            time.sleep(interval)
            yield int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024
        process.communicate()


def main():
    with tempfile.TemporaryDirectory() as cache:
        print(f"{skidpad('run spinbot/champion', XDG_CACHE_HOME=cache).wall:6.2f} s           the first run")
    for line in LINES:
        result = min((skidpad(line) for _ in range(2)), key=lambda result: result.wall)
        print(f"{result.wall:6.2f} s  {result.peak:4.0f} MB  {line}", flush=True)
    for line in TRAININGS:
        result = skidpad(f"train {line} --seconds 3 --json")
        speed = f"{result['steps'] / result['seconds'] / 1e6:.2f} M steps/s, {result['success']:.1%}"
        print(f"{result.wall:6.2f} s  {result.peak:4.0f} MB  train {line} --seconds 3: {speed}", flush=True)
    print("MB every 10 s of training:", *memory_while_training())
