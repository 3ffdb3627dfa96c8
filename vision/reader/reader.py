"""From a picture to a reading: find the spots, look at each, and weigh the evidence."""

import math
from pathlib import Path

from vision.reader import nets
from vision.reader.classifier import Classifier, Look
from vision.reader.doubts import judge
from vision.reader.locator import Locator, Spot
from vision.reader.pyramid import Pyramid
from vision.reading import Image, Reading

# With no size given, the search starts at dice this share of the picture's mean side, or at
# SMALLEST_SEARCH pixels if that is more, and goes up by SEARCH_STEP.
SMALLEST_SHARE = 1 / 36
SMALLEST_SEARCH = 18
SEARCH_STEP = 1.7
MOST_SPOTS = 60

NOT_A_DIE = 0.03  # presence at a first look
LEAST_PRESENCE = 0.7  # after a second


class Reader:
    """Not thread-safe: give each thread its own."""

    def __init__(self, models: Path = nets.MODELS) -> None:
        self._locator = Locator(models)
        self._classifier = Classifier(models)

    def read(self, image: Image, die_size: float | None = None) -> Reading:
        """Read an 8-bit B, G, R picture. `die_size` is an edge in pixels, good to a third or so."""
        pyramid = Pyramid(image)
        return judge(pyramid, self._find_dice(pyramid, die_size))

    def _find_dice(self, pyramid: Pyramid, die_size: float | None) -> list[Look]:
        sizes = [die_size] if die_size else _search_sizes(pyramid)
        spots = [spot for size in sizes for spot in self._locator.find(pyramid, size)]
        spots.sort(key=lambda spot: -spot.score)
        looks: list[Look] = []
        tried: list[Spot] = []
        for spot in spots:
            if len(tried) == MOST_SPOTS:
                break
            if any(_same(spot, other) for other in (*tried, *looks)):
                continue
            tried.append(spot)
            look = self._classifier.look(pyramid, spot)
            if look.presence > NOT_A_DIE and not _plain(look, spot):
                look = self._classifier.study(pyramid, look)
            if look.presence > LEAST_PRESENCE:
                looks.append(look)
        return _distinct(looks)


def _search_sizes(pyramid: Pyramid) -> list[float]:
    sizes = [max(math.sqrt(pyramid.width * pyramid.height) * SMALLEST_SHARE, SMALLEST_SEARCH)]
    while sizes[-1] < min(pyramid.width, pyramid.height) / 2:
        sizes.append(sizes[-1] * SEARCH_STEP)
    return sizes


def _apart(one: Spot | Look, other: Spot | Look) -> float:
    """The distance between two, in edges of the larger."""
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def _same(one: Spot | Look, other: Spot | Look) -> bool:
    return _apart(one, other) < 0.3 and abs(math.log(one.size / other.size)) < 0.35


def _plain(look: Look, spot: Spot) -> bool:
    """Whether one look is enough. For most dice it is, and that is what makes a read quick."""
    certain = look.presence > 0.98 and look.faces.max() > 0.99 and look.flags.max() < 0.3
    return bool(certain and _apart(look, spot) < 0.2)


def _distinct(looks: list[Look]) -> list[Look]:
    kept: list[Look] = []
    for look in sorted(looks, key=lambda look: -look.presence * look.faces.max()):
        if all(_apart(look, other) > 0.55 for other in kept):
            kept.append(look)
    return kept
