"""Where things lie in a frame, measured in the dice's own edges."""

import math
from typing import NamedTuple, Protocol

OTHER_SIZE = 1.45
FARTHEST_FALL = 2.5  # in edges: how far a die goes that falls over
SMALLEST_CUP, LARGEST_CUP = 1.6, 3.5  # the radius of its rim, in edges


class Place(Protocol):
    """Where a die is, in the frame's pixels."""

    @property
    def x(self) -> float: ...

    @property
    def y(self) -> float: ...

    @property
    def size(self) -> float: ...


class Blob(NamedTuple):
    x: float
    y: float
    size: float


def apart(one: Place, other: Place) -> float:
    """The distance between two dice, in edges."""
    return 2 * math.hypot(one.x - other.x, one.y - other.y) / (one.size + other.size)


def alike_in_size(one: Place, other: Place) -> bool:
    return 1 / OTHER_SIZE < one.size / other.size < OTHER_SIZE
