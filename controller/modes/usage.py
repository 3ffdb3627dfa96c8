"""The exhibit's visits and throws, day by day.

A busy year's books take minutes to read. So the counts up to the last sitting, which no undo or
correction can reach, are kept in a file. It is only a cache.
"""

import json
import threading
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date
from pathlib import Path

from controller.books.records import Records
from controller.modes.visit import VISITOR
from controller.rules import events
from controller.rules.events import Json
from controller.rules.steps import Step

FILE = "days.json"
VERSION = 1
COUNTS = ("visits", "throws", "on_screen", "unsure")

Days = defaultdict[str, Counter[str]]

_one_at_a_time = threading.Lock()


def by_day(records: Records, data: Path | None = None) -> list[Json]:
    """Newest first. A visit is a visitor's sitting in which at least one throw counted."""
    with _one_at_a_time:
        first, days = _recall(records, data / FILE) if data else (1, defaultdict(Counter))
        sitting: list[Step] = []
        for step in records.steps(first):
            if step.do == "open":
                _count(sitting, days)
                sitting = [step]
            elif len(sitting) == 1 or _is_visit(sitting):
                sitting.append(step)
        if data and sitting and sitting[0].seq != first:
            _keep(data / FILE, sitting[0], days)
    _count(sitting, days)
    return [
        {"day": day, **{name: days[day][name] for name in COUNTS}}
        for day in sorted(days, reverse=True)
    ]


def _is_visit(sitting: list[Step]) -> bool:
    return (
        len(sitting) > 1
        and sitting[1].source == "mode"
        and sitting[1].command.get("player") == VISITOR
    )


def _count(sitting: list[Step], days: Days) -> None:
    if not _is_visit(sitting):
        return
    first_throw = True
    for step in sitting:
        if step.throw:
            on_screen = step.throw["origin"] == "screen"
            days[_day(step)].update(visits=int(first_throw), throws=1, on_screen=int(on_screen))
            first_throw = False
        elif step.event(events.UNSURE):
            days[_day(step)].update(unsure=1)


def _day(step: Step) -> str:
    return date.fromtimestamp(step.at).isoformat()


def _recall(records: Records, path: Path) -> tuple[int, Days]:
    """The entry to go on from, and the counts before it. After a restore they may not be true."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        kept = json.loads(path.read_bytes())
        step = next(records.steps(int(kept["seq"])), None)
        if step and (kept["version"], kept["seq"], kept["at"]) == (VERSION, step.seq, step.at):
            days = {day: Counter({n: int(c[n]) for n in c}) for day, c in kept["days"].items()}
            return step.seq, defaultdict(Counter, days)
    return 1, defaultdict(Counter)


def _keep(path: Path, opening: Step, days: Days) -> None:
    kept = {"version": VERSION, "seq": opening.seq, "at": opening.at, "days": days}
    with suppress(OSError):
        path.write_text(json.dumps(kept), encoding="ascii")
