"""The book: all that is true of a sitting, as a fold over its events.

Only four events change it. `moved` moves counters, `changed` sets anything else, `opened` starts a
clean book and `carried` brings one forward. No rule is consulted, so no later change to the rules
can rewrite the past; and the first two can be reversed, which is all that undo needs.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from controller.rules import events
from controller.rules.events import Json

# Counters belong to an owner, a guest's number or the house, and lie with a holder, PLACE:OWNER.
HOUSE = "house"
CASHIER = "cashier"
HAND, STAKE, COVER = "hand", "stake", "cover"

_MONEY = ("hands", "middle", "bought")
# These change one key at a time, so that an entry's size does not depend on theirs.
_KEYED = ("guests", "recent", "memory", "run", "tally")


class BrokenBookError(ValueError):
    """The events do not add up."""


def holder(place: str, owner: str) -> str:
    return f"{place}:{owner}"


def owner_of(name: str) -> str:
    return name.partition(":")[2]


@dataclass
class Book:
    """Every value is plain JSON. Values are replaced and never changed, so copies are shallow."""

    sitting: int = 0
    game: str | None = None
    rules: Json = field(default_factory=dict)
    ended: bool = False
    round: int = 0
    guests: dict[str, Json] = field(default_factory=dict)
    seats: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    thrower: str | None = None
    #: The entry at which this round's bets closed.
    closed_at: int | None = None
    held: bool = False
    doubt: Json | None = None
    #: What the game remembers of this round, such as the main.
    memory: Json = field(default_factory=dict)
    run: dict[str, int] = field(default_factory=lambda: {"wins": 0, "losses": 0, "rounds": 0})
    tally: dict[str, int] = field(default_factory=lambda: {"throws": 0, "wins": 0, "losses": 0})
    recent: dict[str, Json] = field(default_factory=dict)
    last_bets: Json | None = None
    last_round: Json | None = None
    hands: dict[str, int] = field(default_factory=dict)
    middle: dict[str, int] = field(default_factory=dict)
    bought: dict[str, int] = field(default_factory=dict)

    def copy(self) -> "Book":
        twin = Book.__new__(Book)
        twin.__dict__ = self.__dict__.copy()
        for name in _MONEY + _KEYED:
            setattr(twin, name, getattr(self, name).copy())
        return twin

    @property
    def closed(self) -> bool:
        return self.closed_at is not None

    @property
    def with_counters(self) -> bool:
        return self.rules.get("stakes") == "counters"

    def name(self, owner: str | None) -> str | None:
        """A guest's name; None for the house, or for nobody."""
        return None if owner is None or owner == HOUSE else self.guests[owner]["name"]

    def hand(self, owner: str) -> int:
        return self.hands.get(owner, 0)

    def put_up(self, place: str, owner: str | None) -> int:
        return self.middle.get(f"{place}:{owner}", 0)

    def move(self, source: str, target: str, amount: int) -> None:
        if amount <= 0:
            raise BrokenBookError(f"a move of {amount} counters")
        if source == CASHIER:
            _add(self.bought, owner_of(target), amount)
        else:
            self._credit(source, -amount)
        if target == CASHIER:
            _add(self.bought, owner_of(source), -amount)
        else:
            self._credit(target, amount)

    def _credit(self, name: str, amount: int) -> None:
        place, _, owner = name.partition(":")
        if place == HAND:
            _add(self.hands, owner, amount)
        else:
            _add(self.middle, name, amount)

    def change(self, path: str, old: Any, new: Any) -> None:
        name, _, key = path.partition(".")
        values, key = (getattr(self, name), key) if key else (self.__dict__, name)
        if values.get(key) != old:
            raise BrokenBookError(f"{path} was not what the entry says")
        if new is None and name in _KEYED:
            del values[key]
        else:
            values[key] = new


def _add(counters: dict[str, int], key: str, amount: int) -> None:
    total = counters.get(key, 0) + amount
    if total < 0:
        raise BrokenBookError(f"{key} would hold {total} counters")
    if total:
        counters[key] = total
    else:
        del counters[key]


def fold(book: Book, happened: Iterable[Json]) -> Book:
    """Apply events to `book`, in place, and return the book that results."""
    for event in happened:
        match event["type"]:
            case events.MOVED:
                book.move(event["from"], event["to"], event["amount"])
            case events.CHANGED:
                for change in event["changes"]:
                    book.change(*change)
            case events.OPENED:
                book = Book()
            case events.CARRIED:
                book = Book(**event["book"]).copy()
    return book


def changes(before: Book, after: Book) -> list[list[Any]]:
    """All that differs but the counters, as [path, old, new]."""
    found: list[list[Any]] = []
    for name, old in vars(before).items():
        new = getattr(after, name)
        if old is new or name in _MONEY or old == new:
            continue
        if name in _KEYED:
            found += [
                [f"{name}.{key}", old.get(key), new.get(key)]
                for key in old | new
                if old.get(key) != new.get(key)
            ]
        else:
            found.append([name, old, new])
    return found


def reverse(happened: list[Json]) -> list[Json]:
    """The events that take a book back to where it stood before these."""
    back: list[Json] = []
    for event in reversed(happened):
        if event["type"] == events.MOVED:
            back.append({**event, "from": event["to"], "to": event["from"]})
        elif event["type"] == events.CHANGED:
            swapped = [[path, new, old] for path, old, new in event["changes"]]
            back.append({**event, "changes": swapped})
    return back


def gains(happened: Iterable[Json]) -> dict[str, int]:
    """What each owner won from the others. Putting counters up or buying them wins nothing."""
    won: dict[str, int] = {}
    for event in happened:
        if event["type"] == events.MOVED and CASHIER not in (event["from"], event["to"]):
            payer, payee = owner_of(event["from"]), owner_of(event["to"])
            won[payer] = won.get(payer, 0) - event["amount"]
            won[payee] = won.get(payee, 0) + event["amount"]
    return {owner: amount for owner, amount in won.items() if amount}
