"""From a picture to a reading: find the spots, examine each, and keep those that are dice."""

import math
from dataclasses import replace
from pathlib import Path

from vision.reader import nets
from vision.reader.classifier import Look
from vision.reader.doubts import STEEPEST, judge
from vision.reader.evidence import Evidence, apart, colour_at, unlike
from vision.reader.examiner import Examiner
from vision.reader.locator import Locator, Spot
from vision.reader.pyramid import Pyramid
from vision.reading import Image, Reading

# With no size given, the search starts at dice this share of the picture's mean side, or at
# SMALLEST_SEARCH pixels if that is more, and goes up by SEARCH_STEP.
SMALLEST_SHARE = 1 / 36
SMALLEST_SEARCH = 18
SEARCH_STEP = 1.7
KNOWN_SIZE_SHRINK = 1.12  # with one size to find, the locator can do with fewer pixels
MOST_SPOTS = 60

# The weight of evidence that a spot needs, to be so much as a doubt.
OUT_OF_PLACE = 12.0
POSSIBLE = 4.0
# With a plain die's size it needs less, if it is tipped or too little is in view to weigh much.
LEANING, AT_EDGE = 2.0, -2.0
LIKELY_AT_EDGE = 0.85  # presence
FELLOWSHIP = 2.0  # what it gains by having a plain die's size and colour
# Dice thrown together are mostly within the first ratio in size, and seldom beyond the second.
SAME_SIZE, OTHER_SIZE = 1.25, 1.5


class Reader:
    """Not thread-safe: give each thread its own."""

    def __init__(self, models: Path = nets.MODELS) -> None:
        self._locator = Locator(models)
        self._examiner = Examiner(models)

    def read(self, image: Image, die_size: float | None = None) -> Reading:
        """Read an 8-bit B, G, R picture. `die_size` is an edge in pixels, to within a quarter."""
        pyramid = Pyramid(image)
        return judge(pyramid, _sift(self._search(pyramid, die_size)))

    def _search(self, pyramid: Pyramid, die_size: float | None) -> list[Evidence]:
        sizes = [die_size * KNOWN_SIZE_SHRINK] if die_size else _search_sizes(pyramid)
        spots = [spot for size in sizes for spot in self._locator.find(pyramid, size)]
        found: list[Evidence] = []
        tried: list[Spot] = []
        for spot in sorted(spots, key=lambda spot: -spot.score):
            if len(tried) == MOST_SPOTS:
                break
            if any(_same(spot, other) for other in tried):
                continue
            if any(_same(spot, each.look) for each in found):
                continue
            if not _worth_a_look(pyramid, spot, found):
                continue
            tried.append(spot)
            if evidence := self._examiner.examine(pyramid, spot):
                found.append(evidence)
        return found


def _search_sizes(pyramid: Pyramid) -> list[float]:
    sizes = [max(math.sqrt(pyramid.width * pyramid.height) * SMALLEST_SHARE, SMALLEST_SEARCH)]
    while sizes[-1] < min(pyramid.width, pyramid.height) / 2:
        sizes.append(sizes[-1] * SEARCH_STEP)
    return sizes


def _same(one: Spot | Look, other: Spot | Look) -> bool:
    return apart(one, other) < 0.3 and unlike(one, other) < 1.4


def _out_of_place(spot: Spot | Look, found: list[Evidence]) -> bool:
    """Whether it lies on a plain die, as a side face does, or is unlike them all in size."""
    plain = [each.look for each in found if each.plain]
    if any(apart(spot, look) < 0.85 for look in plain):
        return True
    return bool(plain) and all(unlike(spot, look) > OTHER_SIZE for look in plain)


def _side_of(look: Look, die: Look) -> bool:
    """Whether it is no top face, but the side that a die shows to a camera off to one side."""
    towards_foot = (look.x - die.x) * die.lean[0] + (look.y - die.y) * die.lean[1] < 0
    return bool(apart(look, die) < 0.9 and towards_foot and look.steepness > STEEPEST)


def _worth_a_look(pyramid: Pyramid, spot: Spot, found: list[Evidence]) -> bool:
    """The fainter a spot is, the more like the plain dice it must be."""
    if spot.score < 0.7 and _out_of_place(spot, found):
        return False
    if spot.score < 0.5 and (plain := [each for each in found if each.plain]):
        colour = colour_at(pyramid, spot)
        # At the picture's edge little but its colour can show that it is a die.
        inset = min(spot.x, spot.y, pyramid.width - spot.x, pyramid.height - spot.y)
        matches = Evidence.has_hue if inset > spot.size else Evidence.has_colour
        return any(matches(each, colour) for each in plain)
    return True


def _weight_needed(look: Look, kept: list[Evidence]) -> float:
    if _out_of_place(look, kept):
        return OUT_OF_PLACE
    if not any(each.plain and unlike(look, each.look) < SAME_SIZE for each in kept):
        return POSSIBLE
    if look.flag("cut_off") > 0.5 and look.presence > LIKELY_AT_EDGE:
        return AT_EDGE
    return LEANING if look.flag("cocked") > 0.3 else POSSIBLE


def _has_a_fellow(evidence: Evidence, kept: list[Evidence]) -> bool:
    alike = (each for each in kept if each.plain and unlike(evidence.look, each.look) < SAME_SIZE)
    return any(each.has_colour(evidence.colour) for each in alike)


def _sift(found: list[Evidence]) -> list[Evidence]:
    """The best view of each die, without the phantoms."""
    tops = [each for each in found if each.plain and each.look.steepness <= STEEPEST]
    kept: list[Evidence] = []
    for evidence in sorted(found, key=lambda evidence: -evidence.weight):
        look = evidence.look
        if any(apart(look, other.look) < 0.55 for other in kept):
            continue
        if any(_side_of(look, top.look) for top in tops):
            continue
        # A die's own side has its colour too.
        if not (evidence.plain or _out_of_place(look, kept)) and _has_a_fellow(evidence, kept):
            evidence = replace(evidence, fellowship=FELLOWSHIP)
        if evidence.weight > _weight_needed(look, kept):
            kept.append(evidence)
    return kept
