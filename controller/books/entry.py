"""One entry of the journal, and the row that holds it."""

import json
import zlib
from dataclasses import dataclass
from typing import NamedTuple

from controller.rules import events
from controller.rules.book import Book
from controller.rules.events import Json
from controller.rules.steps import Step, find

#: Entries that change what stands, and entries that only say what befell the books.
AMENDMENTS = ("undo", "correct")
NOTES = ("restored", "recovered")

encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def checksum(*values: object) -> int:
    return zlib.crc32("|".join(map(str, values)).encode())


class Row(NamedTuple):
    seq: int
    kind: str
    id: str
    head: int
    body: str
    #: The checksum of the row before, so that none can go missing unnoticed.
    previous: int
    checksum: int

    def is_whole(self) -> bool:
        return self.checksum == checksum(*self[:-1])


@dataclass(frozen=True)
class Entry:
    seq: int
    at: float
    sitting: int
    round: int
    source: str
    #: As it was given, less its `id` and `seq`.
    command: Json
    events: list[Json]
    #: The entry that an undo would take back after this one.
    head: int
    id: str | int | None = None
    reading: Json | None = None

    @property
    def do(self) -> str:
        return str(self.command["do"])

    def event(self, kind: str) -> Json:
        return find(self.events, kind) or {}

    def step(self) -> Step:
        command = self.command
        if self.do in ("confirm", "count"):
            thrown = self.event(events.THROWN)
            command = {"do": "throw", "faces": thrown["faces"]} if thrown else doubt(self.reading)
        when = (self.seq, self.at, self.sitting, self.round)
        return Step(*when, self.source, command, self.events, self.reading)

    def replayed(self) -> list[Step]:
        """The steps that a correction applied again. Each follows a `replayed` event."""
        steps: list[Step] = []
        for event in self.events:
            if event["type"] == events.REPLAYED:
                steps.append(Step(**event["step"], events=[]))
            elif steps:
                steps[-1].events.append(event)
        return steps

    def to_row(self, previous: int) -> Row:
        body = {
            "at": self.at,
            "sitting": self.sitting,
            "round": self.round,
            "source": self.source,
            "command": self.command,
            "events": self.events,
        }
        if self.reading:
            body["reading"] = self.reading
        key = "" if self.id is None else encode(self.id)
        values = (self.seq, self.do, key, self.head, encode(body), previous)
        return Row(*values, checksum(*values))

    @classmethod
    def from_row(cls, row: Row) -> "Entry":
        key = json.loads(row.id) if row.id else None
        return cls(seq=row.seq, head=row.head, id=key, **json.loads(row.body))


def doubt(reading: Json | None) -> Json:
    """The command that puts a reading before the croupier."""
    seen = {key: value for key, value in (reading or {}).items() if key not in ("seq", "status")}
    return {"do": "doubt", **seen}


def replaying(step: Step) -> list[Json]:
    """A step as a correction's entry holds it."""
    label = {key: value for key, value in vars(step).items() if key != "events"}
    return [{"type": events.REPLAYED, "step": label}, *step.events]


class Tip(NamedTuple):
    """Where a journal ends."""

    seq: int
    checksum: int
    book: Book
    #: The step that an undo would take back.
    last: Step | None = None

    @property
    def head(self) -> int:
        return self.last.seq if self.last else 0
