"""Paschen: three dice, and the banker wins with eleven or more."""

from collections.abc import Mapping, Sequence

from controller.rules import events, fields
from controller.rules.betting import means, opponent
from controller.rules.book import COVER, STAKE, Book
from controller.rules.events import Json
from controller.rules.fields import Option
from controller.rules.game import RIGHT, TABLE_OPTIONS, Command, Game, Verdict, Words
from controller.rules.play import BETTING, Play, has_stake
from controller.rules.refusal import RefusalError

LEAST_TO_WIN = 11

TEXTS = {
    "bank_locked": "The bank of a winning run stays as it is. Play on, or pass and take it all.",
    "banco_called": "{player} has called Banco, so no other cover is taken.",
    "banco_too_high": "Banco needs {amount} counters and {player} holds {most}. Cover a part.",
    "no_withdrawal": "The banker may withdraw only once, straight after a winning triple.",
    "withdraw_too_high": "Part of the bank must stay. Withdraw at most {most}, or pass.",
    "did_banco": "Banco by {player}",
    "did_withdraw": "{player}'s withdrawal of {amount}",
    "call_banco": "Banco by {player}",
    "call_bank": "The bank is {amount}",
    "call_no_pasch": "No pasch: throw again",
    "call_banker_wins": "{total_Word}: the banker wins",
    "call_triple_wins": "{total_Word}, a triple: the banker wins",
    "call_banker_loses": "{total_Word}: the banker loses",
    "call_maiden_pasch": "Maiden pasch: the banker pays, and keeps the dice",
}


def _is_triple(faces: Sequence[int]) -> bool:
    return len(set(faces)) == 1


def _has_banco(book: Book) -> str | None:
    """Of several callers, the nearest on the banker's right. The others go back at the close."""
    callers: list[str] = book.memory.get("banco", [])
    return callers[0] if callers else None


def _banco(play: Play, command: Json) -> None:
    book, guest = play.book, opponent(play, command["player"])
    if means(play, guest) < play.stake:
        most = means(play, guest)
        raise RefusalError("banco_too_high", player=book.name(guest), amount=play.stake, most=most)
    play.emit(events.BANCO, player=book.name(guest), amount=play.stake, thrower=play.thrower_name)
    callers = {guest, *book.memory.get("banco", [])}
    book.memory["banco"] = [other for other in play.others() if other in callers]
    for other in play.others():
        play.put_up(COVER, other, play.stake if other in callers else 0)


def _banco_limits(play: Play) -> Json | None:
    """Only those whose call would be served."""
    others, holder = play.others(), _has_banco(play.book)
    nearer = others[: others.index(holder)] if holder else others
    names = [play.book.name(guest) for guest in nearer if means(play, guest) >= play.stake]
    return {"players": names, "amount": play.stake} if names else None


def _may_withdraw(play: Play) -> None:
    if "may_withdraw" not in play.book.memory:
        raise RefusalError("no_withdrawal")


def _withdraw(play: Play, command: Json) -> None:
    if command["amount"] >= play.stake:
        raise RefusalError("withdraw_too_high", most=play.stake - 1)
    play.emit(events.WITHDREW, player=play.thrower_name, amount=command["amount"])
    play.put_up(STAKE, play.thrower, play.stake - command["amount"])
    del play.book.memory["may_withdraw"]


class Paschen(Game):
    name = "paschen"
    direction = RIGHT
    options: Mapping[str, Option] = {**TABLE_OPTIONS, "pairs_only": Option(False, (False, True))}
    texts = TEXTS
    commands: Mapping[str, Command] = {
        "banco": Command(
            _banco,
            needs={"player": fields.name},
            guards=(*BETTING, has_stake),
            limits=_banco_limits,
        ),
        "withdraw": Command(
            _withdraw,
            needs={"amount": fields.whole(1)},
            guards=(*BETTING, _may_withdraw),
            limits=lambda play: {"min": 1, "max": min(play.stake - 1, fields.MAX_AMOUNT)},
        ),
    }

    def dice(self, rules: Json) -> int:
        return 3

    def situation(self, book: Book) -> bool:
        return bool(book.rules["pairs_only"])

    def judge(self, situation: bool, faces: tuple[int, ...]) -> Verdict:
        pairs_only = situation
        if pairs_only and len(set(faces)) == len(faces):
            return Verdict(events.UNDECIDED, then=situation)
        if sum(faces) >= LEAST_TO_WIN:
            return Verdict(events.WIN, won=True)
        return Verdict(events.MAIDEN_PASCH if _is_triple(faces) else events.LOSS, won=False)

    def go_on(self, play: Play, verdict: Verdict) -> None:
        play.book.memory["no_pasch"] = True

    def keeps_dice(self, play: Play, faces: list[int], won: bool) -> bool:
        if won and play.stake:
            play.book.memory["winning_run"] = True
            if _is_triple(faces):
                play.book.memory["may_withdraw"] = True
        return won or _is_triple(faces)

    def stake_rides(self, book: Book) -> bool:
        return "winning_run" in book.memory

    def check_stake(self, play: Play) -> None:
        if self.stake_rides(play.book):
            raise RefusalError("bank_locked")

    def check_cover(self, play: Play) -> None:
        if caller := _has_banco(play.book):
            raise RefusalError("banco_called", player=play.book.name(caller))

    def bets_changed(self, play: Play) -> None:
        """A Banco that no longer covers the whole bank lapses."""
        standing = []
        for caller in play.book.memory.pop("banco", []):
            if 0 < play.stake <= play.book.put_up(COVER, caller):
                standing.append(caller)
            else:
                play.put_up(COVER, caller, 0)
        if standing:
            play.book.memory["banco"] = standing

    def bank(self, book: Book) -> int:
        return book.put_up(STAKE, book.thrower) if book.with_counters else super().bank(book)

    def view(self, book: Book) -> Json:
        return {"banco": book.name(_has_banco(book))}

    def call(self, book: Book) -> Words | None:
        if "no_pasch" in book.memory:
            return "call_no_pasch", {}
        if book.closed or not book.middle:
            return None
        if caller := _has_banco(book):
            return "call_banco", {"player": book.name(caller)}
        if len(book.middle) > self.stake_rides(book):
            return "call_bank", {"amount": self.bank(book)}
        return None

    def cry(self, throw: Json) -> Words:
        if _is_triple(throw["faces"]):
            code = "call_triple_wins" if throw["won"] else "call_maiden_pasch"
        else:
            code = "call_banker_wins" if throw["won"] else "call_banker_loses"
        return code, {"total": throw["total"]}


GAME = Paschen()
