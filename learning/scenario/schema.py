"""The whole scenario."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from learning.controller.gap import LargestGap
from learning.controller.network import Network
from learning.controller.perceptron import Perceptron
from learning.controller.table import QTable
from learning.scenario.task import Start, Task
from learning.scenario.training import Training
from physics.crawler.spec import Crawler
from physics.quantities import FieldError, Name, Spec, setting
from physics.robot import DEFAULT_KIND, Robot
from physics.world import World

MOST_PERIODS = 200_000


def with_a_kind(robot: Any) -> Any:
    return {"kind": DEFAULT_KIND} | robot if isinstance(robot, dict) else robot


type AnyRobot = Annotated[Robot | Crawler, Field(discriminator="kind"), BeforeValidator(with_a_kind)]
type Builder = Annotated[Network | QTable | Perceptron | LargestGap, Field(discriminator="kind")]


class Scenario(Spec):
    """The top of the file."""

    format: Literal[1] = setting(..., "The version of this format.")
    name: Name = setting("Untitled", "What the window calls it.")
    about: str = setting("", "A sentence or two for the gallery.", max_length=2000)
    robot: AnyRobot = setting(..., "The machine.")
    world: World = setting({}, "Its surroundings.")
    task: Task = setting({}, "What it is asked to do.")
    controller: Builder = setting({"kind": "network"}, "The shape of its brain.")
    training: Training = setting({}, "How that is trained.")

    @property
    def positions(self) -> int | None:
        """How many positions its servos have, if a table moves them from one to the next."""
        spec = self.controller
        return spec.positions if isinstance(spec, QTable) and not spec.actions else None

    @model_validator(mode="after")
    def _suits_a_crawler(self) -> Self:
        if not isinstance(self.robot, Crawler):
            return self
        if self.world.obstacles:
            raise FieldError("world.obstacles", "cannot be met by a crawler, whose floor is bare; remove them")
        if self.task.goal.kind != "area":
            raise FieldError("task.goal", 'must be an area for a crawler: { kind = "area", x = [0.7, 2], y = [0, 1] }')
        if self.task.start != Start():
            raise FieldError("task.start", "is always x = 0 for a crawler; remove it, and move the goal instead")
        if not isinstance(self.controller, QTable):
            raise FieldError("controller.kind", f'is "{self.controller.kind}", but a crawler needs "table"')
        if self.controller.actions:
            raise FieldError("controller.actions", "must be left out: a crawler's actions each move one servo")
        check_strides(self.robot, self.controller.positions)
        return self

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


def check_strides(robot: Crawler, positions: int) -> None:
    """A table takes each move to be over before the next begins."""
    for index, servo in enumerate(robot.servos):
        travel, period = servo.high - servo.low, robot.timing.period.value
        if travel < positions - 1:
            cure = f"use at most {travel + 1}, or widen its travel"
            raise FieldError("controller.positions", f"puts the {servo.name} servo's under 1° apart; {cure}")
        stride, reach = travel / (positions - 1), servo.speed.value * period
        if stride > reach:
            raise FieldError(
                "controller.positions",
                f"puts the {servo.name} servo's {stride:.0f}° apart, but it turns only {reach:.0f}° in a period; "
                f"use more positions, lengthen robot.timing.period, "
                f"or raise robot.servos.{index}.speed to {math.ceil(stride / period)}",
            )
