"""Small scenarios whose behaviour can be worked out on paper, and ways to drive them."""

import numpy as np

from learning.episodes.loop import Stage
from learning.episodes.playing import Playing
from learning.genome import untrained
from learning.scenario.changes import ideal, with_settings
from learning.scenario.file import load_scenario, parse_scenario

ENGINES = ["batch", "pymunk"]

CAR = """
format = 1
name = "Car"

[robot]
body = { radius = 0.1, mass = 1.0 }
motors = [{ name = "left", stall_force = 2, rotor_mass = 0.1 }, { name = "right", stall_force = 2, rotor_mass = 0.1 }]
wheels = [
    { kind = "driven", motor = "left", y = 0.1 },
    { kind = "driven", motor = "right", y = -0.1 },
    { kind = "caster", x = -0.1, friction = 0 },
]
sensors = [{ kind = "photoresistor", name = "eye", lag = 0, noise = 0 }]

[[world.lamps]]
x = 900
"""


def car(*settings):
    """1 kg on two 1 m/s motors, with all its weight on their axle."""
    return with_settings(parse_scenario(CAR, "car"), settings)


def spinbot(*settings):
    return with_settings(load_scenario("spinbot"), settings)


def ideal_spinbot(*settings):
    return with_settings(ideal(load_scenario("spinbot")), settings)


def by_hand(scenario, engine="batch", seeds=(0,)):
    return Playing(scenario, untrained(scenario).controller, seeds, engine)


def drive(playing, commands, seconds):
    """Hold these commands, and return the first lane's position after each period."""
    pose, path = playing.episode.robot.body.pose, []
    playing.commands[:] = np.array(commands)[:, np.newaxis]
    for _ in range(round(seconds / playing.scenario.robot.timing.period.value)):
        playing.step(Stage.ALL & ~Stage.THINK)
        path.append((pose.x[0], pose.y[0]))
    return np.array(path)


def respond(controller, readings):
    """The commands that the training kernel gives for each row of readings, in turn."""
    playing, commands = Playing(car(), controller, [0]), []
    for row in readings:
        playing.readings[:] = np.array(row)[:, np.newaxis]
        playing.run(Stage.THINK)
        commands.append(playing.commands[:, -1].tolist())
    return commands
