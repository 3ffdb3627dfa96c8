"""The second opinion: finds the pips on a top face by their contrast, with no net."""

import math
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from vision.reader.classifier import Look
from vision.reader.pyramid import Pyramid
from vision.reading import Image, Point

SIDE = 33
HALF_EDGE = 16  # pixels of the squared-up face
MIDDLE = SIDE // 2
PIP_RADIUS = 3.0
LEAST_CONTRAST = 3.0  # in levels of an 8-bit picture
MOST_UNEVEN = 0.36
UNEVEN = 0.3  # the most agreement that pips of different colours can give, as under glare
WORN = 2.5  # a mark in the middle counts this many times, since one worn pip makes a five a four
OBLONG, LIT_APART = 1.7, 0.125  # real sixes that are this long have less unevenness
RIM, ACE = 0.85, 0.4  # how far a face and a large ace reach, in half edges from the middle
_NEIGHBOURS = np.ones((5, 5), np.uint8)

# A face's places for pips are numbered in rows, from 0 to 8.
PATTERNS: dict[int, list[tuple[int, ...]]] = {
    1: [(4,)],
    2: [(0, 8), (2, 6), (3, 5), (1, 7)],
    3: [(0, 4, 8), (2, 4, 6)],
    4: [(0, 2, 6, 8)],
    5: [(0, 2, 4, 6, 8)],
    6: [(0, 1, 2, 6, 7, 8), (0, 2, 3, 5, 6, 8)],
}
GRID = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)]
# The number of each place's pixel, if the pips are set close, as usual, or wide.
_PLACES = (MIDDLE + np.array(GRID) * np.array([6, 8, 10])[:, None, None]) @ (1, SIDE)
# For each face: by pip, pattern and setting.
_PIP_PIXELS = {value: _PLACES[:, each].T.copy() for value, each in PATTERNS.items()}
# A narrow blur less a wide one shows up spots: of a pip's size, and of a large ace's.
_BLURS = [
    [cv2.getGaussianKernel(2 * round(2.5 * sigma) + 1, sigma, cv2.CV_32F) for sigma in pair]
    for pair in ((0.45 * radius, 1.1 * radius) for radius in (PIP_RADIUS, 2 * PIP_RADIUS))
]


class Peak(NamedTuple):
    """A spot, placed in half edges from the face's middle."""

    strength: float
    x: float
    y: float

    @property
    def offset(self) -> complex:
        """In pixels, as `colours_at` takes it."""
        return HALF_EDGE * complex(self.x, self.y)

    def near(self, x: float, y: float, reach: float) -> bool:
        return abs(self.x - x) < reach and abs(self.y - y) < reach


class Match(NamedTuple):
    """How well the pips bear out a face. For both figures, 1 is perfect."""

    # The contrast of the faintest pip that should be there, less that of the plainest one that
    # should not, as a share of a typical pip's. Below 0 the pips disagree.
    agreement: float
    evenness: float = UNEVEN  # how alike they are in colour
    pips: tuple[Peak, ...] = ()


NO_MATCH = Match(-1)


def square_up(pyramid: Pyramid, look: Look, share: float = 1) -> Image:
    step = look.axes * (share / HALF_EDGE)
    return pyramid.patch(look.x, look.y, step, SIDE, cv2.BORDER_REPLICATE)


