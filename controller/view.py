"""The state as JSON: the book, and what explains it."""

import heapq

from controller.rules import chances, commands
from controller.rules.book import HOUSE, Book
from controller.rules.events import Json
from controller.rules.play import Play
from controller.rules.standings import standings, winners
from controller.rules.steps import Step
from controller.texts import describe, message

LISTED_GUESTS = 20
#: Undo stops at these.
BEGINNINGS = ("open", "carry")


def state_of(book: Book, last: Step | None) -> Json:
    """All that follows from the book and from `last`, the step that undo would take back."""
    play = commands.look(book)
    in_sitting = commands.in_sitting(book)
    recent = [_named(book, book.recent[seq]) for seq in sorted(book.recent, key=int, reverse=True)]
    undo = describe(last) if last and last.do not in BEGINNINGS else None
    legal = commands.legal(book)
    if undo:
        legal["undo"] = {}
    if recent and in_sitting and (last is None or last.do != "carry"):
        in_reach = [throw["seq"] for throw in recent if throw["round"] >= book.round - 1]
        legal["correct"] = {"throws": in_reach}
    phase = _phase(book, legal)
    ranked = standings(book, LISTED_GUESTS)
    others = play.others()
    state = {
        "game": book.game,
        "phase": phase,
        "thrower": play.thrower_name,
        "main": None,
        "chance": None,
        "last_throw": recent[0]["faces"] if recent else None,
        "bank": play.game.bank(book) if book.game else 0,
        "at_stake": sum(book.middle.values()),
        "house": book.hand(HOUSE),
        "players": _purses(book, book.seats),
        "sitting": book.sitting,
        "round": book.round,
        "rules": book.rules,
        "dice": play.dice,
        "closed": book.closed,
        "held": book.held,
        "forehand": book.name(others[0]) if book.thrower and others else None,
        "stake": play.stake,
        "covers": play.by_name(play.covers()),
        "banco": None,
        "odds_bets": [],
        "odds": None,
        **_next_throw(play),
        "legal": legal,
        "call": _call(play, phase, last, winners(ranked)),
        "prompt": _prompt(play, phase, legal),
        "recent": recent,
        "last_round": _last_round(play),
        "run": book.run,
        "tally": book.tally,
        "standings": ranked,
        "guests": len(book.guests),
        "waiting": _purses(book, book.waiting),
        "away": _purses(book, _last_to_leave(book)),
        "ended": book.ended,
        "winners": winners(ranked) if book.ended else [],
        "unsure": book.doubt,
        "undo": undo,
    }
    return state | play.game.view(book) if book.game else state


def _named(book: Book, throw: Json) -> Json:
    return {**throw, "thrower": book.name(throw["thrower"])}


def _purses(book: Book, guests: list[str]) -> list[Json]:
    return [{"name": book.name(guest), "counters": book.hand(guest)} for guest in guests]


def _last_to_leave(book: Book) -> list[str]:
    away = book.guests.keys() - book.seats - set(book.waiting)
    return heapq.nlargest(LISTED_GUESTS, away, key=lambda guest: book.guests[guest]["left_at"])


def _phase(book: Book, legal: Json) -> str:
    if not commands.in_sitting(book):
        return "idle"
    if book.doubt is not None:
        return "unsure"
    if book.held:
        return "held"
    if "no_throw" in legal:
        return "throwing"
    return "idle" if book.with_counters and book.thrower is None else "betting"


def _next_throw(play: Play) -> Json:
    situation = play.game.situation(play.book) if commands.in_sitting(play.book) else None
    if situation is None:
        return {"outcomes": {}, "win_chance": None}
    chance = chances.win_chance(play.game, play.dice, situation)
    return {
        "outcomes": chances.outcomes(play.game, play.dice, situation),
        "win_chance": None if chance is None else str(chance),
    }


def _last_round(play: Play) -> Json | None:
    last = play.book.last_round
    if last is None:
        return None
    throw, pay = last["throw"], []
    if play.book.rules["stakes"] == "chips":
        pay.append(message("pay_thrower" if throw["won"] else "pay_covers"))
        if last["odds"]:
            pay.append(message(last["odds"][0], **last["odds"][1]))
    return {
        **_named(play.book, throw),
        "payments": play.by_name(dict(last["payments"])),
        "pay": pay,
    }


def _call(play: Play, phase: str, last: Step | None, ahead: list[str]) -> Json:
    book = play.book
    if book.ended:
        if not ahead:
            return message("call_over")
        return message("call_winner" if len(ahead) == 1 else "call_winners", players=ahead)
    if book.game is None:
        return message("call_idle")
    if phase == "unsure":
        return message("call_unsure")
    if last and last.do == "no_throw":
        return message("call_no_throw")
    words = play.game.call(book)
    ended = book.last_round and book.last_round["throw"]
    just_ended = ended and ended["round"] == book.round - 1
    if not words and ended and just_ended and not book.closed and not play.bets_made():
        words = play.game.cry(ended)
    if words:
        return message(words[0], **words[1])
    if phase in ("idle", "held"):
        return message("call_idle" if phase == "idle" else "call_held")
    if book.rules["stakes"] == "none":
        return message("call_throw" if phase == "throwing" else "call_new_round")
    return message("call_no_more_bets" if phase == "throwing" else "call_place_bets")


def _prompt(play: Play, phase: str, legal: Json) -> Json:
    book = play.book
    do: str | None
    if not commands.in_sitting(book):
        do = "open"
    elif phase == "idle":
        do = "buy_in" if book.seats else "seat"
    elif phase == "unsure":
        do = "confirm" if "confirm" in legal else "no_throw"
    elif phase == "held":
        do = "resume"
    elif phase == "throwing":
        do = None
    elif "close" in legal:
        do = "close"
    elif "main" in legal and play.game.situation(book) is None:
        do = "main"
    elif not play.stake:
        do = "stake"
    else:
        do = "cover" if "cover" in legal else "seat"
    code = "start" if do == "close" and book.rules["stakes"] == "none" else do or "throw"
    values = {"player": play.thrower_name} if do == "stake" else {}
    return {**message(f"prompt_{code}", **values), "do": do}
