"""What the classifier is shown, and how it is marked."""

import math

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import MIDDLE, crop_at, stretch
from training.nets import Classifier
from training.scenes import MISHAPS, Scenes, recognisable
from vision.reader import nets
from vision.render.geometry import Array
from vision.render.paint import spin

DICE, DECOYS = 50, 14  # in a batch
# Mishaps are rare and faint. Once faces are learnt, this many of each are put in every batch.
EXTRA = {"stacked": 13, "cocked": 4, "cut_off": 3}
FACES_FIRST = 0.375  # of the steps
# Unless pressed, the net learns to ignore all but the top face, and so misses a die beneath.
FLAG_WEIGHTS = torch.tensor([1.0, 3.0, 1.0, 1.0])
MAP_WEIGHTS = torch.tensor([[1.5], [1.5], [7.0]])
HALF_EDGE = nets.CROP_DIE / 2
_MAP = (
    np.mgrid[0 : nets.CROP : 4, 0 : nets.CROP : 4][::-1].reshape(2, -1) + 0.5 - MIDDLE
) / HALF_EDGE


class Lessons:
    def __init__(self, scenes: Scenes, decoys: Array) -> None:
        self.scenes = scenes
        self._dice = scenes.dice[recognisable(scenes.dice) & (scenes.dice["size"] > 14)]
        kinds = self._dice["mishap"]
        self._mishaps = [
            (self._dice[kinds == kind], EXTRA[name])
            for kind, name in enumerate(MISHAPS)
            if name in EXTRA and kind in kinds
        ]
        self._decoys = decoys[:, :4]
        self._running_weight = decoys[:, 4].cumsum()

    def dice(self, rng: Generator, progress: float) -> Array:
        pools = self._mishaps if progress > FACES_FIRST else []
        pools = [(self._dice, DICE - sum(count for _, count in pools)), *pools]
        return np.concatenate([pool[rng.integers(len(pool), size=count)] for pool, count in pools])

    def decoys(self, rng: Generator, count: int) -> Array:
        draws = rng.uniform(0, self._running_weight[-1], count)
        return self._decoys[np.searchsorted(self._running_weight, draws)]


def _crop(
    rng: Generator, scenes: Scenes, number: int, at: Array, size: float
) -> tuple[Array, Array]:
    """A crop about `at`, and the matrix that takes lengths in the scene to lengths in it."""
    angle = rng.normal(0, 0.08) if scenes.upright[number] else rng.uniform(0, math.tau)
    matrix = np.diag(stretch(rng)) @ spin(angle) * (rng.choice([-1, 1]), 1) * nets.CROP_DIE / size
    crop = crop_at(rng, scenes.images[number], at, np.linalg.inv(matrix))
    return nets.classifier_input(crop), matrix


def _shape(axes: Array) -> Array:
    """The SQUASH and TURN outputs for top faces with these axes."""
    axes = axes.copy()
    axes[np.linalg.det(axes) < 0, :, 1] *= -1
    angle = np.arctan2(axes[:, 1, 0] - axes[:, 0, 1], axes[:, 0, 0] + axes[:, 1, 1])
    squash = axes @ np.stack([spin(-a) for a in angle])
    parts = squash[:, 0, 0] - 1, squash[:, 1, 1] - 1, squash[:, 0, 1]
    return np.stack([*parts, np.cos(4 * angle), np.sin(4 * angle)], axis=1)


def flags_of(dice: Array) -> Array:
    """1 for yes, 0 for no, and -1 where either answer will do."""
    stacked = dice["mishap"] == MISHAPS.index("stacked")
    cocked = dice["mishap"] == MISHAPS.index("cocked")
    covered = np.where(dice["hidden"] > 0.12, 1, np.where(dice["hidden"] > 0.03, -1, 0))
    cut_off = np.where(dice["outside"] > 0.07, 1, np.where(dice["outside"] > 0.01, -1, 0))
    return np.stack([cocked, stacked, np.where(stacked, -1, covered), cut_off], axis=1)


def nearest_to(scenes: Scenes, die: Array) -> Array:
    """The nearest other die, which may be beneath it; or itself, if it is alone."""
    dice = scenes.dice_in(int(die["scene"]))
    order = np.hypot(*(dice["centre"] - die["centre"]).T).argsort()
    nearest: Array = dice[order[:2][-1]]
    return nearest


