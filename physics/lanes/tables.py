"""A table: the whole state of many episodes, with a row for each number and a column for each episode.

A part is a dataclass whose fields are `Lanes`, `Ints`, an `int` that all episodes share, other parts,
or lists of any of these. Its fields lie in consecutive rows. A list takes two: how many rows further
on its items start, and how many there are. A column therefore describes itself, one compiled kernel
serves every robot, and starting an episode is copying a column.
"""

from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from physics.lanes import WIDTH, Ints, Lanes

type Table = NDArray[np.int32]

CACHE_LINE = 64


def item_of(hint: Any) -> Any:
    """What a list holds, or None for anything else."""
    return get_args(hint)[0] if get_origin(hint) is list else None


@cache
def height(hint: Any) -> int:
    """The rows that a field takes, without the items of its lists."""
    if hint in (Lanes, Ints, int):
        return 1
    return 2 if item_of(hint) else sum(height(inner) for _, inner in fields(hint).values())


@cache
def fields(part: type) -> dict[str, tuple[int, Any]]:
    """Each field's first row and its type."""
    placed, row = {}, 0
    for name, hint in get_type_hints(part).items():
        placed[name] = row, hint
        row += height(hint)
    return placed


def pack(part: Any, episodes: int) -> Table:
    """Lay a part out in rows. A field holds a number for each episode, or one for all."""
    kind: type = type(part)
    rows: list[Any] = [None] * height(kind)
    place(part, kind, rows, 0)
    table = np.empty((len(rows), episodes), np.int32)
    for row, values in enumerate(rows):
        table[row] = values
    return table


def place(value: Any, hint: Any, rows: list[Any], row: int) -> None:
    if hint is Lanes:
        rows[row] = np.asarray(value, np.float32).view(np.int32)
    elif hint in (Ints, int):
        rows[row] = value
    elif item := item_of(hint):
        start = len(rows)
        rows += [None] * (len(value) * height(item))
        rows[row], rows[row + 1] = start - row, len(value)
        for index, each in enumerate(value):
            place(each, item, rows, start + index * height(item))
    else:
        for name, (offset, inner) in fields(hint).items():
            place(getattr(value, name), inner, rows, row + offset)


def unpack[T](part: type[T], table: Table) -> T:
    """The part at the top of a table, whose fields are views: writing into one changes the table."""
    unpacked: T = read(part, table, 0)
    return unpacked


def read(hint: Any, table: Table, row: int) -> Any:
    if hint is Lanes:
        return table[row].view(np.float32)
    if hint is Ints:
        return table[row]
    if hint is int:
        return int(table[row].flat[0])
    if item := item_of(hint):
        start = row + read(int, table, row)
        return [read(item, table, start + index * height(item)) for index in range(read(int, table, row + 1))]
    return hint(**{name: read(inner, table, row + offset) for name, (offset, inner) in fields(hint).items()})


def row_of(table: Table, field: Lanes | Ints) -> int:
    """Which row an unpacked field is a view of."""
    return (field.ctypes.data - table.ctypes.data) // table.strides[0]


def in_lanes(columns: Table) -> Table:
    """A table that a kernel can run: these columns, repeated to fill WIDTH, aligned with the cache."""
    size = len(columns) * WIDTH
    memory = np.empty(size + CACHE_LINE, np.int32)
    start = -memory.ctypes.data % CACHE_LINE // memory.itemsize
    table = memory[start : start + size].reshape(-1, WIDTH)
    table[:] = columns[:, np.arange(WIDTH) % columns.shape[1]]
    return table


def as_constants(genomes: Table) -> Table:
    """A table for `row_in`, from a row for each genome. One genome stays one column, which all lanes share."""
    return in_lanes(genomes.T) if len(genomes) > 1 else genomes.T.copy()
