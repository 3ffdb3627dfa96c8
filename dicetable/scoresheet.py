"""Writes each scored throw as a line of text, of JSON or of CSV."""

import csv
import json
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TextIO

from controller.modes.texts import why
from controller.reply import Update
from controller.rules import events
from controller.rules.events import Json
from vision.tracking.sighting import Sighting

COLUMNS = (
    *("frame", "time_s", "status", "faces", "total", "result"),
    *("main", "chance", "wins", "losses", "reason"),
)
# How far the camera's thread may run ahead of the table's.
MOST_AHEAD = 8


class ScoreSheet:
    """Pairs what the camera saw with what the table made of it.

    `later` is handed the writing of each line, which must not hold up the table's thread.
    """

    def __init__(
        self, as_json: bool, table: TextIO | None, later: Callable[[Callable[[], None]], None]
    ) -> None:
        self._as_json = as_json
        self._file = table
        self._later = later
        self._seen: deque[Sighting] = deque(maxlen=MOST_AHEAD)
        self._add_row(COLUMNS)

    def see(self, sighting: Sighting) -> None:
        """Call just before the table is told of the sighting."""
        if sighting.kind == "throw":
            self._seen.append(sighting)

    def hear(self, update: Update) -> None:
        for event in update.events:
            counted = event["type"] == events.THROWN and event["origin"] == "camera"
            if (counted or event["type"] == events.UNSURE) and (seen := self._behind(event)):
                thrown = event if counted else None
                self._later(partial(self._write, seen.as_json(), thrown, update.state))

    def _behind(self, event: Json) -> Sighting | None:
        """The sighting that led to an event. Any before it were dropped by the table."""
        while self._seen:
            seen = self._seen.popleft()
            if (seen.faces, seen.reason_code) == (event["faces"], event.get("reason_code")):
                return seen
        return None

    def _write(self, seen: Json, thrown: Json | None, state: Json) -> None:
        line = {**seen, "result": thrown["result"] if thrown else None, "state": state}
        cells = {**line, **state["tally"], "faces": " ".join(map(str, seen["faces"]))}
        if thrown:
            main, chance = thrown["main"], thrown["chance"] or state["chance"]
            cells |= {"total": thrown["total"], "main": main, "chance": chance}
        self._add_row(tuple(cells.get(column) for column in COLUMNS))
        if self._as_json:
            print(json.dumps(line), flush=True)
            return
        words = why(thrown)["text"] if thrown else f"Unsure, so not scored. {seen['reason']}"
        faces = "-".join(map(str, seen["faces"]))
        print(f"{seen['time_s']:7.1f} s  {faces}  {words}", flush=True)

    def _add_row(self, cells: tuple[object, ...]) -> None:
        if self._file:
            csv.writer(self._file).writerow(cells)
            self._file.flush()


def tally(state: Json) -> str:
    counts = state["tally"]
    if state["game"] == "free":
        return f"Throws scored: {counts['throws']}."
    return f"Throws scored: {counts['throws']}. Wins: {counts['wins']}. Losses: {counts['losses']}."