def face_map(dice: Array, places: Array, matrix: Array) -> Array:
    centre = matrix @ (dice["centre"] - places)[:, :, None]
    to_rim = 1 - np.abs(np.linalg.inv(matrix @ dice["axes"]) @ (_MAP - centre)).max(axis=1)
    inside: Array = np.clip(to_rim * 3 + 0.5, 0, 1)
    return inside


def _batch(rng: Generator, lessons: Lessons, progress: float) -> dict[str, Tensor]:
    scenes = lessons.scenes
    dice = lessons.dice(rng, progress)
    sloppy = rng.choice([0.05, 0.13], (DICE, 1))
    places = np.clip(dice["centre"], 0, len(scenes.images[0]))
    places = places + np.clip(rng.normal(0, sloppy, (DICE, 2)), -0.3, 0.3) * dice["size"][:, None]
    sizes = dice["size"] * np.exp(np.clip(rng.normal(0, 1.3 * sloppy[:, 0]), -0.35, 0.35))
    shown = [_crop(rng, scenes, *die) for die in zip(dice["scene"], places, sizes, strict=True)]
    for number, x, y, size in lessons.decoys(rng, DECOYS):
        at = rng.normal((x, y), 0.04 * size)
        shown.append(_crop(rng, scenes, int(number), at, size * math.exp(rng.normal(0, 0.06))))

    matrix = np.stack([matrix for _, matrix in shown[:DICE]]) / HALF_EDGE
    centre = matrix @ (dice["centre"] - places)[:, :, None]
    axes = matrix @ dice["axes"]
    lean = (matrix @ dice["lean"][:, :, None])[:, :, 0] * sizes[:, None] / 2
    geometry = [centre[:, :, 0], np.log(dice["size"] / sizes)[:, None], _shape(axes), lean]
    pips = matrix @ (dice["pips"] - places[:, None]).transpose(0, 2, 1)
    to_pip = ((_MAP[None, :, :, None] - pips[:, :, None]) ** 2).sum(axis=1).min(axis=2)
    top = face_map(dice, places, matrix)
    beside = face_map(np.array([nearest_to(scenes, die) for die in dice]), places, matrix)
    batch = {
        "crops": np.stack([crop for crop, _ in shown]),
        "face": dice["face"] - 1,
        "whole": dice["hidden"] + dice["outside"] < 0.15,
        "flags": flags_of(dice),
        "geometry": np.hstack(geometry),
        "maps": np.stack([top, np.exp(-to_pip / 0.07), np.maximum(beside - top, 0)], axis=1),
    }
    return {name: torch.from_numpy(values.astype(np.float32)) for name, values in batch.items()}


def loss(net: Classifier, lessons: Lessons, rng: Generator, progress: float) -> dict[str, Tensor]:
    batch = _batch(rng, lessons, progress)
    outputs, maps = net.with_maps(batch["crops"].permute(0, 3, 1, 2))
    dice = outputs[:DICE]
    binary = functional.binary_cross_entropy_with_logits
    is_die = (torch.arange(DICE + DECOYS) < DICE).float()
    weight = 0.2 + 0.8 * batch["whole"]
    faces = functional.cross_entropy(dice[:, nets.FACE], batch["face"].long(), reduction="none")
    asked = (batch["flags"] >= 0) * FLAG_WEIGHTS
    flags = binary(dice[:, nets.FLAGS], batch["flags"].clamp(min=0), asked)
    errors = functional.smooth_l1_loss(
        dice[:, nets.CENTRE.start :], batch["geometry"], reduction="none", beta=0.03
    )
    centre, size, squash, turn, lean = (errors * weight[:, None]).mean(0).split([2, 1, 3, 2, 2])
    return {
        "face": (faces * weight).mean(),
        "presence": 2 * binary(outputs[:, nets.PRESENCE], is_die),
        "flags": 4 * flags,
        "place": 1.5 * (centre.sum() + size.sum() + squash.sum()),
        "turn": 0.4 * turn.sum(),
        "lean": 2 * lean.sum(),
        "maps": 4 * binary(maps[:DICE].flatten(2), batch["maps"], MAP_WEIGHTS),
    }
