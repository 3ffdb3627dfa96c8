"""The classifier's looks at the scenes' dice and decoys. The inspector learns from these."""

import math

import numpy as np
from numpy.random import Generator

from training.scenes import MISHAPS, Scenes, recognisable
from vision.reader.classifier import Classifier, Look
from vision.reader.locator import Spot
from vision.reader.pyramid import Pyramid
from vision.render.geometry import Array

LOOK = np.dtype(
    [
        ("scene", "i4"),
        ("die", "i4"),  # an index into the scenes' dice, or -1 for a decoy
        ("centre", "f4", 2),
        ("axes", "f4", (2, 2)),
        ("lean", "f4", 2),
        ("weight", "f4"),  # how often to show it
    ]
)
ASTRAY = 0.4  # in edges: a look this far from the top face is of a side, or of another die
# The share of plain dice that is kept. They are most of all dice, and teach least.
PLAIN_KEPT = 0.6


def gather(rng: Generator, scenes: Scenes, decoys: Array, classifier: Classifier) -> Array:
    rows = []
    for index in np.flatnonzero(recognisable(scenes.dice) & (scenes.dice["size"] > 14)):
        die = scenes.dice[index]
        if not die["mishap"] and rng.random() > PLAIN_KEPT:
            continue
        image, size = scenes.images[die["scene"]], float(die["size"])
        centre = np.clip(die["centre"], 0, len(image))
        x, y = rng.normal(centre, 0.05 * size)
        look = classifier.look(Pyramid(image), Spot(x, y, size * rng.lognormal(0, 0.07), 1))
        astray = math.dist((look.x, look.y), die["centre"]) > ASTRAY * size
        if not astray or MISHAPS[die["mishap"]] in ("cocked", "cut_off"):
            doubt = 1 - look.presence * look.faces[die["face"] - 1]
            rows.append(_row(die["scene"], int(index), look, 1 + 6 * min(doubt, 0.4)))
    for number, x, y, size, _ in decoys:
        look = classifier.look(Pyramid(scenes.images[int(number)]), Spot(x, y, size, 1))
        rows.append(_row(number, -1, look, 0.03 + look.presence))
    return np.array(rows, LOOK)


def _row(scene: int, die: int, look: Look, weight: float) -> tuple[object, ...]:
    return scene, die, (look.x, look.y), look.axes, look.lean, weight
