"""Tells a counter from a spare die, when its marks pass for pips.

Only while all the old dice are in view, so that it cannot be one of them.
"""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import DIM, OTHER_HUE
from vision.tracking.patches import Patch
from vision.tracking.places import Place
from vision.tracking.tracks import Track

MOST_COUNTERS = 6
OTHER_SHADE = 2.0  # how many times lighter one die of a set may look than another
MIMICKED = (1, 2, 4)  # by a mark in the middle, or marks on the rim


class Counters:
    def __init__(self) -> None:
        self._known: deque[tuple[Patch, Image]] = deque(maxlen=MOST_COUNTERS)

    def notice(self, set_down: Sequence[Track], old: Sequence[Track], image: Image) -> None:
        """What is set down by hand, and is not of the old dice's colour, is a counter."""
        for track in set_down:
            if track.die.face in MIMICKED:
                colour = _colour(track, image)
                if all(_differ(colour, _colour(die, image)) for die in old):
                    track.is_counter = True
                    self._known.append((track.patch, colour))

    def lies_at(self, place: Place, image: Image) -> bool:
        """A patch has no colour, and an ace may land where a counter like it once lay."""
        colours = (colour for patch, colour in self._known if patch.lies_at(place, image))
        return any(not _differ(colour, _colour(place, image)) for colour in colours)


def _colour(die: Place, image: Image) -> Image:
    side = max(round(0.9 * die.size), 1)
    pixels = cv2.getRectSubPix(image, (side, side), (die.x, die.y)).reshape(-1, 3)
    colour: Image = np.median(pixels, axis=0) + DIM
    return colour


def _differ(one: Image, other: Image) -> bool:
    dim, bright = sorted(float(np.linalg.norm(colour)) for colour in (one, other))
    off_hue = float(np.linalg.norm(np.cross(one, other))) / (dim * bright)
    return off_hue > OTHER_HUE or bright > OTHER_SHADE * dim
