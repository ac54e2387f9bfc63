"""The random numbers that make each episode's robot and world.

A number is a hash of the episode's seed and the name of what is drawn. It does not depend on which
other episodes are drawn beside it, or on what else in the scenario varies.
"""

import zlib
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
from numpy.typing import NDArray

from physics.lanes import Ints, Lanes
from physics.quantities import Spec, Varied

type Seeds = NDArray[np.integer]  # unsigned, 64 bits


def scramble(seeds: Seeds, key: int) -> Seeds:
    """Output number `key` of the SplitMix64 generator, for each seed."""
    bits = seeds + np.uint64(key * 0x9E3779B97F4A7C15 % 2**64)
    bits = (bits ^ (bits >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> 27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> 31)


@dataclass(frozen=True)
class Draws:
    """Within each run of `strata` episodes, every range is cut in that many parts and each is used once."""

    seeds: Seeds
    strata: int = 1

    def bits(self, name: str) -> Seeds:
        return scramble(self.seeds, zlib.crc32(name.encode()))

    def between(self, low: float, high: float, name: str) -> Lanes:
        if low == high:
            return np.full(len(self.seeds), low)
        bits = self.bits(name)
        stratum = bits.reshape(-1, self.strata).argsort().ravel() if self.strata > 1 else 0
        return low + (high - low) * (stratum + (bits & 0xFFFFFFFF) / 2**32) / self.strata

    def stream(self, name: str) -> Ints:
        """The first state of a noise generator, which may be anything but zero."""
        return (self.bits(name) | 1).astype(np.int32)

    def build(self, spec: Spec, index: int = 0) -> SimpleNamespace:
        """Part number `index`, with an array of each episode's own in place of every physical number."""
        built = SimpleNamespace()
        for name, value in spec:
            if isinstance(value, Varied):
                key = f"{type(spec).__name__}.{name}"
                luck = self.between(-1, 1, f"{key}.{index}") if value.each else 0
                setattr(built, name, value.with_each(self.between(*value.bounds, key), luck))
            else:
                setattr(built, name, value)
        return built


class NominalDraws(Draws):
    """Builds every part with its nominal numbers."""

    def build(self, spec: Spec, index: int = 0) -> SimpleNamespace:
        numbers = {name: np.full(len(self.seeds), given.value) for name, given in spec if isinstance(given, Varied)}
        return SimpleNamespace(dict(spec) | numbers)
