"""One command's work in progress: the book it changes, and the events that come of it."""

from typing import Any

from controller.rules import events
from controller.rules.book import COVER, HAND, HOUSE, STAKE, Book, holder, owner_of
from controller.rules.events import Json
from controller.rules.game import Game
from controller.rules.refusal import RefusalError


class Play:
    """Guards and limits only read it. A command acts on a copy, so a refusal changes nothing."""

    def __init__(self, book: Book, game: Game, seq: int = 0, origin: str = "hand") -> None:
        self.book = book
        self.game = game
        self.seq = seq
        #: Where a throw's faces came from: camera, hand or screen.
        self.origin = origin
        self.events: list[Json] = []

    def emit(self, kind: str, /, **fields: Any) -> None:
        self.events.append({"type": kind, **fields})

    def move(self, source: str, target: str, amount: int) -> None:
        if amount:
            self.book.move(source, target, amount)
            self.events.append(
                {"type": events.MOVED, "from": source, "to": target, "amount": amount}
            )

    def put_up(self, place: str, owner: str, amount: int) -> None:
        """Make `owner`'s counters in `place` come to `amount`, from their hand or back to it."""
        more = amount - self.book.put_up(place, owner)
        if more > 0:
            self.move(holder(HAND, owner), holder(place, owner), more)
        else:
            self.move(holder(place, owner), holder(HAND, owner), -more)

    def send_back(self) -> None:
        """Return all in the middle to its owners, and forget what was called."""
        for name, amount in sorted(self.book.middle.items()):
            self.move(name, holder(HAND, owner_of(name)), amount)
        self.book.memory = {}

    @property
    def thrower(self) -> str:
        if self.book.thrower is None:
            raise RefusalError("no_thrower")
        return self.book.thrower

    @property
    def thrower_name(self) -> str | None:
        return self.book.name(self.book.thrower)

    @property
    def stake(self) -> int:
        return self.book.put_up(STAKE, self.book.thrower)

    @property
    def dice(self) -> int:
        return self.game.dice(self.book.rules)

    def others(self) -> list[str]:
        """The other seats, in the order that they are served and get the dice."""
        seats = self.book.seats
        if self.book.thrower is None:
            return seats
        at = seats.index(self.book.thrower)
        return (seats[at + 1 :] + seats[:at])[:: self.game.direction]

    def covers(self) -> dict[str, int]:
        """Who has offered how much, in the order served."""
        if not self.book.middle:
            return {}
        offers = ((owner, self.book.put_up(COVER, owner)) for owner in [*self.others(), HOUSE])
        return {owner: amount for owner, amount in offers if amount}

    def bets_made(self) -> bool:
        """Has anything been put up in this round?"""
        return len(self.book.middle) > self.game.stake_rides(self.book)

    def find(self, name: str) -> str | None:
        """A guest's number. Letter case does not tell two guests apart."""
        guests, wanted = self.book.guests, name.casefold()
        for group in (self.book.seats, guests):
            for guest in group:
                if guests[guest]["name"].casefold() == wanted:
                    return guest
        return None

    def party(self, name: str | None) -> str:
        """A guest, seated or away, or for None the house."""
        guest = HOUSE if name is None else self.find(name)
        if guest is None:
            raise RefusalError("unknown_player", player=name)
        return guest

    def seated(self, name: str) -> str:
        guest = self.party(name)
        if guest not in self.book.seats:
            raise RefusalError("not_seated", player=self.book.name(guest))
        return guest

    def by_name(self, amounts: dict[str, int]) -> list[Json]:
        return [{"player": self.book.name(who), "amount": n} for who, n in amounts.items()]


def bets_open(play: Play) -> None:
    if play.book.closed:
        raise RefusalError("bets_closed")


def between_rounds(play: Play) -> None:
    if play.book.closed:
        raise RefusalError("mid_round")


def takes_bets(play: Play) -> None:
    if not play.book.with_counters:
        raise RefusalError("no_bets_taken")


def has_thrower(play: Play) -> None:
    if play.book.thrower is None:
        raise RefusalError("no_thrower")


def can_play(play: Play) -> None:
    """Without counters, a table needs no seats."""
    if play.book.with_counters:
        has_thrower(play)


def has_stake(play: Play) -> None:
    if not play.stake:
        raise RefusalError("no_stake", player=play.thrower_name)


def check_stake(play: Play, guest: str, amount: int, holds: int) -> None:
    """Refuse a new stake or odds bet that is over the house limit or the player's means."""
    limit = play.book.rules["max_stake"]
    if limit is not None and limit < amount and limit <= holds:
        raise RefusalError("over_max_stake", most=limit)
    if amount > holds:
        raise RefusalError("stake_too_high", player=play.book.name(guest), most=holds)


#: The guards of every command that puts counters up before the close.
BETTING = (takes_bets, bets_open, has_thrower)
