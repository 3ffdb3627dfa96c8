"""What the tracker reports."""

from dataclasses import dataclass
from typing import Literal

from vision.reading import REASONS as READER_REASONS
from vision.reading import Die, Reading
from vision.sources.base import Frame

REASONS = {
    "too_many": "There are too many dice in the tray. Take the others out.",
    "too_few": "Too few dice were thrown. Throw the rest, or all of them again.",
    "early": "These dice were thrown before the table was ready. Check that they count.",
    "in_hand": "The dice seem to lie on a hand or some other thing. Check that they were thrown.",
    "maybe_old": "These may be the dice of the last throw. Check that they were thrown.",
    "brief": "The dice lay too briefly to be sure of them. Check the picture.",
    "unread": "Something was thrown, but the camera cannot make out any dice. Check the tray.",
    **READER_REASONS,
}


@dataclass(frozen=True, eq=False)
class Sighting:
    """`landed`: new dice lie in view, though not yet as a throw. `throw`: a call, sure or unsure.

    `cleared`: what had landed has gone without making a throw. A call of too many or too few
    dice is followed by another if the right number then come to rest.

    `queried`: the dice of the last sure call now show these faces, though nobody turned them.
    It is unsure, since either reading may be the wrong one.
    """

    kind: Literal["landed", "throw", "cleared", "queried"]
    frame: Frame
    dice: tuple[Die, ...] = ()
    reason_code: str | None = None  # a key of REASONS

    @property
    def status(self) -> Literal["sure", "unsure"]:
        return "unsure" if self.reason_code else "sure"

    @property
    def faces(self) -> list[int]:
        return sorted(die.face for die in self.dice)

    @property
    def reason(self) -> str | None:
        return REASONS[self.reason_code] if self.reason_code else None

    @property
    def reading(self) -> Reading:
        return Reading(self.dice)

    def as_json(self) -> dict[str, object]:
        """A line of `dicetable watch --json`."""
        return {
            "frame": self.frame.index,
            "time_s": round(self.frame.time_s, 3),
            "status": self.status,
            "faces": self.faces,
            "reason": self.reason,
            "reason_code": self.reason_code,
        }
