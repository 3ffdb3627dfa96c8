"""Fills nested dataclasses from parsed TOML, naming each mistake and the nearest valid choice.

A field's type says what it takes: `Literal` gives choices, `metadata["range"]` gives limits, a
dataclass is a sub-table, and `__post_init__` raises ValueError for a clash between fields.
"""

import dataclasses
import difflib
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")

LONGEST_TEXT = 2000
LONGEST_LIST = 100
LONGEST_QUOTE = 60
NO_LIMITS = (-math.inf, math.inf)


class SchemaError(ValueError):
    """Holds every mistake found, so that one run names them all."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__("\n".join(mistakes))
        self.mistakes = mistakes


def build(root: type[T], document: Mapping[str, Any]) -> T:
    """Make `root` from a TOML document. Letter case in keys and choices does not matter."""
    built: T = _table(root, document, "", [name for name, _ in leaves(root)])
    return built


def leaves(table: Any, prefix: str = "") -> Iterator[tuple[str, dataclasses.Field[Any]]]:
    """Every setting's dotted name and its field."""
    kinds = get_type_hints(table)
    for field in dataclasses.fields(table):
        if dataclasses.is_dataclass(kinds[field.name]):
            yield from leaves(kinds[field.name], f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, field


def _table(table: Any, given: Mapping[str, Any], prefix: str, known: list[str]) -> Any:
    kinds = get_type_hints(table)
    fields = {field.name: field for field in dataclasses.fields(table)}
    values: dict[str, Any] = {}
    mistakes: list[str] = []
    for key, value in given.items():
        field = fields.get(key.lower())
        try:
            if field is None:
                raise SchemaError(_unknown(key, prefix, fields, known))
            name, kind = prefix + field.name, kinds[field.name]
            if field.name in values:
                raise SchemaError(f"{name} is given twice. Keep one.")
            if not dataclasses.is_dataclass(kind):
                limits = field.metadata.get("range", NO_LIMITS)
                values[field.name] = _value(kind, value, name, limits)
            elif isinstance(value, dict):
                values[field.name] = _table(kind, value, f"{name}.", known)
            else:
                first = dataclasses.fields(kind)[0].name
                raise SchemaError(
                    f"{name} is a table. Write [{name}] on a line of its own, "
                    f"and under it settings such as {first}."
                )
        except SchemaError as error:
            mistakes += error.mistakes
    if mistakes:
        raise SchemaError(*mistakes)
    try:
        return table(**values)
    except ValueError as clash:
        raise SchemaError(f"In [{prefix[:-1]}], {clash}" if prefix else str(clash)) from clash


def _unknown(key: str, prefix: str, siblings: Iterable[str], known: list[str]) -> str:
    # A line under the wrong heading is as common as a slip of the finger.
    word = key.lower().replace("-", "_")
    elsewhere = [name for name in known if name.rpartition(".")[2] == word]
    if word in siblings or not elsewhere:
        nearest = prefix + _nearest(word, siblings)
    else:
        nearest = _nearest(prefix + word, elsewhere)
    hint = "" if "." in nearest or not prefix else ", which goes above the first [table]"
    return f"{prefix}{key[:LONGEST_QUOTE]} is not a setting. The nearest is {nearest}{hint}."


def _value(kind: Any, value: Any, name: str, limits: tuple[float, float]) -> Any:
    def mistake(wanted: str, nearest: object = None) -> SchemaError:
        advice = "" if nearest is None else f" The nearest valid value is {_spell(nearest)}."
        return SchemaError(f"{name} must be {wanted}, not {_spell(value)}.{advice}")

    origin = get_origin(kind)
    if origin in (Union, UnionType):  # TOML has no null: leaving the key out gives None.
        (present,) = (option for option in get_args(kind) if option is not NoneType)
        return _value(present, value, name, limits)
    if origin is Literal:
        choices = {str(choice).lower(): choice for choice in get_args(kind)}
        word = str(value).strip().lower()
        if word not in choices:
            listed = ", ".join(map(_spell, choices.values()))
            raise mistake(f"one of {listed}", choices[_nearest(word, choices)])
        return choices[word]
    if origin is tuple:
        if not isinstance(value, list) or len(value) > LONGEST_LIST:
            raise mistake(f"a list in [brackets] of at most {LONGEST_LIST} items")
        return tuple(_value(get_args(kind)[0], item, name, limits) for item in value)
    if kind is bool:
        if not isinstance(value, bool):
            raise mistake("true or false", str(value).lower() in ("1", "on", "true", "yes"))
        return value
    if kind is str:
        if not isinstance(value, str):
            raise mistake("text in quotes", None if isinstance(value, dict | list) else str(value))
        if len(value) > LONGEST_TEXT or "\0" in value:
            raise mistake(f"plain text of at most {LONGEST_TEXT} characters")
        return value
    low, high = limits
    is_number = type(value) is int or (type(value) is kind and math.isfinite(value))
    if not (is_number and low <= value <= high and abs(value) < 2**63):
        wanted = "a whole number" if kind is int else "a number"
        span = "" if limits == NO_LIMITS else f" from {low:g} to {high:.10g}"
        raise mistake(wanted + span, _nearest_number(kind, value, low, high))
    return kind(value)


def _nearest_number(kind: type, value: Any, low: float, high: float) -> float | None:
    try:
        number = min(max(float(value), low), high)
    except (OverflowError, TypeError, ValueError):
        return None
    if not math.isfinite(number):
        return None
    return round(number) if kind is int else number


def _nearest(word: str, choices: Iterable[str]) -> str:
    return difflib.get_close_matches(word[:LONGEST_QUOTE], list(choices), n=1, cutoff=0)[0]


def _spell(value: object) -> str:
    """A value as TOML spells it, cut short."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."
