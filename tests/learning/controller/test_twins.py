"""The controller exists twice: in numba for training, and in C for chips. They must agree to the bit."""

import ctypes
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assets import ASSETS
from learning.controller.steps import Controller, Op
from tests.robots import respond

VECTORS = tomllib.loads((Path(__file__).parents[2] / "vectors" / "controller.toml").read_text())
REGISTERS = 24


def controller_of(steps, readings=2, commands=1, outputs=2):
    names = [f"r{k}" for k in range(REGISTERS)]
    return Controller(registers=names, readings=readings, commands=commands, outputs=outputs, steps=steps)


@pytest.fixture(scope="module")
def respond_in_c(tmp_path_factory):
    library = tmp_path_factory.mktemp("c") / "controller.so"
    source = (
        '#include "controller.h"\nvoid run(int16_t *g, int16_t *r, int16_t *i, int16_t *o) { skidpad_run(g, r, i, o); }'
    )
    flags = ["-std=c99", "-O2", "-shared", "-fPIC", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"]
    subprocess.run(
        ["gcc", *flags, f"-I{ASSETS / 'firmware'}", "-xc", "-", "-o", library], input=source.encode(), check=True
    )
    run = ctypes.CDLL(str(library)).run

    def respond(controller, readings):
        registers, commands = np.zeros(REGISTERS, np.int16), np.zeros((len(readings), controller.commands), np.int16)
        for given_row, answer in zip(np.array(readings, np.int16), commands, strict=True):
            run(controller.code, registers.ctypes, given_row.ctypes, answer.ctypes)
        return commands.tolist()

    return respond


@pytest.mark.parametrize("name", VECTORS)
def test_both_give_the_shared_vectors(name, respond_in_c):
    controller, periods = controller_of(VECTORS[name]["steps"]), VECTORS[name]["periods"]
    readings, commands = [period[:2] for period in periods], [period[2:] for period in periods]
    assert respond(controller, readings) == commands
    assert respond_in_c(controller, readings) == commands


def test_atan2_is_within_two_units_all_round():
    y, x = np.random.default_rng(0).integers(-(2**15), 2**15, (2, 3000)) >> np.arange(3000) % 12
    angles = np.ravel(respond(controller_of(VECTORS["atan2"]["steps"]), np.column_stack([y, x])))
    assert np.abs((angles - np.arctan2(y, x) / np.pi * 2**15 + 2**15) % 2**16 - 2**15).max() <= 2


words = st.sampled_from([-(2**15), -1, 0, 1, 2**15 - 1]) | st.integers(-(2**15), 2**15 - 1)


@st.composite
def steps(draw):
    op, count, width = draw(st.sampled_from(Op)).name.lower(), draw(st.integers(1, 4)), draw(st.integers(2, 5))
    width += 20 * (op == "lookup") * draw(st.integers(0, 1))
    step = {"op": op, "count": count, "width": width, "stride": draw(st.integers(0, 2))}
    step |= {name: draw(st.integers(0, 12)) for name in ("to", "source", "other")}
    step |= {"shift": draw(st.integers(0, 15 if op == "lookup" else 31))}
    step |= {"clamp": draw(st.none() | st.tuples(words, words).map(sorted))}
    row = st.lists(words, min_size=width, max_size=width)
    if op == "dense":
        step |= {"weights": [draw(row) for _ in range(count)]}
        step |= {"bias": [draw(st.integers(-(2**31), 2**31 - 1)) for _ in range(count)]}
    if op == "lookup":
        step |= {"table": draw(row), "other": draw(words)}
    return step


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(steps(), min_size=1, max_size=6), st.integers(0, 1000))
def test_any_program_gives_the_same_registers(respond_in_c, program, seed):
    controller, random = controller_of(program, readings=12, commands=REGISTERS, outputs=0), np.random.default_rng(seed)
    readings = np.vstack([random.integers(-(2**15), 2**15, (4, 12)), random.choice([-(2**15), 0, 2**15 - 1], (4, 12))])
    assert respond(controller, readings) == respond_in_c(controller, readings)
