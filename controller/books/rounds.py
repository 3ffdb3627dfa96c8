"""The history as a croupier reads it: round by round."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from controller.books.entry import Entry
from controller.books.journal import END, Journal
from controller.books.standing import Amendments
from controller.rules import events
from controller.rules.book import Book
from controller.rules.events import Json
from controller.rules.steps import Step
from controller.texts import describe


@dataclass
class _Round:
    """Both lists are newest first."""

    steps: list[Step]
    undone: list[Step] = field(default_factory=list)

    def holds(self, step: Step) -> bool:
        return (step.sitting, step.round) == (self.steps[0].sitting, self.steps[0].round)

    def event(self, kind: str) -> Json:
        return next(filter(None, (step.event(kind) for step in self.steps)), {})


def _grouped(journal: Journal, amendments: Amendments, before: int) -> Iterator[_Round]:
    current: _Round | None = None
    undone: list[Step] = []
    for entry in journal.entries_before(before):
        amendments.note(entry)
        if entry.seq in amendments.undone:
            undone.append(entry.step())
        elif step := amendments.standing(entry):
            if current and not current.holds(step):
                its_own = list(takewhile(current.holds, undone))
                current.undone += its_own
                del undone[: len(its_own)]
                yield current
                current = None
            current = current or _Round([])
            current.steps.append(step)
            current.undone += undone
            undone = []
    if current:
        yield current


def rounds(
    journal: Journal, before: int | None, has_photo: Callable[[int], bool]
) -> Iterator[Json]:
    """Newest first, from before an entry that began a round."""
    before = END if before is None else min(before, END)
    amendments, book = Amendments(journal, before), journal.tip().book
    for found in _grouped(journal, amendments, before):
        first, closed = found.steps[-1], found.event(events.CLOSED)
        ended = found.event(events.ROUND_ENDED)
        outcome = {True: "won", False: "lost", None: None}[ended.get("won")]
        called_off = found.event(events.VOIDED).get("bets") is not None
        played = closed or found.event(events.RULES_CHANGED) or found.event(events.OPENED)
        yield {
            "sitting": first.sitting,
            "round": first.round,
            "first_seq": min(step.seq for step in (first, *found.undone)),
            "game": played.get("game") or _game_before(journal, first.seq) or book.game,
            "rules": played.get("rules"),
            "thrower": closed.get("thrower"),
            "stake": closed.get("stake", 0),
            "covers": closed.get("covers", []),
            "odds_bets": [
                untyped(laid)
                for step in reversed(found.steps)
                if (laid := step.event(events.ODDS_LAID))
            ],
            "outcome": "void" if called_off else outcome,
            "steps": [_line(step) for step in reversed(found.steps)],
            "undone": [_line(step) for step in reversed(found.undone)],
            "throws": [
                _throw(step, amendments.corrections[step.seq], book, has_photo)
                for step in reversed(found.steps)
                if step.throw
            ],
            "payments": ended.get("payments", []),
        }


def _game_before(journal: Journal, seq: int) -> str | None:
    """A round with no close is played under the rules of the one before."""
    closes = (entry.event(events.CLOSED) for entry in journal.entries_before(seq))
    return next(filter(None, closes), {}).get("game")


def _line(step: Step) -> Json:
    return {**describe(step), "at": step.at, "source": step.source}


def _throw(
    step: Step, corrections: list[Entry], book: Book, has_photo: Callable[[int], bool]
) -> Json:
    in_reach = step.sitting == book.sitting and step.round >= book.round - 1 and not book.ended
    return {
        **untyped(step.throw or {}),
        "at": step.at,
        "source": step.source,
        "reading": step.reading,
        "photo": step.reading is not None and has_photo(step.reading["seq"]),
        "correctable": in_reach,
        "corrections": [
            {**untyped(e.event(events.CORRECTED)), "seq": e.seq, "at": e.at, "source": e.source}
            for e in reversed(corrections)
        ],
    }


def untyped(event: Json) -> Json:
    return {key: value for key, value in event.items() if key != "type"}
