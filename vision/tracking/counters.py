"""Tells a counter from a spare die, when its marks pass for pips.

Only by a frame in which all the old dice are in view, so that it cannot be one of them.
"""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import DIM, OTHER_HUE
from vision.tracking.patches import Patch
from vision.tracking.places import Place
from vision.tracking.tracks import AGREEING, Track

MOST_COUNTERS = 6
OTHER_SHADE = 2.0  # how many times lighter one die of a set may look than another
MISFIT = 1.12  # and how many times larger
MIMICKED = (1, 2, 4)  # by a mark in the middle, or marks on the rim


class Counters:
    def __init__(self) -> None:
        self._known: deque[tuple[Patch, Image]] = deque(maxlen=MOST_COUNTERS)
        self._whole: tuple[Image, Sequence[Place]] | None = None

    def see_all(self, dice: Sequence[Track], image: Image) -> None:
        """Keep this frame, since a counter may lie in it that the reader has yet to find."""
        self._whole = image, [die.place for die in dice]

    def notice(self, set_down: Sequence[Track], old: Sequence[Track], image: Image) -> None:
        """What is set down by hand, and is unlike the old dice, is a counter."""
        for track in set_down:
            if track.die.face in MIMICKED:
                colour = _colour(track, image)
                other_colour = all(_differ(colour, _colour(die, image)) for die in old)
                if other_colour or _is_misfit(track, old):
                    track.is_counter = True
                    self._known.append((track.patch, colour))

    def includes(self, track: Track, image: Image) -> bool:
        colours = [colour for patch, colour in self._known if patch.lies_at(track, image)]
        if self._whole and track.patch.lies_at(track, self._whole[0]):
            then, dice = self._whole
            colour = _colour(track, then)
            if all(_differ(colour, _colour(die, then)) for die in dice):
                colours.append(colour)
        # A patch has no colour, and an ace may land where a counter like it once lay.
        return any(not _differ(colour, _colour(track, image)) for colour in colours)


def _is_misfit(track: Track, dice: Sequence[Track]) -> bool:
    """Whether it is of another size, and no reading has been sure of it."""
    never_sure = len(track.votes) >= AGREEING and all(not v or v.doubt for v in track.votes)
    return never_sure and not any(1 / MISFIT < track.size / die.size < MISFIT for die in dice)


def _colour(die: Place, image: Image) -> Image:
    side = max(round(0.9 * die.size), 1)
    pixels = cv2.getRectSubPix(image, (side, side), (die.x, die.y)).reshape(-1, 3)
    colour: Image = np.median(pixels, axis=0) + DIM
    return colour


def _differ(one: Image, other: Image) -> bool:
    dim, bright = sorted(float(np.linalg.norm(colour)) for colour in (one, other))
    off_hue = float(np.linalg.norm(np.cross(one, other))) / (dim * bright)
    return off_hue > OTHER_HUE or bright > OTHER_SHADE * dim
