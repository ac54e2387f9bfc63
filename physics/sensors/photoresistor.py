"""A cadmium sulphide cell in a voltage divider: brighter reads higher."""

from dataclasses import dataclass
from typing import Literal

from physics.body import Pose
from physics.clock import Clock
from physics.draws import Draws
from physics.lanes import Ints, Lanes, Mask, floats, law
from physics.lanes.maths import power
from physics.light import LightLanes, illuminance
from physics.quantities import Varied, number
from physics.sensors.signal import Channel, Mounted, Signal, build_mount, build_signal, in_world, read

RATED_LUX = 10


class Photoresistor(Mounted):
    """A light-dependent resistor from the supply to an analog pin, with a fixed resistor to ground."""

    kind: Literal["photoresistor"]
    resistance: Varied = number(14_000, "Ω", 10, 1e7, "The cell at 10 lx.")
    gamma: Varied = number(0.65, "", 0.1, 1.5, "Its resistance falls as light to this power.")
    divider: Varied = number(10_000, "Ω", 10, 1e7, "The fixed resistor.")
    bits: int = number(10, "bits", 1, 15, "Resolution of the converter: 10 reads from 0 to 1023.")
    lag: Varied = number(0.025, "s", 0, 5, "Time to follow 63% of a change.")
    noise: Varied = number(4, "counts", 0, 10_000, "Standard deviation of a reading.", is_noise=True)

    @property
    def channels(self) -> list[Channel]:
        return [Channel(self.name, self.kind, "counts", 0, 2**self.bits - 1)]


@dataclass
class CellLanes:
    slot: int  # its place among the readings
    mount: Pose
    ratio: Lanes  # of its resistance at 1 lx to the fixed resistor
    gamma: Lanes
    full_scale: Lanes
    signal: Signal


def build_cell(spec: Photoresistor, slot: int, clock: Clock, draws: Draws) -> CellLanes:
    cell = draws.build(spec, slot)
    ratio = cell.resistance * RATED_LUX**cell.gamma / cell.divider
    signal = build_signal(cell.lag, cell.noise, draws.stream(f"noise.{slot}"), clock)
    return CellLanes(slot, build_mount(cell), ratio, cell.gamma, floats(2**spec.bits - 1), signal)


@law
def read_cell(cell: CellLanes, pose: Pose, light: LightLanes, starting: Mask) -> Ints:
    x, y, cos, sin = in_world(cell.mount, pose)
    conductance = power(illuminance(light, x, y, cos, sin) + 1e-6, cell.gamma)
    return read(cell.signal, cell.full_scale * conductance / (conductance + cell.ratio), cell.full_scale, starting)
