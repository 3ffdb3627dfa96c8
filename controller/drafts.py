"""From a command to the entry that would record it. Nothing here writes."""

from typing import NamedTuple

from controller.books import standing
from controller.books.entry import Entry, Tip, replaying
from controller.books.journal import Journal
from controller.rules import commands, events
from controller.rules.book import Book, fold, reverse
from controller.rules.correction import Correction, correct
from controller.rules.events import Json
from controller.rules.refusal import RefusalError
from controller.rules.steps import Step
from controller.texts import describe
from controller.view import BEGINNINGS

_UNPUBLISHED = (events.CHANGED, events.REPLAYED, events.CARRIED)


class Order(NamedTuple):
    """A parsed command, less its `id` and `seq`, and where it came from."""

    command: Json
    source: str
    at: float
    id: str | int | None = None
    #: What the camera made of the dice that the command is about.
    reading: Json | None = None


class Draft(NamedTuple):
    entry: Entry
    book: Book
    #: The step that an undo would then take back.
    last: Step | None


def draft(journal: Journal, tip: Tip, order: Order, applied: Json | None = None) -> Draft:
    """`applied` is the command that a `count` comes to. Raises RefusalError."""
    seq, command, reading = tip.seq + 1, applied or order.command, order.reading
    last, head = None, seq
    if command["do"] == "undo":
        book, happened, last = _undo(journal, tip)
        head = last.seq if last else 0
    elif command["do"] == "correct":
        correction = correct(tip.book, standing.newest_first(journal), command)
        book, happened = correction.book, _correction_events(correction)
    else:
        origin = "camera" if reading or command["do"] == "confirm" else "hand"
        book, happened = commands.apply(tip.book, command, seq, origin)
        reading = {"seq": seq, **reading} if reading else _settled(tip.book, command)
    number = book.round if command["do"] == "open" else tip.book.round
    when = (seq, order.at, book.sitting, number)
    entry = Entry(*when, order.source, order.command, happened, head, order.id, reading)
    return Draft(entry, book, last or entry.step())


def _settled(book: Book, command: Json) -> Json | None:
    """The unsure reading that a command confirms or changes."""
    if book.doubt and command["do"] in ("throw", "confirm") and not command.get("on_screen"):
        return {**book.doubt, "status": "unsure"}
    return None


def _undo(journal: Journal, tip: Tip) -> tuple[Book, list[Json], Step | None]:
    if tip.last is None or tip.last.do in BEGINNINGS:
        raise RefusalError("nothing_to_undo")
    before = journal.row_before(tip.last.seq)
    happened = [{"type": events.UNDONE, "undone": describe(tip.last)}, *reverse(tip.last.events)]
    return fold(tip.book.copy(), happened), happened, journal.step(before.head if before else 0)


def _correction_events(correction: Correction) -> list[Json]:
    right, *kept = correction.steps
    again = [event for step in correction.steps for event in replaying(step)]
    corrected = {
        "type": events.CORRECTED,
        "throw": right.seq,
        "was": correction.wrong.command["faces"],
        "faces": right.command["faces"],
        "kept": [describe(step) for step in kept],
        "taken_back": [describe(step) for step in correction.taken_back],
        "gains": correction.gains,
    }
    return [corrected, *correction.rewind, *again]


def published(entry: Entry) -> tuple[Json, ...]:
    """An entry's events as those who watch the table hear them."""
    if entry.do != "correct":
        return tuple(event for event in entry.events if event["type"] not in _UNPUBLISHED)
    # What was applied again has been heard once already.
    heard = [e for e in entry.events if e["type"] in (events.CORRECTED, events.MOVED)]
    right, *kept = entry.replayed()
    if right.throw and not any(step.throw for step in kept):
        heard.append({"type": right.throw["result"], "total": right.throw["total"]})
    return tuple(heard)


def details(entry: Entry) -> Json:
    """What a reply says besides the state."""
    if entry.do == "undo":
        return {"undone": entry.event(events.UNDONE)["undone"]}
    if entry.do == "correct":
        corrected = entry.event(events.CORRECTED)
        return {key: corrected[key] for key in ("kept", "taken_back", "gains")}
    if entry.do == "end":
        return {"statements": entry.event(events.ENDED)["statements"]}
    return {}
