"""Whether the picture is good enough to play by. Each fault is a key of TEXTS."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np

from vision.reading import Die, Image, Point
from vision.tracking.sighting import Sighting

SMALLEST_DIE = 24  # pixels
DIMMEST = 60  # the level of a die's lightest part, be that its body or its pips
WIDEST_BLUR = 0.14  # a pip's rim, in edges
BURNT_OUT = 250
MOST_GLARE = 0.01  # of the tray
CROP = 48


def faults(empty: Image, tray: tuple[Point, ...], throws: Sequence[Sighting]) -> list[str]:
    """With no throws, it says what may have kept them from being seen."""
    if not throws:
        dark = ["too_dark"] if np.percentile(empty.max(axis=2), 99) < DIMMEST else []
        return dark + _glare(empty, tray) + ["no_throw_seen"]
    faces = [_face(throw.frame.image, die) for throw in throws for die in throw.dice]
    found = _glare(empty, tray)
    if median(float(np.percentile(face, 98)) for face in faces) < DIMMEST:
        found.append("too_dark")
    if die_size(throws) < SMALLEST_DIE:
        found.append("too_small")
    elif median(_blur(face) for face in faces) > WIDEST_BLUR:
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


def _face(image: Image, die: Die) -> Image:
    side = max(round(die.size), 2)
    crop = cv2.getRectSubPix(image, (side, side), (die.x, die.y)).max(axis=2).astype(np.float32)
    smoothly = cv2.INTER_AREA if side > CROP else cv2.INTER_LINEAR
    face: Image = cv2.resize(crop, (CROP, CROP), interpolation=smoothly)
    return face


def _blur(face: Image) -> float:
    """How far the steepest slope would take to cross the face's whole contrast, in edges."""
    slope = np.hypot(*np.gradient(face))
    darkest, lightest = np.percentile(face, (1, 99))
    return float((lightest - darkest) / max(np.percentile(slope, 99), 1e-3) / CROP)
