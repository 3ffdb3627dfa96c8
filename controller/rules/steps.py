"""A step: one command that stands, with all that came of it."""

from dataclasses import dataclass

from controller.rules import events
from controller.rules.events import Json


@dataclass(frozen=True)
class Step:
    """`command` is what gives the same effect again: a confirmed throw is a `throw`."""

    #: The entry in which it was first made. A correction applies it again under the same number.
    seq: int
    at: float
    sitting: int
    round: int
    source: str
    command: Json
    events: list[Json]
    #: What the camera made of the dice, if this step came of a reading or settled one.
    reading: Json | None = None

    @property
    def do(self) -> str:
        return str(self.command["do"])

    def event(self, kind: str) -> Json | None:
        return find(self.events, kind)

    @property
    def throw(self) -> Json | None:
        return self.event(events.THROWN)


def find(happened: list[Json], kind: str) -> Json | None:
    """The first event of a type."""
    for event in happened:
        if event["type"] == kind:
            return event
    return None
