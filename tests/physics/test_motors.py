import math

import numpy as np
import pytest

from tests.robots import by_hand, car, drive

LAG = (1.0 / 2 + 0.1) / 2  # s: each motor's share of the mass, with its rotor, over its damping


def speed_after(scenario, *stretches):
    playing = by_hand(scenario)
    for pwm, seconds in stretches:
        drive(playing, [pwm, pwm], seconds)
    return playing.episode.robot.body.forward[0]


def motors(**fields):
    return car(*(f"robot.motors.*.{name}={value}" for name, value in fields.items()))


def test_speed_rises_with_the_time_constant_of_mass_over_back_emf():
    assert speed_after(car(), (255, LAG)) == pytest.approx(1 - 1 / math.e, rel=0.02)


@pytest.mark.parametrize(("pwm", "speed"), [(20, 0), (51, 1 / 9), (255, 1), (-153, -5 / 9), (9999, 1)])
def test_speed_is_linear_above_the_dead_band(pwm, speed):
    assert speed_after(motors(dead_band=0.1), (pwm, 4)) == pytest.approx(speed, abs=0.002)


def test_a_duty_too_weak_to_start_a_motor_keeps_it_going():
    sticky = motors(breakaway=0.4)
    assert speed_after(sticky, (64, 4)) == 0
    assert speed_after(sticky, (128, 1), (64, 4)) == pytest.approx(0.25, abs=0.002)


@pytest.mark.parametrize(("pwm", "speed"), [(40, 0), (102, 0.4), (153, 0.8), (204, 0.9), (-102, -0.4)])
def test_a_measured_curve_is_followed_and_mirrored(pwm, speed):
    assert speed_after(motors(curve="[[0.2,0],[0.6,0.8],[1,1]]"), (pwm, 4)) == pytest.approx(speed, abs=0.002)


def test_a_curve_may_differ_between_directions():
    uneven = motors(curve="[[-1,-0.5],[1,1]]")
    assert (speed_after(uneven, (-255, 4)), speed_after(uneven, (255, 4))) == pytest.approx((-0.5, 1), abs=0.002)


def test_a_curve_that_stops_short_stays_at_its_last_speed():
    assert speed_after(motors(curve="[[0.2,0],[0.5,0.9]]"), (255, 4)) == pytest.approx(0.9, abs=0.002)


def test_a_supply_above_the_rating_scales_a_curve():
    overdriven = car("robot.supply=9", "robot.motors.*.curve=[[0.5,0.8],[1,1]]")
    assert speed_after(overdriven, (255, 4)) == pytest.approx(1.5, abs=0.002)


def test_the_driver_takes_its_drop_from_the_supply():
    assert speed_after(car("robot.supply=7.4", "robot.motors.*.drop=2"), (255, 4)) == pytest.approx(5.4 / 6, abs=0.002)


def test_a_flat_battery_widens_the_dead_band():
    assert speed_after(car("robot.supply=3", "robot.motors.*.dead_band=0.2"), (100, 4)) == 0


def test_braking_stops_a_robot_ten_times_sooner_than_coasting():
    braked = speed_after(car(), (255, 4), (0, LAG))
    assert speed_after(motors(idle="coast"), (255, 4), (0, 10 * LAG)) == pytest.approx(braked, rel=0.03)


def test_a_one_way_driver_ignores_negative_commands():
    assert speed_after(motors(reversible="false"), (-255, 1)) == 0


def test_a_relay_is_on_or_off():
    relay = motors(driver="relay")
    assert (speed_after(relay, (100, 4)), speed_after(relay, (140, 4))) == pytest.approx((0, 1), abs=0.002)


def test_a_relay_cannot_follow_a_fast_loop():
    relay = car("robot.motors.*.driver=relay", "robot.timing.period=0.005")
    assert speed_after(relay, *[(255, 0.005), (0, 0.005)] * 100) == 0
    assert speed_after(relay, *[(255, 0.03), (0, 0.03)] * 50) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("delay", [0.003, 0.02, 0.031, 0.3])
def test_a_delay_shifts_the_whole_motion_by_just_that_long(delay):
    prompt, late = (drive(by_hand(car(f"robot.timing.delay={d}")), [255, 255], 4)[-1, 0] for d in (0, delay))
    assert prompt - late == pytest.approx(delay * 1.0, abs=2e-4)


def test_a_coarse_step_keeps_the_timing_of_a_fine_one():
    coarse, fine = (drive(by_hand(car(f"world.step={step}")), [128, 128], 3)[:, 0] for step in (0.005, 0.0002))
    assert np.abs(coarse - fine).max() < 0.001
