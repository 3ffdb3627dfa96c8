"""What the loupe is shown, and how it is marked."""

import math

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.augment import CUBIC, recolour, two_tone
from training.close_ups import SIDE
from training.hindrances import blot, hinder
from training.nets import Loupe
from vision.reader import nets
from vision.render.geometry import Array
from vision.render.paint import log_uniform, spin

BATCH = 96
WARPED, ASKEW, TWO_TONED, BLOTTED = 0.4, 0.06, 0.1, 0.05  # shares of the crops
# A face that the classifier found hard teaches most as it is, and an easy one once it is hindered.
HARD_SHOWN = 5  # times as often as an easy one
HINDERED = {True: 0.2, False: 1.5}  # by whether it is hard, against the usual shares


def _crop(rng: Generator, picture: Array, hindered: float) -> Array:
    step = spin(int(rng.integers(4)) * math.pi / 2) * (1 - 2 * int(rng.integers(2)), 1)
    # Whole pixels keep a crop as sharp as the reader's own.
    centre = (SIDE - 1) / 2 + np.rint(rng.normal(0, 0.5, 2))
    if rng.random() < WARPED:
        step = step @ (np.eye(2) * rng.lognormal(0, 0.05) + rng.normal(0, 0.035, (2, 2)))
        centre = rng.normal(centre, 0.5)
    if rng.random() < ASKEW:
        # The classifier can mistake a round face's turn, and the place of one under glare.
        step, centre = step @ spin(rng.uniform(-1, 1) * math.pi / 4), rng.normal(centre, 1.3)
    warp = np.hstack([step, (centre - step.sum(axis=1) * (nets.CLOSE_UP - 1) / 2)[:, None]])
    flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if rng.random() < CUBIC else cv2.INTER_LINEAR)
    crop = cv2.warpAffine(picture, warp, (nets.CLOSE_UP,) * 2, None, flags, cv2.BORDER_REPLICATE)
    if rng.random() < TWO_TONED:
        crop = two_tone(rng, crop)
    reach = nets.CLOSE_UP_DIE * log_uniform(rng, 0.38, 0.55)
    if rng.random() < BLOTTED * hindered:
        crop = blot(rng, crop, reach)
    return nets.loupe_input(recolour(rng, hinder(rng, crop, reach, hindered)))


def rota(close_ups: Array) -> Array:
    """Each close-up's index, as many times as it should be shown."""
    return np.repeat(np.arange(len(close_ups)), np.where(close_ups["hard"], HARD_SHOWN, 1))


def loss(
    net: Loupe, close_ups: Array, turns: Array, rng: Generator, _progress: float
) -> dict[str, Tensor]:
    shown = close_ups[rng.choice(turns, BATCH)]
    crops = np.stack([_crop(rng, picture, HINDERED[hard]) for picture, _, hard in shown])
    logits = net(torch.from_numpy(crops).permute(0, 3, 1, 2))
    return {"face": functional.cross_entropy(logits, torch.from_numpy(shown["face"] - 1).long())}
