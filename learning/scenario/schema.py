"""The whole scenario."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from learning.controller.gap import LargestGap
from learning.controller.network import Network
from learning.controller.perceptron import Perceptron
from learning.controller.table import QTable
from learning.scenario.task import Task
from learning.scenario.training import Training
from physics.quantities import FieldError, Name, Spec, setting
from physics.robot import Robot
from physics.world import World

MOST_PERIODS = 200_000

type Builder = Annotated[Network | QTable | Perceptron | LargestGap, Field(discriminator="kind")]


class Scenario(Spec):
    """The top of the file."""

    format: Literal[1] = setting(..., "The version of this format.")
    name: Name = setting("Untitled", "What the window calls it.")
    about: str = setting("", "A sentence or two for the gallery.", max_length=2000)
    robot: Robot = setting(..., "The machine.")
    world: World = setting({}, "Its surroundings.")
    task: Task = setting({}, "What it is asked to do.")
    controller: Builder = setting({"kind": "network"}, "The shape of its brain.")
    training: Training = setting({}, "How that is trained.")

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        lamps = [lamp.name for lamp in self.world.lamps]
        if self.task.goal.kind == "lamp" and self.task.goal.lamp not in lamps:
            cure = f"name one of the lamps: {', '.join(lamps)}" if lamps else "add a lamp of that name to world.lamps"
            raise FieldError("task.goal.lamp", f'is "{self.task.goal.lamp}"; {cure}')
        if self.task.time_limit > MOST_PERIODS * self.robot.timing.period.extremes[0]:
            raise FieldError("task.time_limit", f"is over {MOST_PERIODS:,} periods; shorten it, or lengthen the period")
        self.controller.blueprint(self.robot)
        return self
