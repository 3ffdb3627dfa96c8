"""Renders top faces by themselves, most of them hard to read. The loupe learns from these."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np
from numpy.random import Generator

from training.looks import ASTRAY
from training.scenes import any_camera
from vision.reader import nets
from vision.reader.classifier import Classifier
from vision.reader.locator import Spot
from vision.reader.pyramid import Pyramid
from vision.render.dice import draw_dice
from vision.render.geometry import Array, Pose
from vision.render.lens import Lens, light_unevenly
from vision.render.paint import log_uniform
from vision.render.styles import DieStyle, Light
from vision.render.surfaces import any_surface

SIDE = nets.CLOSE_UP + 8  # room to shift and turn
SHARD = 5000
CLOSE_UP = np.dtype([("picture", "u1", (SIDE, SIDE, 3)), ("face", "u1"), ("hard", "?")])
# A die is thrown again until the classifier has found it easy, or hopeless, a few times.
EASY, HOPELESS = 0.99, 0.4
MOST_DULL, MOST_THROWS = 3, 12
MOST_SITTINGS = 10  # for each close-up. A trained classifier needs less than one.
WELL_WORN = 0.5
PLAIN_LENS = 0.6  # share of the throws. It is the dice that should be hard, not the lens.
# Which dice are asked for, and how often.
_KINDS: tuple[tuple[Callable[[DieStyle], object], float], ...] = (
    (lambda style: True, 0.25),
    (lambda style: style.clarity, 0.22),
    (lambda style: style.wear > WELL_WORN, 0.23),
    (lambda style: style.sheen, 0.06),
    (lambda style: style.vein is not None, 0.16),
    (lambda style: style.lettering is not None, 0.08),
)


class NoDiceError(ValueError):
    """The classifier is too little trained to square up any face."""


def _style(rng: Generator) -> DieStyle:
    wanted, _ = _KINDS[rng.choice(len(_KINDS), p=[share for _, share in _KINDS])]
    while not wanted(style := DieStyle.random(rng)):
        pass
    return style


def _face(rng: Generator, style: DieStyle) -> int:
    if style.lettering is not None and rng.random() < 0.6:
        # The marked face, and the one that it could be taken for.
        return min(style.lettered_face + int(rng.random() < 0.3), 6)
    if style.wear > WELL_WORN and rng.random() < 0.6:
        # Dirt can add a middle pip, and wear can take one away.
        return int(rng.choice([2, 3, 3, 4, 5, 5]))
    return int(rng.integers(1, 7))


def _lens(rng: Generator, size: float, level: float) -> Lens:
    if rng.random() > PLAIN_LENS:
        return Lens.random(rng, size * rng.uniform(0.4, 1), level)
    quality = int(rng.integers(60, 96)) if rng.random() < 0.3 else None
    grain = log_uniform(rng, 0.002, 0.018)
    return Lens(blur=rng.uniform(0.3, 0.9), grain=grain, jpeg_quality=quality)


def _sitting(rng: Generator, classifier: Classifier) -> Iterator[tuple[Array, int, bool]]:
    """Throws of one die at one table, squared up as the classifier sees them."""
    style, light, size = _style(rng), Light.random(rng), log_uniform(rng, 20, 54)
    side = round(2.3 * size)
    cloth = any_surface(rng, (side, side), size)
    dull = 0
    for _ in range(MOST_THROWS):
        camera = replace(any_camera(rng, size), width=side, height=side)
        x, y, _ = camera.on_table(side / 2, side / 2, 1)
        pose = Pose.resting(x, y, _face(rng, style), rng.uniform(0, math.tau))
        canvas = cloth.copy()
        draw_dice(canvas, camera, light, [(pose, replace(style, seed=int(rng.integers(2**31))))])
        light_unevenly(canvas, rng, size)
        pyramid = Pyramid(_lens(rng, size, float(cloth.mean())).develop(canvas, rng))
        x, y = rng.normal(side / 2, 0.05 * size, 2)
        look = classifier.look(pyramid, Spot(x, y, size * rng.lognormal(0, 0.07), 1))
        if look.presence < 0.1 or math.dist((look.x, look.y), (side / 2,) * 2) > ASTRAY * size:
            return
        picture = pyramid.patch(look.x, look.y, look.axes * (2 / nets.CLOSE_UP_DIE), SIDE)
        hard = bool(look.faces[pose.face - 1] < EASY and look.chance > HOPELESS)
        yield picture, pose.face, hard
        dull += not hard
        if dull == MOST_DULL:
            return


def render(rng: Generator, classifier: Classifier, count: int) -> Array:
    sittings = (_sitting(rng, classifier) for _ in range(MOST_SITTINGS * count))
    made = list(islice(chain.from_iterable(sittings), count))
    if not made:
        raise NoDiceError("The classifier finds no dice for the loupe to learn from")
    return np.array(made, CLOSE_UP)
