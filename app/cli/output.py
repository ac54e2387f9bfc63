"""Results go to standard output; progress and messages, to standard error."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn


def result(as_json: bool, data: dict[str, Any], text: str) -> None:
    click.echo(json.dumps(data) if as_json else text)


def message(text: str) -> None:
    click.echo(text, err=True)


def columns(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


@contextmanager
def progress(text: str, total: float | None = None) -> Iterator[Callable[..., None]]:
    """A bar, on a terminal only. Call what this gives with `completed` or `description`."""
    console = Console(stderr=True)
    parts = SpinnerColumn(), BarColumn(20), TextColumn("{task.description}", markup=False)
    with Progress(*parts, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(text, total=total)
        yield lambda **changes: bar.update(task, **changes)


def load_kernels() -> None:
    """Called once a command's input has been checked, so that a mistake never waits for the compiler."""
    with progress("Loading the simulator; the first time, it has to be compiled"):
        import_module("learning.episodes.kernels")
