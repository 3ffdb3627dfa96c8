"""Whether the picture is good enough to play by. Each fault is a key of TEXTS."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.reading import Die, Image, Point
from vision.tracking.sighting import Sighting

SMALLEST_DIE = 24  # pixels
DIMMEST = 60  # the level of a die's lightest part, be that its body or its pips
BURNT_OUT = 250
MOST_GLARE = 0.01  # of the tray
CROP = 48
WITH_RIM = 1.3  # in edges. Pale or worn pips have no sharp edge to judge the focus by.
WIDEST_BLUR = 0.13  # as a share of that width


def faults(empty: Image, tray: tuple[Point, ...], throws: Sequence[Sighting]) -> list[str]:
    """If no die was found, it says what may have kept them from being seen."""
    dice = [(throw.frame.image, die) for throw in throws for die in throw.dice]
    found = _glare(empty, tray)
    if not dice:
        dark = ["too_dark"] if np.percentile(empty.max(axis=2), 99) < DIMMEST else []
        return dark + found + ["hard_to_read" if throws else "no_throw_seen"]
    if median(_lightest(image, die) for image, die in dice) < DIMMEST:
        found.append("too_dark")
    if die_size(throws) < SMALLEST_DIE:
        found.append("too_small")
    elif median(_blur(image, die) for image, die in dice) > WIDEST_BLUR:
        found.append("out_of_focus")
    if not found and sum(throw.status == "unsure" for throw in throws) > 1:
        found.append("hard_to_read")
    return found


def die_size(throws: Sequence[Sighting]) -> float:
    return median(die.size for throw in throws for die in throw.dice)


def _glare(empty: Image, tray: tuple[Point, ...]) -> list[str]:
    burnt = (empty.min(axis=2) >= BURNT_OUT).astype(np.uint8)
    floor = np.full(burnt.shape, not tray, np.uint8)
    if tray:
        cv2.fillPoly(floor, [np.array(tray, np.int32)], (1,))
    return ["glare"] if cv2.mean(burnt, floor)[0] > MOST_GLARE else []


def _crop(image: Image, die: Die, edges: float) -> Image:
    side = max(round(edges * die.size), 2)
    crop = cv2.getRectSubPix(image, (side, side), (die.x, die.y)).astype(np.float32)
    smoothly = cv2.INTER_AREA if side > CROP else cv2.INTER_LINEAR
    return cv2.resize(crop, (CROP, CROP), interpolation=smoothly)


def _lightest(image: Image, die: Die) -> float:
    return float(np.percentile(_crop(image, die, 1).max(axis=2), 98))


def _blur(image: Image, die: Die) -> float:
    """How far the steepest slope would take to cross the whole contrast, as a share of the crop."""
    crop = _crop(image, die, WITH_RIM)
    darkest, lightest = np.percentile(crop, (1, 99), axis=(0, 1))
    contrasts = lightest - darkest
    # In the colour that shows the die best, since in another its shading may be all there is.
    slope = np.hypot(*np.gradient(crop[..., contrasts.argmax()]))
    return float(contrasts.max() / max(np.percentile(slope, 99), 1e-3) / CROP)
