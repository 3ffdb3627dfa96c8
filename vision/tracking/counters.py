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
from vision.tracking.places import Place, apart
from vision.tracking.tracks import AGREEING, Track

MOST_COUNTERS = 6
OTHER_SHADE = 2.0  # how many times lighter one die of a set may look than another
MISFIT = 1.12  # and how many times larger
PLAIN_MISFIT = 1.3  # so much that it is none of the set, however it came and however it reads
OTHER_TINT = OTHER_HUE / 2  # enough, for a thing whose face is in doubt
MIMICKED = (1, 2, 4, 5)  # by a mark in the middle, marks on the rim, or both
CHIP = 4  # four marks on a chip's rim can make as sure a face as a die's


class Counters:
    def __init__(self) -> None:
        self._known: deque[tuple[Patch, Image]] = deque(maxlen=MOST_COUNTERS)
        self._whole: tuple[Image, Sequence[Place]] | None = None

    def see_all(self, dice: Sequence[Track], image: Image) -> None:
        """Keep this frame, since a counter may lie in it that the reader has yet to find."""
        self._whole = image, [die.place for die in dice]

    def notice(self, track: Track, set_down: bool, old: Sequence[Track], image: Image) -> None:
        """What is unlike the old dice is a counter. It takes less if it was set down by hand."""
        if track.die.face not in MIMICKED:
            return
        colour = _colour(track, image)
        well_read = len(track.votes) >= AGREEING
        suspect = set_down and well_read and track.die.doubt is not None
        hue = OTHER_TINT if suspect else OTHER_HUE
        most = MISFIT if suspect or (set_down and track.die.face == CHIP) else PLAIN_MISFIT
        other_colour = set_down and all(_differ(colour, _colour(die, image), hue) for die in old)
        same_size = any(1 / most < track.size / die.size < most for die in old)
        if other_colour or (well_read and not same_size):
            track.is_counter = True
            self._known.append((track.patch, colour))

    def recognise(self, track: Track, image: Image) -> None:
        """Mark a newcomer that is a counter, or that lay just so beside the old dice."""
        colours = [colour for patch, colour in self._known if patch.lies_at(track, image)]
        if self._whole and track.patch.lies_at(track, self._whole[0]):
            then, dice = self._whole
            track.lay_beside = all(apart(track, die) > 1 for die in dice)
            colour = _colour(track, then)
            if all(_differ(colour, _colour(die, then)) for die in dice):
                colours.append(colour)
        # A patch has no colour, and an ace may land where a counter like it once lay.
        track.is_counter = any(not _differ(colour, _colour(track, image)) for colour in colours)


def _colour(die: Place, image: Image) -> Image:
    side = max(round(0.9 * die.size), 1)
    pixels = cv2.getRectSubPix(image, (side, side), (die.x, die.y)).reshape(-1, 3)
    colour: Image = np.median(pixels, axis=0) + DIM
    return colour


def _differ(one: Image, other: Image, hue: float = OTHER_HUE) -> bool:
    dim, bright = sorted(float(np.linalg.norm(colour)) for colour in (one, other))
    off_hue = float(np.linalg.norm(np.cross(one, other))) / (dim * bright)
    return off_hue > hue or bright > OTHER_SHADE * dim
