"""Runs a controller's steps in lanes. Its twin for chips is assets/firmware/controller.h."""

import math
from typing import Any

import numpy as np

from learning.controller.steps import Constants, Op, Program
from physics.lanes import Ints, gather, ints, law, row_in
from physics.lanes.maths import clamp

SHORT_TABLE = 20  # Up to here, trying every entry is faster than fetching one for each lane.
ARCTANGENTS = tuple(round(math.atan(2.0**-k) / math.tau * 2**18) for k in range(16))  # 4 to an angle's unit


@law
def dense(registers: list[Ints], at: int, width: int, constants: Constants, row: int) -> Ints:
    total = row_in(constants, row)
    for k in range(width):
        total = total + row_in(constants, row + 1 + k) * registers[at + k]
    return total


@law
def least(registers: list[Ints], at: int, width: int) -> Ints:
    value = registers[at]
    for k in range(1, width):
        value = np.minimum(value, registers[at + k])
    return value


@law
def argmax(registers: list[Ints], at: int, width: int) -> Ints:
    best, index = registers[at], ints(0)
    for k in range(1, width):
        index = np.where(registers[at + k] > best, k, index)
        best = np.maximum(best, registers[at + k])
    return index


@law
def lookup(x: Ints, width: int, shift: int, constants: Constants, row: int) -> Ints:
    x = clamp(x, 0, (width - 1) << shift)
    entry = np.minimum(x >> shift, width - 2)
    beyond = x - (entry << shift)
    before, after = row_in(constants, row), row_in(constants, row + 1)
    if width > SHORT_TABLE:
        before, after = gather(constants, row + entry), gather(constants, row + entry + 1)
    else:
        for k in range(1, width - 1):
            before = np.where(entry == k, row_in(constants, row + k), before)
            after = np.where(entry == k, row_in(constants, row + k + 1), after)
    value: Ints = (before << shift) + (after - before) * beyond
    return value


@law
def atan2(y: Ints, x: Ints) -> Ints:
    """CORDIC: turn the vector onto the x axis by ever smaller angles, with only shifts and sums."""
    behind, nowhere = x < 0, (x == 0) & (y == 0)
    x, y, angle = np.where(behind, -x, x) << 14, np.where(behind, -y, y) << 14, np.where(behind, 2**17, ints(0))
    for k, turn in enumerate(ARCTANGENTS):
        way = np.where(y > 0, ints(1), -1)
        x, y, angle = x + way * (y >> k), y - way * (x >> k), angle + way * turn
    return np.where(nowhere, 0, (angle + 2) >> 2)


@law
def value_of(step: Any, index: int, registers: list[Ints], constants: Constants, row: int) -> Ints:
    """A step's value number `index`, before its shift. Its constants start at `row`."""
    at: int = step.source + index * step.stride
    other: int = step.other + index
    if step.op == Op.DENSE:
        return dense(registers, at, step.width, constants, row + index * (step.width + 1))
    if step.op == Op.COPY:
        return registers[at]
    if step.op == Op.MIN:
        return least(registers, at, step.width)
    if step.op == Op.ARGMAX:
        return argmax(registers, at, step.width)
    if step.op == Op.SELECT:
        return np.where(registers[at] > 0, registers[other], registers[step.to + index])
    if step.op == Op.MULTIPLY:
        return registers[at] * registers[other]
    if step.op == Op.LOOKUP:
        return lookup(registers[at] - step.other, step.width, step.shift, constants, row)
    return atan2(registers[at], registers[other])


@law
def evaluate(program: Program, registers: list[Ints], constants: Constants) -> None:
    row = 0
    for step in program:
        for index in range(step.count):
            value = value_of(step, index, registers, constants, row) >> step.shift
            wraps = step.low > step.high
            registers[step.to + index] = (value << 16) >> 16 if wraps else clamp(value, step.low, step.high)
        if step.op == Op.DENSE:
            row += step.count * (step.width + 1)
        elif step.op == Op.LOOKUP:
            row += step.width
