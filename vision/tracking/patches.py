"""Follows a die by its own pixels, which is exact where two readings differ a little."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.places import Place, apart

EDGE = 20  # pixels to a die's edge in a patch
OWN = 11  # from a patch's middle to its rim
AROUND = 32  # and to the rim of its surroundings
BROAD = 6  # what changes more slowly than this is light and shade
LOOKALIKE = 0.8
IN_PLACE = 0.5  # in edges


class Match(NamedTuple):
    likeness: float  # 1 is the same pattern, whatever the exposure
    contrast: float  # as a multiple of the patch's
    x: float
    y: float


def _cut(image: Image, x: float, y: float, size: float, reach: int) -> Image:
    """A grey square about a point, with a die EDGE pixels across, less its noise and shading."""
    fine, step = 2 * (2 * (reach + BROAD) + 1), size / EDGE / 2
    corner = step * (fine - 1) / 2
    to_frame = np.array([(step, 0, x - corner), (0, step, y - corner)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cut = cv2.warpAffine(image, to_frame, (fine, fine), None, flags, cv2.BORDER_REPLICATE)
    grey = cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY).astype(np.float32)
    small = cv2.resize(grey, (fine // 2, fine // 2), interpolation=cv2.INTER_AREA)
    detail: Image = cv2.GaussianBlur(small, (5, 5), 0.8) - cv2.blur(small, (2 * BROAD + 1,) * 2)
    return detail[BROAD:-BROAD, BROAD:-BROAD]


def _between(scores: Image, best: int) -> float:
    """Where the peak lies, between pixels."""
    if not 0 < best < len(scores) - 1:
        return best
    before, peak, after = scores[best - 1 : best + 2].tolist()
    return float(best + (after - before) / max(2 * (2 * peak - before - after), 1e-6))


@dataclass(frozen=True, eq=False)
class Patch:
    """A die and its surroundings, as they were at one moment."""

    pixels: Image
    x: float
    y: float
    size: float

    @classmethod
    def of(cls, image: Image, die: Place) -> "Patch":
        return cls(_cut(image, die.x, die.y, die.size, AROUND), die.x, die.y, die.size)

    def find(self, image: Image, near: Place, edges: float = 0.7) -> Match:
        """The best match for the die, turned as it was, within this many edges of a place."""
        play = round(edges * EDGE)
        own = self.pixels[AROUND - OWN : AROUND + OWN + 1, AROUND - OWN : AROUND + OWN + 1]
        window = _cut(image, near.x, near.y, self.size, OWN + play)
        scores = cv2.matchTemplate(window, own, cv2.TM_CCOEFF_NORMED)
        _, likeness, _, (column, row) = cv2.minMaxLoc(scores)
        x, y = _between(scores[row], column) - play, _between(scores[:, column], row) - play
        found = window[row : row + len(own), column : column + len(own)]
        contrast = cv2.norm(found) / max(cv2.norm(own), 1e-3)
        return Match(
            likeness, contrast, near.x + x * self.size / EDGE, near.y + y * self.size / EDGE
        )

    def shows_in(self, image: Image, near: Place, edges: float) -> bool:
        """Whether the die lies there in another frame, which may be lit otherwise."""
        match = self.find(image, near, edges)
        return match.likeness >= LOOKALIKE and 0.3 < match.contrast < 3

    def lies_at(self, place: Place, image: Image) -> bool:
        """Whether the thing at that place is this one, lying as it did."""
        return apart(self, place) <= IN_PLACE and self.shows_in(image, self, 0.25)

    def slid_to(self, image: Image, x: float, y: float) -> bool:
        """Whether the die went there over its surroundings, rather than along with them.

        Plain cloth cannot tell, and the answer is then no.
        """
        around = np.ones(self.pixels.shape, np.uint8)
        radius = EDGE * (1 + math.hypot(x - self.x, y - self.y) / self.size)
        cv2.circle(around, (AROUND, AROUND), round(radius), (0,), -1)
        stayed, went = (
            cv2.meanStdDev(_cut(image, *at, self.size, AROUND) - self.pixels, mask=around)[1].item()
            for at in ((self.x, self.y), (x, y))
        )
        return bool(stayed < 0.6 * went - 1)
