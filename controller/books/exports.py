"""The books as text: the whole journal, a script, and sheets for a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from controller.books.entry import Entry
from controller.books.journal import FORMAT
from controller.rules import events
from controller.rules.book import CASHIER, HOUSE, Book, fold
from controller.rules.events import Json
from controller.rules.steps import Step

# Without it, Excel reads UTF-8 as the local code page.
_BYTE_ORDER_MARK = "\ufeff"
# In German, among other languages, a spreadsheet begins a new cell at each semicolon.
_BEFORE_A_FORMULA = re.compile('(?:^|(?<=;))(?=[ "]*[-=+@\uff1d\uff0b\uff0d\uff20])')


def _json_line(value: Json) -> str:
    line = json.dumps(value, ensure_ascii=False)
    # An id may hold half of a surrogate pair, or a letter that some programs take for a line's end.
    return (line if line.isprintable() else json.dumps(value)) + "\n"


def journal(entries: Iterable[Entry]) -> Iterator[str]:
    return (_json_line({"format": FORMAT, **vars(entry)}) for entry in entries)


def script(steps: Iterable[Step]) -> Iterator[str]:
    """Every house rule is written out, so that no later default can change the play."""
    for step in steps:
        command = step.command
        if ruled := step.event(events.OPENED) or step.event(events.RULES_CHANGED):
            command = {"do": step.do, "game": ruled["game"], "rules": ruled["rules"]}
            if step.do == "open":
                command["house"] = (step.event(events.BOUGHT_IN) or {"amount": 0})["amount"]
        elif step.do in ("doubt", "clear"):
            if not step.event(events.CLOSED):
                continue
            command = {"do": "close"}
        yield _json_line(command)


def sheet(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """CSV in which text stays text: what looks like a formula gets an apostrophe before it."""
    yield _BYTE_ORDER_MARK + ",".join(heading) + "\r\n"
    line = io.StringIO()
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _as_text(cell: str) -> str:
    return _BEFORE_A_FORMULA.sub("'", cell)


def _time(at: float) -> str:
    try:
        return datetime.fromtimestamp(at).astimezone().isoformat(timespec="seconds")
    except (OverflowError, OSError, ValueError):
        return ""


def _faces(faces: list[int]) -> str:
    return " ".join(map(str, faces))  # With hyphens, a spreadsheet would see a date.


def moves(steps: Iterable[Step]) -> Iterator[str]:
    heading = "seq time sitting round command from from_place to to_place amount reason"
    return sheet(heading.split(), _moves(steps))


def _moves(steps: Iterable[Step]) -> Iterator[list[object]]:
    book = Book()
    for step in steps:
        happened = step.events
        if opened := step.event(events.OPENED):
            at = happened.index(opened)
            yield from _move_rows(step, happened[:at] if book.sitting else [], book, book.round)
            happened = happened[at:]
        book = fold(book, happened)
        yield from _move_rows(step, happened, book, step.round)


def _move_rows(step: Step, happened: list[Json], book: Book, number: int) -> Iterator[list[object]]:
    for event in happened:
        if event["type"] == events.MOVED:
            when = [step.seq, _time(step.at), book.sitting, number, step.do]
            holders = [*_holder(book, event["from"]), *_holder(book, event["to"])]
            yield [*when, *holders, event["amount"], step.command.get("reason")]


def _holder(book: Book, name: str) -> tuple[str | None, str]:
    place, _, owner = name.partition(":")
    return ("" if name == CASHIER else book.name(owner) or f"({HOUSE})"), place


def throws(steps: Iterable[Step]) -> Iterator[str]:
    heading = (
        "seq time sitting round game thrower faces total main chance result "
        "origin source reading read_as reason"
    )
    return sheet(heading.split(), (_throw(step, step.throw) for step in steps if step.throw))


def _throw(step: Step, throw: Json) -> list[object]:
    reading = step.reading or {}
    return [
        *(step.seq, _time(step.at), step.sitting, step.round, throw["game"], throw["thrower"]),
        *(_faces(throw["faces"]), throw["total"], throw["main"], throw["chance"], throw["result"]),
        *(throw["origin"], step.source, reading.get("status"), _faces(reading.get("faces", []))),
        reading.get("reason"),
    ]


def statements(guests: Iterable[Json]) -> Iterator[str]:
    rows = (
        [
            *(guest["rank"], guest["name"], guest["won"], line["seq"], _time(line["at"])),
            *(line["round"], line["kind"], line["amount"], line["balance"], line.get("reason")),
        ]
        for guest in guests
        for line in guest["lines"]
    )
    heading = "rank player won seq time round what amount balance reason"
    return sheet(heading.split(), rows)
