"""What passes between the camera and the table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple


class CameraView(NamedTuple):
    """What the table wants of the camera."""

    dice: int
    #: Rises whenever the dice lying in the tray become spent.
    epoch: int
    #: Would a throw count now?
    waiting: bool


class Place(NamedTuple):
    """Where a die lies, in pixels of the photo: its centre and the length of its side."""

    x: float
    y: float
    size: float
    face: int | None = None


@dataclass(frozen=True)
class Sighting:
    """Something the camera saw. One that bears an old `epoch` is dropped.

    `landed`: new dice are in the tray, not yet read. `throw`: they were read. `cleared`: the
    landing, or a doubt about the number of dice, went away. `queried`: the dice of the last
    throw now show these faces, whatever the epoch.
    """

    kind: Literal["landed", "throw", "cleared", "queried"]
    epoch: int
    status: str = "sure"
    faces: tuple[int, ...] = ()
    reason_code: str | None = None
    reason: str | None = None
    places: tuple[Place, ...] = ()
    simulated: bool = False
    #: Gives a JPEG of the tray. It runs off the table's thread, and the table itself blanks all
    #: but `places` when only the dice may be kept.
    photo: Callable[[], bytes | None] | None = None
