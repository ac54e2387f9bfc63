"""What every schema is made of: numbers with units and limits, some of which vary between robots."""

import re
import unicodedata
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, Self

import numpy as np
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    WrapValidator,
    model_serializer,
    model_validator,
)

MOST_PARTS = 256


class FieldError(ValueError):
    """A fault that involves several fields, blamed on the one that is best to change."""

    def __init__(self, path: str, message: str) -> None:
        super().__init__(message)
        self.path = path


@dataclass(frozen=True)
class Limits:
    unit: str
    low: float
    high: float
    is_noise: bool = False

    def check(self, value: float, subject: str = "is") -> None:
        if not self.low <= value <= self.high:
            shown = f"{value:g}" if is_number(value) else "huge"
            raise ValueError(f"{subject} {shown}, but must be from {self.low:g} to {self.high:g} {self.unit}".strip())

    def validate(self, given: Any, convert: Callable[[Any], Any]) -> Any:
        if any(isinstance(each, bool) for each in (given if isinstance(given, list) else [given])):
            raise ValueError("must be a number")
        value = convert(given)
        if isinstance(value, Varied):
            self.check(value.value)
            for extreme in value.extremes:
                self.check(extreme, "can reach")
        elif value is not None:
            for each in np.ravel(np.array(value, object)):
                self.check(each)
        return value


def number(default: Any, unit: str, low: float, high: float, meaning: str, *, is_noise: bool = False) -> Any:
    """Declare a numeric field. A default of `...` makes it required."""
    field: Any = Field(default, description=meaning)
    limits = Limits(unit, low, high, is_noise)
    field.metadata += [limits, WrapValidator(limits.validate)]
    return field


def setting(default: Any, meaning: str, **rules: Any) -> Any:
    """Declare any other field."""
    return Field(default, description=meaning, **rules)


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and bool(abs(value) < 1e300)


def percentage(value: object) -> float | None:
    """The share that text such as "15%" or "±15 %" stands for."""
    found = re.fullmatch(r"\s*±?\s*(\d{1,4}(?:\.\d+)?)\s*%\s*", value) if isinstance(value, str) else None
    return float(found[1]) / 100 if found else None


def read_interval(value: Any) -> tuple[float, float]:
    if not (isinstance(value, list | tuple) and len(value) == 2 and all(map(is_number, value))):
        raise ValueError("must be two numbers, as in [0.8, 1.2]")
    if value[0] > value[1]:
        raise ValueError("must give the lower number first")
    return float(value[0]), float(value[1])


def read_range(value: Any) -> tuple[float, float] | str | None:
    if is_number(value) or (isinstance(value, str) and percentage(value) is None):
        raise ValueError('must be two numbers, as in [0.8, 1.2], or a percentage, as in "15%"')
    return value if value is None or isinstance(value, str) else read_interval(value)


def read_each(value: Any) -> float | str | None:
    if value is None or (isinstance(value, str) and percentage(value) is not None):
        return value
    if not is_number(value) or value < 0:
        raise ValueError('must be a positive number or a percentage, as in "5%"')
    return float(value) or None


def read_name(value: str) -> str:
    if not value.strip() or len(value) > 80 or re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", value):
        raise ValueError("must be one line of 1 to 80 characters, without tabs or control codes")
    return unicodedata.normalize("NFC", value.strip())


def check_names(field: str, names: list[str]) -> None:
    for index, name in enumerate(names):
        if name in names[:index]:
            raise FieldError(f"{field}.{index}.name", f'is "{name}" like an earlier one; give each its own name')


def check_keys(model: type[BaseModel], given: Any) -> Any:
    for key in given if isinstance(given, dict) else ():
        if key not in model.model_fields:
            raise FieldError(key, f"is not a known field; {suggest(key, model.model_fields)}")
    return given


def suggest(word: str, choices: Iterable[str]) -> str:
    close = get_close_matches(word.strip().lower(), list(choices), n=1)
    return f"did you mean {close[0]}?" if close else f"use one of: {', '.join(choices)}"


type Interval = Annotated[tuple[float, float], PlainValidator(read_interval), PlainSerializer(list)]
type Name = Annotated[str, AfterValidator(read_name)]


class Spec(BaseModel):
    """A table of a file. Unknown keys and numbers beyond their limits are refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, validate_default=True, defer_build=True)

    def __iter__(self) -> Generator[tuple[str, Any]]:
        """Its fields, without whatever its cached properties have worked out from them."""
        yield from ((name, getattr(self, name)) for name in type(self).model_fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and dict(self) == dict(other)

    @classmethod
    def limits(cls, name: str) -> Limits | None:
        return next((note for note in cls.model_fields[name].metadata if isinstance(note, Limits)), None)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        return check_keys(cls, given)


class Varied(BaseModel):
    """A physical number: `0.15`, or `{ value = 0.15, range = [0.12, 0.18], each = "5%" }`."""

    model_config = Spec.model_config

    value: float = Field(strict=True)
    range: Annotated[tuple[float, float] | str | None, PlainValidator(read_range)] = None
    each: Annotated[float | str | None, PlainValidator(read_each)] = None

    @property
    def bounds(self) -> tuple[float, float]:
        """What is drawn once an episode, for all parts of one kind."""
        if isinstance(self.range, tuple):
            return self.range
        reach = abs(self.value) * (percentage(self.range) or 0)
        return self.value - reach, self.value + reach

    def with_each(self, shared: Any, luck: Any) -> Any:
        """One part's number, given the shared draw and that part's luck, from -1 to 1."""
        share = percentage(self.each)
        reach = (self.each or 0) if share is None else share * shared
        return shared + reach * luck

    @property
    def extremes(self) -> tuple[float, float]:
        corners = [self.with_each(bound, luck) for bound in self.bounds for luck in (-1, 1)]
        return min(corners), max(corners)

    @model_validator(mode="before")
    @classmethod
    def _from_plain_number(cls, given: Any) -> Any:
        if not (is_number(given) or isinstance(given, dict | Varied)):
            raise ValueError("must be a number, without quotes or a unit, or { value = …, range = […, …] }")
        return {"value": given} if is_number(given) else check_keys(cls, given)

    @model_validator(mode="after")
    def _nominal_inside(self) -> Self:
        low, high = self.bounds
        if not low <= self.value <= high:
            raise ValueError(f"has the value {self.value:g} outside its range; widen the range to include it")
        return self

    @model_serializer
    def _as_written(self) -> Any:
        written = {name: list(given) if isinstance(given, tuple) else given for name, given in self if given}
        return {"value": self.value} | written if self.range or self.each else self.value
