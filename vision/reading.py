"""What the reader makes of one picture."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy.typing as npt

# Pictures are 8-bit and in OpenCV's B, G, R order unless a docstring says otherwise.
Image = npt.NDArray[Any]
Point = tuple[float, float]
Status = Literal["sure", "unsure", "empty"]

REASONS = {
    "cocked": "A die is cocked. Throw again.",
    "stacked": "One die lies on another. Throw again.",
    "cut_off": "A die is partly out of the picture. Check it, or throw again.",
    "covered": "Something covers a die, or light glares on it. Clear the tray of all but the dice.",
    "too_dark": "The picture is too dark. Put more light on the tray.",
    "blurred": "The picture is blurred. Steady the camera and check its focus.",
    "slanted": "The dice are seen from too low an angle. Put the camera above the tray.",
    "too_small": "The dice are too small in the picture. Bring the camera closer.",
    "unclear_face": "A face is unclear. Check the dice.",
    "miscounted": "The number of dice is not as given. One may be stacked, or out of the picture.",
}


class Lean(NamedTuple):
    """How a die seems to lean. Directions in the picture are complex numbers."""

    place: complex  # from the picture's middle, in its longer sides
    towards: complex  # as in nets.LEAN
    propped: float  # the chance that it is cocked, by its own look alone


@dataclass(frozen=True)
class Die:
    """One die, by its top face. Lengths and places are in the picture's pixels."""

    x: float
    y: float
    size: float  # the length of an edge
    corners: tuple[Point, ...]
    face: int  # the best guess, when in doubt
    presence: float  # from 0 to 1: how sure it is that this is a die at all
    doubt: str | None = None  # a key of REASONS
    lean: Lean | None = None


@dataclass(frozen=True)
class Reading:
    """Every die in a picture. `doubt` is one about the picture as a whole."""

    dice: tuple[Die, ...] = ()
    doubt: str | None = None

    def expecting(self, dice: int | None) -> "Reading":
        """Only their number can show that one die hides another, or is out of the picture."""
        as_expected = dice is None or len(self.dice) in (0, dice)
        return self if as_expected else replace(self, doubt=self.doubt or "miscounted")

    @property
    def faces(self) -> list[int]:
        return sorted(die.face for die in self.dice)

    @property
    def reason_code(self) -> str | None:
        """The doubt that matters most, in the order of REASONS."""
        doubts = {self.doubt, *(die.doubt for die in self.dice)}
        return next((code for code in REASONS if code in doubts), None)

    @property
    def reason(self) -> str | None:
        return REASONS[self.reason_code] if self.reason_code else None

    @property
    def status(self) -> Status:
        if self.reason_code:
            return "unsure"
        return "sure" if self.dice else "empty"
