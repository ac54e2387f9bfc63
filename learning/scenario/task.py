"""What the robot is asked to do, and what that is worth."""

from typing import Annotated, Literal

from pydantic import Field

from physics.places import Place
from physics.quantities import Interval, Name, Spec, Varied, number, setting


class Start(Place):
    """Where the robot stands, at rest, when an episode begins."""

    heading: Varied = number(0, "°", -360, 360, "Counter-clockwise from the world's x axis.")
    turn: Interval = number((0, 0), "°", -360, 360, "A random turn between these, added to the heading.")


class LampGoal(Spec):
    """Success is bringing the body's middle close to a lamp."""

    kind: Literal["lamp"]
    lamp: Name = setting("lamp", "The name of that lamp.")
    radius: Varied = number(0.1, "m", 0.001, 100, "How close.")


class AreaGoal(Spec):
    """Success is bringing the body's middle into a rectangle."""

    kind: Literal["area"]
    x: Interval = number(..., "m", -2000, 2000, "Its sides, along the world's x axis…")
    y: Interval = number(..., "m", -2000, 2000, "…and along its y axis.")


type Goal = Annotated[LampGoal | AreaGoal, Field(discriminator="kind")]


def weight(default: float, meaning: str) -> float:
    return number(default, "", -1e6, 1e6, meaning)  # type: ignore[no-any-return]


class Reward(Spec):
    """An episode's fitness is the sum of these terms, each times its weight."""

    success: float = weight(1, "1 if it succeeded.")
    progress: float = weight(1, "The share of the starting distance that it closed.")
    time: float = weight(-1, "The share of the time limit that it used.")
    touch: float = weight(-1, "How many separate times it touched an obstacle.")
    effort: float = weight(0, "The motors' mean duty, summed over the periods, over the periods allowed.")
    roughness: float = weight(0, "Likewise, the mean change of duty from one period to the next.")
    haste: float = weight(0, "If it succeeded, the seconds left times the starting distance in metres.")
    nearness: float = weight(0, "If it failed, the goal's radius over the distance at the end.")


class Task(Spec):
    """The start, the goal and the reward."""

    time_limit: float = number(30, "s", 0.01, 3600, "An episode that lasts this long has failed.")
    start: Start = setting({}, "Where it begins.")
    goal: Goal = setting({"kind": "lamp"}, "What counts as success.")
    touch: Literal["fails", "slides"] = setting("fails", "Whether touching an obstacle ends the episode.")
    reward: Reward = setting({}, "What trainers maximise.")