def body_colour(face: Image) -> Image:
    inner = np.sort(face[3:-3:2, 3:-3:2].reshape(-1, 3), axis=0, kind="stable")
    return np.asarray(inner[len(inner) // 2], np.float32)


def colours_at(face: Image, points: Image) -> Image:
    """At these offsets from a squared-up face's middle, each given as x + iy."""
    flat = points.reshape(len(points), -1)
    x, y = (MIDDLE + part.astype(np.float32) for part in (flat.real, flat.imag))
    colours = cv2.remap(face, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return colours.reshape(*points.shape, 3).astype(np.float32)


def match(face: Image, value: int) -> Match:
    """Compare the pips on a squared-up face with each way in which `value` can be laid out."""
    floats = face.astype(np.float32)
    body = cv2.repeat(body_colour(face)[None, None], SIDE, SIDE)  # quicker than broadcasting
    best = NO_MATCH
    for narrow, wide in _BLURS if value == 1 else _BLURS[:1]:
        centres = _blur(floats, narrow)
        spots = centres - _blur(floats, wide)
        from_body = centres - body
        paints = zip(_paints(spots, value), PATTERNS[value], strict=True)
        for paint, pattern in sorted(paints, key=lambda pair: -math.hypot(*pair[0])):
            along = np.array([paint], np.float32) / (math.hypot(*paint) + 1e-6)
            peaks = _peaks(cv2.transform(spots, along), cv2.transform(from_body, along))
            best = max(best, _match_pattern(peaks, pattern, from_body))
            if best.agreement > 0.6:
                return best
            # The wider blur would run a row of pips together, into one large ace.
            if value == 1 and peaks and _stray_pair(peaks, (0, 0), 0.6 * peaks[0].strength, ACE):
                return best
    return best


def _blur(picture: Image, kernel: Image) -> Image:
    return cv2.sepFilter2D(picture, -1, kernel, kernel)


def _paints(spots: Image, value: int) -> list[list[float]]:
    """For each pattern, the pips' colour against the body's, be they the lighter or the darker."""
    colours = spots.reshape(-1, 3).take(_PIP_PIXELS[value], axis=0).sum(axis=0).tolist()
    return [max(settings, key=lambda colour: math.hypot(*colour)) for settings in colours]


def _peaks(contrast: Image, from_body: Image) -> list[Peak]:
    """What may be pips, the strongest first."""
    pixels = np.flatnonzero((contrast >= cv2.dilate(contrast, _NEIGHBOURS)) & (contrast > 0))
    rows, columns = np.divmod(pixels, SIDE)
    # The gap between pips stands out from what is round it too, but not from the body.
    strengths = np.minimum(contrast.take(pixels), from_body.take(pixels))
    return [
        Peak(max(strength, 1e-3), (x - MIDDLE) / HALF_EDGE, (y - MIDDLE) / HALF_EDGE)
        for strength, x, y in sorted(
            zip(strengths.tolist(), columns.tolist(), rows.tolist(), strict=True), reverse=True
        )
    ]


def _match_pattern(peaks: list[Peak], pattern: tuple[int, ...], from_body: Image) -> Match:
    pips = {}
    for u, v in (GRID[place] for place in pattern):
        if not (pip := next((peak for peak in peaks if peak.near(u / 2, v / 2, 0.26)), None)):
            return NO_MATCH
        pips[u, v] = pip
    typical = sum(pip.strength for pip in pips.values()) / len(pips)

    # Fit the grid to the pips found, to see that they keep to it and where any others would be.
    x, across = _fit([(u, pip.x) for (u, _), pip in pips.items()])
    y, down = _fit([(v, pip.y) for (_, v), pip in pips.items()])
    places = {(u, v): (x + u * across, y + v * down) for u, v in GRID}
    if typical < LEAST_CONTRAST or not all(pip.near(*places[at], 0.17) for at, pip in pips.items()):
        return NO_MATCH
    unevenness = _unevenness(list(pips.values()), from_body)
    even = unevenness <= MOST_UNEVEN
    if not even and len(pips) == 5:
        return NO_MATCH  # A clear die's two, three or four and its far face make a five.
    if len(pips) == 6 and unevenness > LIT_APART and max(across / down, down / across) > OBLONG:
        return NO_MATCH  # A four and two pips of its side make a six.
    bare = [(WORN if at == (0, 0) else 1, place) for at, place in places.items() if at not in pips]
    others = [peak for peak in peaks if peak not in pips.values()]
    strays = (times * k.strength for times, place in bare for k in others if k.near(*place, 0.15))
    stray = max(_stray_pair(others, (x, y), 0.3 * typical), max(strays, default=0))
    agreed = (min(pip.strength for pip in pips.values()) - stray) / typical
    evenness = max(1 - 2 * unevenness, UNEVEN)
    return Match(agreed if even else min(agreed, UNEVEN), evenness, tuple(pips.values()))


def _stray_pair(others: list[Peak], middle: Point, least: float, beyond: float = 0.2) -> float:
    """The strength of two spots that face each other across the middle, wherever they lie.

    Pips do so however the face was turned, and the nets can be wrong about that. Glints seldom do.
    """
    x, y = middle
    inner = (k for k in others if k.strength > least and k.near(x, y, RIM))
    pairs = combinations((k for k in inner if math.hypot(k.x - x, k.y - y) > beyond), 2)
    facing = (b.strength for a, b in pairs if a.near(2 * x - b.x, 2 * y - b.y, 0.15))
    return max(facing, default=0)


def _unevenness(pips: list[Peak], from_body: Image) -> float:
    """How far two pips differ in colour at most, against the strongest one's contrast.

    The far face's pips show through a clear die, and can make up another pattern. They come in
    opposite pairs, so each pip is taken with its opposite, which also cancels a slope of glare.
    """
    places = ((round(pip.y * HALF_EDGE), round(pip.x * HALF_EDGE)) for pip in pips)
    each = np.array([from_body[MIDDLE + y, MIDDLE + x] for y, x in places])
    colours = (each + each[::-1]).tolist()
    apart = max((math.dist(*pair) for pair in combinations(colours, 2)), default=0)
    return apart / max(math.hypot(*colour) + 1e-6 for colour in colours)


def _fit(pips: list[tuple[int, float]]) -> tuple[float, float]:
    """The grid's middle and spacing along one axis, from each pip's step and place on it."""
    middle = sum(place for _, place in pips) / len(pips)
    steps = sum(abs(step) for step, _ in pips)
    return middle, sum((place - middle) * step for step, place in pips) / steps if steps else 0.5
