"""From a picture to a reading: find the spots, examine each, and keep those that are dice."""

import math
from pathlib import Path

from vision.reader import nets
from vision.reader.classifier import Look
from vision.reader.doubts import judge
from vision.reader.evidence import Evidence, apart, colour_at, unlike
from vision.reader.examiner import Examiner
from vision.reader.locator import Locator, Spot
from vision.reader.pyramid import Pyramid
from vision.reader.sift import TOUCHING, out_of_place, sift
from vision.reading import Image, Reading

# With no size given, the search starts at dice this share of the picture's mean side, or at
# SMALLEST_SEARCH pixels if that is more, and goes up by SEARCH_STEP.
SMALLEST_SHARE = 1 / 36
SMALLEST_SEARCH = 18
SEARCH_STEP = 1.7
KNOWN_SIZE_SHRINK = 1.12  # with one size to find, the locator can do with fewer pixels
MOST_SPOTS = 60


class Reader:
    """Not thread-safe: give each thread its own."""

    def __init__(self, models: Path = nets.MODELS) -> None:
        self._locator = Locator(models)
        self._examiner = Examiner(models)

    def read(self, image: Image, die_size: float | None = None) -> Reading:
        """Read an 8-bit B, G, R picture. `die_size` is an edge in pixels, to within a quarter."""
        pyramid = Pyramid(image)
        return judge(pyramid, sift(self._search(pyramid, die_size)))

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


def _worth_a_look(pyramid: Pyramid, spot: Spot, found: list[Evidence]) -> bool:
    """The fainter a spot is, the more like the plain dice it must be."""
    if spot.score >= 0.7 or not (plain := [each for each in found if each.plain]):
        return True
    if out_of_place(spot, plain):
        return False
    at_edge = min(spot.x, spot.y, pyramid.width - spot.x, pyramid.height - spot.y) <= spot.size
    if spot.score >= 0.5 or (at_edge and any(apart(spot, k.look) < TOUCHING for k in plain)):
        return True
    # At the picture's edge little but its colour can show that it is a die.
    matches = Evidence.has_colour if at_edge else Evidence.has_hue
    colour = colour_at(pyramid, spot)
    return any(matches(each, colour) for each in plain)
