"""What surrounds the robot."""

from typing import Self

from pydantic import model_validator

from physics.light import Daylight, Lamp
from physics.quantities import MOST_PARTS, Spec, Varied, check_names, number, setting


class World(Spec):
    """A flat floor and its lighting."""

    step: float = number(0.005, "s", 0.00005, 0.02, "The longest physics step.")
    ambient: Varied = number(10, "lx", 0, 100_000, "Light that comes equally from all sides.")
    daylight: Daylight = setting({}, "Light from one side.")
    lamps: list[Lamp] = setting([], "Points of light.", max_length=MOST_PARTS)

    @model_validator(mode="after")
    def _lamps_differ(self) -> Self:
        check_names("lamps", [lamp.name for lamp in self.lamps])
        return self
