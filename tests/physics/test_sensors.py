import math

import numpy as np
import pytest

from learning.episodes.loop import Stage
from physics.lanes import WIDTH
from tests.robots import by_hand, car

FAR_GOAL = 'task.goal={kind="area",x=[8,9],y=[8,9]}'


def counts(lux, resistance=14_000):
    return 1023 * 10_000 / (10_000 + resistance * (10 / lux) ** 0.65)


def reading(*settings):
    playing = by_hand(car(FAR_GOAL, *settings))
    playing.run(Stage.SENSE)
    return playing.readings[0, 0]


@pytest.mark.parametrize("distance", [0.05, 0.3, 1, 5])
@pytest.mark.parametrize("angle", [0, 45, -80, 120, 180])
def test_a_cell_follows_the_inverse_square_and_the_cosine(distance, angle):
    lux = 10 + 100 * max(math.cos(math.radians(angle)), 0) / distance**2
    assert reading(f"world.lamps.0.x={distance}", f"robot.sensors.0.angle={angle}") == pytest.approx(counts(lux), abs=1)


def test_a_cell_turns_and_moves_with_the_robot():
    placed = ["task.start.heading=90", "task.start.x=2", "robot.sensors.0.x=0.5", "world.lamps.0={x=2,y=1}"]
    assert reading(*placed) == pytest.approx(counts(10 + 100 / 0.5**2), abs=1)


def test_daylight_and_lamps_add_up():
    lights = ["world.daylight={brightness=80,direction=60}", 'world.lamps=[{x=1},{name="other",x=2,brightness=40}]']
    assert reading(*lights) == pytest.approx(counts(10 + 40 + 100 + 10), abs=1)


def test_darkness_and_a_lamp_on_the_cell_both_read_within_the_scale():
    assert reading("world.ambient=0", "world.lamps.0.brightness=0") == 0
    assert reading("world.lamps.0.x=0.001", "world.lamps.0.brightness=100000") == 1023
    assert reading("world.lamps.0.x=0") == pytest.approx(counts(10), abs=1)


def test_the_converters_resolution_sets_the_scale():
    assert reading("robot.sensors.0.bits=8") == round(counts(10) / 1023 * 255)


def test_noise_has_its_stated_spread_and_no_memory():
    playing, samples = by_hand(car("robot.sensors.0.noise=8"), seeds=range(WIDTH)), []
    for _ in range(500):
        playing.step(Stage.SENSE | Stage.SCORE)
        samples.append(playing.readings[0] - counts(10))
    samples = np.array(samples)
    assert (samples.mean(), samples.std()) == pytest.approx((0, 8), abs=0.2)
    assert abs(np.corrcoef(samples[1:].ravel(), samples[:-1].ravel())[0, 1]) < 0.02
    assert abs(np.corrcoef(samples[:, 1:].ravel(), samples[:, :-1].ravel())[0, 1]) < 0.02


@pytest.mark.parametrize("lag", [0, 0.0005, 0.01, 0.05])
def test_a_lagging_cell_trails_a_steady_change_by_its_lag(lag):
    playing, rate = by_hand(car(f"robot.sensors.0.lag={lag}")), 800  # counts a second
    for period in range(41):
        true = 200 + rate * period * 0.02
        playing.episode.world.light.ambient[:] = 10 * (1.4 / (1023 / true - 1)) ** (1 / 0.65)
        playing.step(Stage.SENSE | Stage.SCORE)
        assert period or playing.readings[0, 0] == 200
    assert playing.readings[0, 0] == pytest.approx(true - rate * lag, abs=1)
