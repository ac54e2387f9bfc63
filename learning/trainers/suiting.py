"""Gives a scenario a controller that its training method can work on."""

import math

from learning.checking import validate
from learning.controller.inputs import Inputs
from learning.controller.network import Network
from learning.controller.table import QTable
from learning.driving import steer
from learning.scenario.schema import Scenario

MOST_INPUTS = 5  # to which a LiDAR is cut down for a table
PACE, TURN = 0.4, 0.25  # of the joystick's travel


def suited(scenario: Scenario) -> Scenario:
    """Q-learning needs a table, and a rule has nothing to train; otherwise the scenario stays as it is."""
    spec, robot = scenario.controller, scenario.robot
    sensing = spec.model_dump(include=set(Inputs.model_fields))
    if scenario.training.method == "q" and not isinstance(spec, QTable):
        actions = spec.actions if isinstance(spec, Network) else []
        moves = [(x, PACE) for x in (-TURN, 0, TURN)] if len(robot.commands) > 1 else [(0, 0), (0, 0.5), (0, 1)]
        rays = math.ceil(max(len(sensor.channels) for sensor in robot.sensors) / MOST_INPUTS)
        controller = sensing | {"kind": "table", "rays_per_input": rays}
        controller["actions"] = actions or [steer(robot, x, y) for x, y in moves]
    elif spec.kind == "largest-gap":
        controller = sensing | {"kind": "network", "history": 0, "actions": spec.actions}
    else:
        return scenario
    source = f"{scenario.name}, trained by {scenario.training.method}"
    return validate(Scenario, scenario.model_dump() | {"controller": controller}, source)
