"""The kinds of value that a command or a house rule may hold, and their limits."""

import difflib
import json
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

from controller.rules.refusal import RefusalError

MAX_AMOUNT = 1_000_000_000
MAX_SEQ = 2**53
MAX_NAME = 40
MAX_REASON = 200
MAX_ID = 200
MAX_DICE = 6

#: Takes a field's name and value; returns the value in its one spelling, or refuses it.
Check: TypeAlias = Callable[[str, Any], Any]

# Controls, halves of a surrogate pair and line breaks; then marks that reorder a line.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def whole(least: int, most: int = MAX_AMOUNT) -> Check:
    def check(field: str, value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            raise RefusalError("bad_number", field=field, least=least, most=most)
        return value

    return check


def one_of(*choices: Any) -> Check:
    def check(field: str, value: Any) -> Any:
        spelt = value.lower() if isinstance(value, str) else value
        # To Python, 1 == 1.0 == True.
        if not any(type(spelt) is type(choice) and spelt == choice for choice in choices):
            raise RefusalError("bad_choice", field=field, choices=[json.dumps(c) for c in choices])
        return spelt

    return check


def text(most: int) -> Check:
    def check(field: str, value: Any) -> str:
        if isinstance(value, str) and len(value) <= 4 * most:
            line = unicodedata.normalize("NFC", value).strip()
            if len(line) <= most and _is_readable(line):
                return " ".join(line.split())
        raise RefusalError("bad_text", field=field, most=most)

    return check


def _is_readable(line: str) -> bool:
    if line.isprintable():
        return bool(line)
    # Joiners are needed by Persian and by emoji, but are no name by themselves.
    kinds = {unicodedata.category(letter) for letter in line}
    reorders = any(unicodedata.bidirectional(letter) in _REORDERING for letter in line)
    return not reorders and not kinds & _UNPRINTABLE and bool(kinds - {"Cf", "Zs"})


def or_null(check: Check) -> Check:
    return lambda field, value: None if value is None else check(field, value)


def faces(field: str, value: Any) -> list[int]:
    if (
        isinstance(value, list | tuple)
        and 1 <= len(value) <= MAX_DICE
        and all(type(face) is int and 1 <= face <= 6 for face in value)
    ):
        return sorted(value)
    raise RefusalError("bad_faces", field=field, most=MAX_DICE)


def rules(field: str, value: Any) -> dict[str, Any]:
    """Only the shape: which rules there are depends on the game."""
    if not isinstance(value, dict):
        raise RefusalError("bad_rules", field=field)
    return dict(value)


def identity(field: str, value: Any) -> Any:
    """An id is never shown, so it is kept exactly as it was sent."""
    if type(value) is int and abs(value) < 2**64:
        return value
    if isinstance(value, str) and 1 <= len(value) <= MAX_ID:
        return value
    raise RefusalError("bad_text", field=field, most=MAX_ID)


name = text(MAX_NAME)
party = or_null(name)
flag = one_of(True, False)


@dataclass(frozen=True)
class Option:
    """A house rule: one of `choices`, or else a whole number from `low` to `high`."""

    default: Any
    choices: tuple[Any, ...] = ()
    low: int = 1
    high: int = MAX_AMOUNT

    def check(self, rule: str, value: Any) -> Any:
        if value is None and self.default is None:
            return None
        return (one_of(*self.choices) if self.choices else whole(self.low, self.high))(rule, value)


def quoted(value: object) -> str:
    """Someone's mistake, made short and printable enough to show back to them."""
    return "".join(letter if letter.isprintable() else "?" for letter in str(value)[:MAX_NAME])


def nearest(word: str, known: Iterable[str]) -> str:
    return difflib.get_close_matches(word.lower(), list(known), n=1, cutoff=0)[0]
