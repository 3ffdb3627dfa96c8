"""What the locator is shown, and how it is marked."""

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import recolour, stretch
from training.hindrances import shade
from training.nets import Locator
from training.scenes import Scenes, recognisable
from vision.reader import nets
from vision.render.geometry import Array
from vision.render.paint import log_uniform

PATCH = 80
CELLS = PATCH // nets.CELL
BATCH = 24
SHADED = 0.15  # share of the patches
_ROWS, _COLUMNS = np.mgrid[:CELLS, :CELLS].astype(np.float32)


def _example(rng: Generator, scenes: Scenes) -> tuple[Array, Array]:
    """A patch, and maps of: heat, the heat's weight, x, y, log size, and their weight."""
    number = int(rng.integers(len(scenes.images)))
    image, dice = scenes.images[number], scenes.dice_in(number)
    size = float(dice["size"].mean()) if len(dice) else 27
    # A close-up is shown as often shrunk to suit the net as left too large for it.
    suited = size > 15 and (size < 45 or rng.random() < 0.5)
    scale = log_uniform(rng, 10, 26) / (size if suited else 27)
    shape = np.rint(np.multiply(stretch(rng), scale * len(image))).astype(int)
    method = cv2.INTER_AREA if rng.random() < 0.6 else cv2.INTER_LINEAR
    small = recolour(rng, cv2.resize(image, tuple(shape), interpolation=method))
    if rng.random() < SHADED:
        small = shade(rng, small, nets.LOCATOR_SIZE)
    spare = shape - PATCH
    left, top = rng.integers(np.minimum(spare, 0) - 6, np.maximum(spare, 0) + 7)
    if len(dice) and rng.random() < 0.5:
        # Any mishap befalls the first die, and a patch taken at random seldom holds an edge.
        first = dice["centre"][0] * shape / len(image)
        left, top = np.clip((left, top), first - PATCH + 8, first - 8).astype(int)
    shift = np.array([(1, 0, -left), (0, 1, -top)], float)
    patch = cv2.warpAffine(small, shift, (PATCH, PATCH), None, cv2.INTER_NEAREST, 0, nets.BEYOND)

    maps = np.zeros((6, CELLS, CELLS), np.float32)
    maps[1] = 1
    for die, known in zip(dice, recognisable(dice), strict=True):
        edge = die["size"] * scale
        if not 7 < edge < 38:
            continue
        centre = (die["centre"] + 0.5) * shape / len(image)
        x, y = (np.clip(centre, 0.5, shape - 0.5) - (left, top)) / nets.CELL
        distance = (_COLUMNS + 0.5 - x) ** 2 + (_ROWS + 0.5 - y) ** 2
        in_patch = 0 <= x < CELLS and 0 <= y < CELLS
        if not (in_patch and 9.5 < edge < 27 and known):
            maps[1, distance < (0.7 * edge / nets.CELL) ** 2] = 0
            continue
        np.maximum(maps[0], np.exp(-distance / (2 * (0.2 * edge / nets.CELL) ** 2)), out=maps[0])
        maps[0, int(y), int(x)] = 1
        near = distance < 1.3
        maps[2, near], maps[3, near] = x - _COLUMNS[near] - 0.5, y - _ROWS[near] - 0.5
        maps[4, near], maps[5, near] = math.log(edge / nets.LOCATOR_SIZE), 1
    if rng.random() < 0.5:
        patch, maps = patch[:, ::-1], maps[:, :, ::-1]
        maps[2] *= -1
    return patch, maps


def loss(net: Locator, scenes: Scenes, rng: Generator, _progress: float) -> dict[str, Tensor]:
    patches, maps = zip(*(_example(rng, scenes) for _ in range(BATCH)), strict=True)
    pictures = torch.from_numpy(nets.locator_input(np.stack(patches))).permute(0, 3, 1, 2)
    wanted = torch.from_numpy(np.stack(maps))
    given = functional.pixel_shuffle(net(pictures), 2)
    heat, logits = wanted[:, 0], given[:, 0]
    centres, chance = heat == 1, logits.sigmoid()
    # Focal loss, eased near a centre. A missed die costs more than a phantom, which the
    # classifier can still turn away.
    missed = -2 * (1 - chance) ** 2 * functional.logsigmoid(logits)
    phantom = -wanted[:, 1] * (1 - heat) ** 4 * chance**2 * functional.logsigmoid(-logits)
    errors = (given[:, 1:] - wanted[:, 2:5]).abs() * wanted[:, 5:] / wanted[:, 5].sum().clamp(min=1)
    return {
        "heat": torch.where(centres, missed, phantom).sum() / centres.sum().clamp(min=1),
        "place": errors[:, :2].sum(),
        "size": 3 * errors[:, 2].sum(),
    }
