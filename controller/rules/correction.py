"""Giving a throw other faces, and deciding which later commands still stand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from controller.rules import commands, events
from controller.rules.book import Book, fold, reverse
from controller.rules.events import Json
from controller.rules.refusal import RefusalError
from controller.rules.standings import winnings
from controller.rules.steps import Step

#: A correction applies at most this many commands again.
MAX_SINCE = 1000

#: For each event that stakes counters or decides their fate: whose, how many, and at what odds.
_TERMS = {
    events.STAKED: ("player", "amount"),
    events.OFFERED: ("player", "amount", "thrower"),
    events.BANCO: ("player", "amount", "thrower"),
    events.WITHDREW: ("player", "amount"),
    events.ODDS_LAID: ("player", "on", "amount", "against", "winnings"),
    events.GAVE_UP: ("player",),
    events.THROWN: ("bets",),
    events.VOIDED: ("bets",),
}


@dataclass(frozen=True)
class Correction:
    book: Book
    #: The throw as it stood.
    wrong: Step
    #: The events that take the book back to just before it.
    rewind: list[Json]
    #: The right throw, then the later steps that were applied again.
    steps: list[Step]
    taken_back: list[Step]
    #: Who is better or worse off for it.
    gains: list[Json]


def _terms(happened: list[Json]) -> list[list[Any]]:
    terms = []
    for event in happened:
        if event["type"] in _TERMS:
            terms.append([event["type"], *(event[key] for key in _TERMS[event["type"]])])
        elif event["type"] == events.CLOSED and event["stake"]:
            terms.append([event["thrower"], event["covers"], event["game"]])
    return terms


def _back_to_throw(book: Book, standing: Iterable[Step], seq: int | None) -> list[Step]:
    """The steps from the newest back to the throw."""
    since: list[Step] = []
    for step in standing if book.recent else ():
        if len(since) > MAX_SINCE:
            raise RefusalError("too_late_to_correct", most=MAX_SINCE)
        too_old = seq is not None and (step.seq < seq or step.round < book.round - 1)
        if too_old or step.do in ("open", "carry"):
            break
        since.append(step)
        if step.throw and seq in (None, step.seq):
            return since
    if seq is None:
        raise RefusalError("nothing_to_correct")
    raise RefusalError("not_correctable", throw=seq)


def _again(book: Book, step: Step) -> tuple[Book, Step]:
    origin = step.throw["origin"] if step.throw else "hand"
    after, happened = commands.apply(book, step.command, step.seq, origin)
    return after, replace(step, round=book.round, events=happened)


def correct(book: Book, standing: Iterable[Step], command: Json) -> Correction:
    """Play on as if the throw had shown other faces. `standing` is newest first."""
    if not commands.in_sitting(book):
        raise RefusalError("no_sitting")
    before = book
    since = _back_to_throw(book, standing, command.get("throw"))
    book, rewind, closes = book.copy(), [], {}
    for step in since:
        closes[step.seq], back = book.closed_at, reverse(step.events)
        book = fold(book, back)
        rewind += back
    wrong = since.pop()
    right = replace(wrong, command={**wrong.command, "faces": command["faces"]})
    book, right = _again(book, right)
    steps, taken_back = [right], []
    for step in reversed(since):
        try:
            after, repeated = _again(book, step)
        except RefusalError:
            taken_back.append(step)
            continue
        # Like a sure throw, an unsure one belongs to the bets that it was thrown for.
        strayed = step.do == "doubt" and after.with_counters and after.closed_at != closes[step.seq]
        if not strayed and _terms(repeated.events) == _terms(step.events):
            book = after
            steps.append(repeated)
        else:
            taken_back.append(step)
    return Correction(book, wrong, rewind, steps, taken_back, _gains(before, book))


def _gains(before: Book, after: Book) -> list[Json]:
    """Guests are matched by name, since one whose seat was taken back has lost their number."""
    was, now = winnings(before), winnings(after)
    changes = ((name, now.get(name, 0) - was.get(name, 0)) for name in now | was)
    return [{"player": name, "amount": amount} for name, amount in changes if amount]
