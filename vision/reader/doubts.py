"""Weighs the evidence on each die, and says why a reading is unsure."""

import math

import cv2
import numpy as np

from vision.reader import middle, stain, worn
from vision.reader.classifier import Look
from vision.reader.evidence import CONVINCING, Evidence, apart
from vision.reader.level import Level, lean_of
from vision.reader.pyramid import Pyramid
from vision.reading import Die, Image, Reading

# The chance at which each mishap is called. The net was shown far more stacks than occur.
LIKELY = {"cocked": 0.45, "stacked": 0.91, "cut_off": 0.6, "covered": 0.75}
PLAINLY_COCKED = 0.8  # whatever the other dice say. A side taken for a top looks so too.
STEEPEST = 1.0  # beyond this a side shows as much as the top
SUSPECT = 0.5  # the most presence for what may be a die's side, or a thing of another size
SMALLEST_DIE = 14  # pixels
DARK = 45  # of 255: nothing on the die, or in an empty picture, is brighter
BLURRED = 0.1  # the width of the sharpest edge on a face, as a share of the face's

SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)], float)
# The part of a top face that must be in view. Rounded corners and bare rims may touch the edge.
_MUST_SHOW = 0.53 * SQUARE


def judge(pyramid: Pyramid, found: list[Evidence]) -> Reading:
    if not found:
        thumbnail, _, _ = pyramid.shrunk(max(pyramid.width, pyramid.height, 64) / 64)
        return Reading(doubt="too_dark" if thumbnail.max() < DARK / 2 else None)
    looks = [evidence.look for evidence in found]
    leans = [lean_of(look, pyramid.width, pyramid.height) for look in looks]
    cocked = Level().chances_cocked(leans)
    dice = []
    for evidence, look, lean, chance in zip(found, looks, leans, cocked, strict=True):
        doubt = _mishap(pyramid, look, looks, chance) or _poor_view(pyramid, evidence)
        corners = tuple((x, y) for x, y in (SQUARE @ look.axes.T + (look.x, look.y)).tolist())
        presence = 1 / (1 + math.exp(CONVINCING - 2 - evidence.weight))
        if evidence.suspect:
            presence = min(presence, SUSPECT)
        dice.append(Die(look.x, look.y, look.size, corners, look.face, presence, doubt, lean))
    return Reading(tuple(dice))


def _mishap(pyramid: Pyramid, look: Look, looks: list[Look], cocked: float) -> str | None:
    corners = _MUST_SHOW @ look.axes.T + (look.x + 0.5, look.y + 0.5)
    if corners.min() < 0 or (corners > (pyramid.width, pyramid.height)).any():
        return "cut_off"
    if look.flag("stacked") > LIKELY["stacked"]:
        return "stacked"
    if cocked > LIKELY["cocked"] or look.flag("cocked") > PLAINLY_COCKED:
        return "cocked"
    if any(other is not look and apart(look, other) < 0.7 for other in looks):
        return "stacked"
    return next((name for name in ("cut_off", "covered") if look.flag(name) > LIKELY[name]), None)


def _poor_view(pyramid: Pyramid, evidence: Evidence) -> str | None:
    look = evidence.look
    if look.steepness > STEEPEST:
        return "slanted"
    if look.size < SMALLEST_DIE:
        return "too_small"
    face = evidence.face
    if evidence.plain and face.max() > DARK / 2:
        if evidence.covered or (look.face in (2, 4) and middle.is_hidden(pyramid, evidence)):
            return "covered"
        amiss = worn.has_a_worn_pip(evidence) or stain.has_a_false_pip(evidence)
        return "unclear_face" if amiss else None
    if face.max() < DARK:
        return "too_dark"
    if look.size < 1.5 * SMALLEST_DIE:
        return "too_small"
    if look.flag("covered") > LIKELY["covered"] / 2:
        return "covered"
    return "blurred" if _edge_width(face) > BLURRED else "unclear_face"


def _edge_width(face: Image) -> float:
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32)
    # All but the most extreme pixels, which may be glints.
    few = grey.size // 40
    steepest = np.sort(np.hypot(*np.gradient(grey)), axis=None)[-few]
    low, high = np.sort(grey, axis=None)[[few, -few]]
    return float((high - low) / (steepest + 1e-6) / len(face))
