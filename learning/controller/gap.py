"""Builds the largest-gap rule: head for the middle of the longest run of rays that see nothing near."""

from typing import Literal

from learning.controller.actions import write_commands
from learning.controller.blueprint import Blueprint, Draft
from learning.controller.inputs import Inputs
from physics.quantities import FieldError, setting
from physics.robot import Machine


class LargestGap(Inputs):
    """A rule with nothing to train. Of equal gaps it takes the leftmost, and of two middle rays the left."""

    kind: Literal["largest-gap"]
    actions: list[list[int]] = setting(..., "For each input, left to right: the commands that head that way.")

    def blueprint(self, robot: Machine) -> Blueprint:
        rays = self.inputs(robot)
        if any(ray.low for ray in rays) or len(self.actions) != len(rays):
            raise FieldError(
                "controller.actions", f"needs an action for each input ({len(rays)}), all of them distances"
            )
        draft, n = Draft(channel.name for channel in robot.readings), len(rays)
        edge, runs = draft.allocate(["the edge"]), draft.allocate(f"free up to {ray.name[:64]}" for ray in rays)
        self.write_inputs(draft, runs, robot)
        draft.add("copy", runs, runs, clamp=(0, 1))
        # In place and in order, so each ray's run is the one before it plus 1, or 0 if it is blocked.
        draft.add("dense", runs, edge, width=2, weights=[[1, -n]] * n, bias=[1] * n, clamp=(0, n))
        end, length, middle = (draft.allocate([name]) for name in ("gap's end", "minus its length", "its middle"))
        draft.add("argmax", end, runs, width=n)
        draft.scale(runs, runs, [-1] * n, [0] * n)
        draft.add("min", length, runs, width=n)
        draft.mix(middle, range(end.start, length.stop), [[2, 1]], [1], shift=1)
        return draft.finish(write_commands(draft, middle, self.actions, robot.commands))
