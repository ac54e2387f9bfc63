"""Every kind of sensor, and the one place that dispatches on it."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from physics.body import Pose
from physics.clock import Clock
from physics.draws import Draws
from physics.lanes import Ints, Mask, law
from physics.light import LightLanes
from physics.sensors.photoresistor import CellLanes, Photoresistor, build_cell, read_cell

type Sensor = Annotated[Photoresistor, Field(discriminator="kind")]


@dataclass
class SensorLanes:
    cells: list[CellLanes] = field(default_factory=list)


def build_sensors(specs: list[Sensor], clock: Clock, draws: Draws) -> SensorLanes:
    sensors, slot = SensorLanes(), 0
    for spec in specs:
        match spec:
            case Photoresistor():
                sensors.cells.append(build_cell(spec, slot, clock, draws))
        slot += len(spec.channels)
    return sensors


@law
def read_sensors(sensors: SensorLanes, pose: Pose, light: LightLanes, starting: Mask, readings: list[Ints]) -> None:
    for cell in sensors.cells:
        readings[cell.slot] = read_cell(cell, pose, light, starting)
