"""What a game must supply. Each module in `games/` holds one, as `GAME`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from controller.rules.events import Json
from controller.rules.fields import Check, Option

if TYPE_CHECKING:
    from controller.rules.book import Book
    from controller.rules.play import Play

LEFT, RIGHT = 1, -1

#: A code of the texts, and its values.
Words: TypeAlias = tuple[str, Json]

TABLE_OPTIONS = {
    "stakes": Option("counters", ("counters", "chips", "none")),
    "setter": Option("players", ("players", "house")),
    "max_stake": Option(None),
    "rounds_per_turn": Option(None, high=1000),
    "auto_close": Option(False, (False, True)),
}


class Verdict(NamedTuple):
    """What a throw does."""

    result: str
    #: Did the thrower win the round? None if it was neither won nor lost.
    won: bool | None = None
    #: The situation that the next throw meets, if the round goes on.
    then: Hashable | None = None


@dataclass(frozen=True)
class Command:
    """One command's fields, when it is legal, and what it does."""

    act: Callable[[Play, Json], None]
    needs: Mapping[str, Check] = field(default_factory=dict)
    takes: Mapping[str, Check] = field(default_factory=dict)
    #: Each refuses the command if it is not legal now, whatever its fields.
    guards: tuple[Callable[[Play], None], ...] = ()
    #: What the fields may be now, or None if no values would do.
    limits: Callable[[Play], Json | None] = lambda play: {}


class Game(ABC):
    """A game judges throws and says what follows a round. The table does the betting."""

    name: str
    #: The way that the dice pass and offers are served.
    direction = LEFT
    options: Mapping[str, Option] = TABLE_OPTIONS
    commands: Mapping[str, Command] = {}
    #: Templates for its refusals, its calls, and `did_COMMAND` for each of its commands.
    texts: Mapping[str, str] = {}

    @abstractmethod
    def dice(self, rules: Json) -> int: ...

    @property
    def usual_rules(self) -> Json:
        return {rule: option.default for rule, option in self.options.items()}

    @property
    def usual_dice(self) -> int:
        return self.dice(self.usual_rules)

    @abstractmethod
    def situation(self, book: Book) -> Hashable | None:
        """All that `judge` needs to know, or None while no throw can be judged."""

    @abstractmethod
    def judge(self, situation: Any, faces: tuple[int, ...]) -> Verdict: ...

    @abstractmethod
    def cry(self, throw: Json) -> Words:
        """The words for a throw that ended a round."""

    def call(self, book: Book) -> Words | None:
        """The words for a round in progress."""
        return None

    def go_on(self, play: Play, verdict: Verdict) -> None:
        """Remember a throw that did not end the round."""
        return

    def settle(self, play: Play, won: bool) -> None:
        """Pay the game's own bets. The table then pays the stake and the covers."""
        return

    def keeps_dice(self, play: Play, faces: list[int], won: bool) -> bool:
        """Called when the round is paid and `memory` is clear, with any winnings in the middle."""
        return won

    def stake_rides(self, book: Book) -> bool:
        """Is the stake left in the middle from the last round?"""
        return False

    def check_close(self, play: Play) -> None:
        """Refuse if bets cannot close."""
        return

    def check_stake(self, play: Play) -> None:
        """Refuse if the thrower may not stake."""
        return

    def check_cover(self, play: Play) -> None:
        """Refuse if no offer may be made."""
        return

    def bets_changed(self, play: Play) -> None:
        """Called after a stake or an offer."""
        return

    def calls_to_repeat(self, book: Book) -> Json:
        """What `again` repeats before the bets: each command, with its fields."""
        return {}

    def bank(self, book: Book) -> int:
        """The number on the display."""
        if book.with_counters:
            return sum(book.middle.values())
        return int(book.guests[book.thrower]["wins"] if book.thrower else book.tally["wins"])

    def view(self, book: Book) -> Json:
        """The game's own fields of the state."""
        return {}

    def odds_paid(self, book: Book, won: bool) -> Words | None:
        """With real chips: the words for bets that are not paid at even money."""
        return None
