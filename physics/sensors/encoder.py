"""A quadrature encoder on a wheel."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from physics.draws import Draws
from physics.lanes import Ints, Lanes, law, zero
from physics.quantities import Name, Spec, Varied, number, setting
from physics.sensors.signal import Channel

HALF_RANGE = 2**15


class Encoder(Spec):
    """A running count of a crawler's wheel, which wraps as a signed 16-bit number. It cannot see the wheel slip."""

    kind: Literal["encoder"]
    name: Name = setting(..., "What graphs and exported code call it.")
    resolution: Varied = number(1000, "counts/m", 1, 100_000, "Along the rim of a wheel of the nominal size.")

    @property
    def channels(self) -> list[Channel]:
        return [Channel(self.name, self.kind, "counts", -HALF_RANGE, HALF_RANGE - 1)]


@dataclass
class EncoderLanes:
    slot: int
    resolution: Lanes
    rolled: Lanes = zero()  # m: the wheel's real rotation times its nominal radius


def build_encoder(spec: Encoder, slot: int, draws: Draws) -> EncoderLanes:
    return EncoderLanes(slot, draws.build(spec, slot).resolution)


@law
def read_encoder(encoder: EncoderLanes) -> Ints:
    count = np.rint(encoder.rolled * encoder.resolution).astype(np.int32)
    return ((count + HALF_RANGE) & 0xFFFF) - HALF_RANGE
