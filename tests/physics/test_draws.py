import numpy as np
import pytest

from learning.episodes.episode import Episode, draw_episodes
from learning.episodes.seeds import LARGEST_EPISODE_SEED, LARGEST_SEED, MOST_EPISODES, exam_seeds, trainer_seeds
from learning.genome import untrained
from physics.draws import Draws
from physics.lanes.tables import unpack
from tests.robots import car, spinbot


def drawn(scenario, seeds=None, strata=1):
    draws = Draws(exam_seeds(0, 4000) if seeds is None else seeds, strata)
    return unpack(Episode, draw_episodes(scenario, untrained(scenario).controller, draws))


def test_a_range_is_shared_by_parts_of_a_kind():
    left, right = drawn(car("robot.motors.*.top_speed={value=1,range=[0.5,2]}")).robot.motors
    assert np.array_equal(left.top_speed, right.top_speed)
    assert np.quantile(left.top_speed, [0, 0.5, 1]) == pytest.approx([0.5, 1.25, 2], abs=0.04)


@pytest.mark.parametrize("each", ['"5%"', "0.1"])
def test_each_sets_parts_apart(each):
    left, right = drawn(car(f"robot.motors.*.top_speed={{value=2,each={each}}}")).robot.motors
    assert (left.top_speed.min(), left.top_speed.max()) == pytest.approx((1.9, 2.1), abs=0.001)
    assert abs(np.corrcoef(left.top_speed, right.top_speed)[0, 1]) < 0.05


def test_a_position_may_vary_too():
    wheel = drawn(car("robot.wheels.2.x={value=-0.1,range=[-0.12,-0.08]}")).robot.wheels[2]
    assert (wheel.x.min(), wheel.x.max()) == pytest.approx((-0.12, -0.08), abs=0.001)


def test_different_fields_and_kinds_are_independent():
    episode = drawn(spinbot())
    robot = episode.robot
    grips = [wheel.grip * robot.body.per_mass for wheel in robot.wheels[:2]]
    correlations = np.corrcoef([robot.body.per_mass, robot.motors[0].top_speed, episode.world.light.ambient, *grips])
    assert np.abs(correlations - np.eye(5)).max() < 0.06


def test_fixing_one_field_leaves_the_other_draws_alone():
    assert np.array_equal(
        drawn(spinbot()).world.light.ambient, drawn(spinbot("robot.timing.delay=0")).world.light.ambient
    )


def test_four_stratified_episodes_put_a_lamp_in_each_quadrant():
    lamp = drawn(spinbot(), trainer_seeds(0, "training", 0, 400), strata=4).world.light.lamps[0]
    quadrants = (2 * (lamp.x > 0) + (lamp.y > 0)).reshape(-1, 4)
    assert (np.sort(quadrants) == [0, 1, 2, 3]).all()
    assert (np.hypot(lamp.x, lamp.y).min(), np.hypot(lamp.x, lamp.y).max()) == pytest.approx((0.8, 1.2), abs=0.01)


def test_no_trainer_can_draw_an_exams_episode():
    assert exam_seeds(LARGEST_SEED, MOST_EPISODES).max() <= LARGEST_EPISODE_SEED
    training, validation = (trainer_seeds(0, purpose, 0, 10_000) for purpose in ("training", "validation"))
    assert min(training.min(), validation.min()) > LARGEST_EPISODE_SEED
    assert len({*training, *validation, *trainer_seeds(1, "training", 0, 10_000)}) == 30_000
