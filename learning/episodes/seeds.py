"""Which episodes are whose. Trainers' seeds have their top bit set, and exams' never do."""

import zlib

import numpy as np

from physics.draws import Seeds, scramble

MOST_EPISODES = 1_000_000
LARGEST_SEED = 10**12
LARGEST_EPISODE_SEED = 2**63 - 1


def exam_seeds(seed: int, episodes: int) -> Seeds:
    """Episode 17 of exam 3 has the seed 3000017."""
    return np.arange(seed * MOST_EPISODES, seed * MOST_EPISODES + episodes, dtype=np.uint64)


def trainer_seeds(seed: int, purpose: str, first: int, count: int) -> Seeds:
    start = scramble(np.array([seed], np.uint64), zlib.crc32(purpose.encode()))[0]
    return scramble(np.arange(first, first + count, dtype=np.uint64) + start, 1) | np.uint64(2**63)
