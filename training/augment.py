"""Cheap changes that make one rendered scene many."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.reader import nets
from vision.render.geometry import Array
from vision.render.paint import oval, polygon_mask

MIDDLE = (nets.CROP - 1) / 2
CUBIC, DAZZLED = 0.35, 0.06  # shares of the crops
_LEVELS = np.linspace(0, 1, 256)
_GREY = np.full((3, 3), 1 / 3)


def recolour(rng: Generator, picture: Array) -> Array:
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < 0.35 else np.eye(3)
    saturation = rng.uniform(0.6, 1.3)
    mixing = (saturation * mixing + (1 - saturation) * _GREY) * np.exp(rng.normal(0, 0.07, 3))
    tones = 255 * _LEVELS ** np.exp(rng.normal(0, 0.2)) * np.exp(rng.normal(0, 0.15))
    return cv2.LUT(cv2.transform(picture, mixing), np.minimum(tones, 255).astype(np.uint8))


def stretch(rng: Generator) -> tuple[float, float]:
    """Scales for x and y that keep the area: some pictures were resized out of shape."""
    factor = float(np.exp(rng.uniform(-0.24, 0.24))) if rng.random() < 0.2 else 1.0
    return factor, 1 / factor


def crop_at(rng: Generator, image: Array, centre: Array, step: Array) -> Array:
    """A crop in other colours. `step` takes a move in it to a move in the image."""
    if (shrink := math.sqrt(abs(np.linalg.det(step)))) > 1.6:
        image = cv2.GaussianBlur(image, (0, 0), 0.4 * shrink)
    warp = np.hstack([step, (centre - step.sum(axis=1) * MIDDLE)[:, None]])
    flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_CUBIC if rng.random() < CUBIC else cv2.INTER_LINEAR)
    crop = cv2.warpAffine(image, warp, (nets.CROP, nets.CROP), None, flags, 0, nets.BEYOND)
    if rng.random() < DAZZLED:
        crop = _dazzle(rng, crop, 0.45 * nets.CROP_DIE)
    return recolour(rng, crop)


def _dazzle(rng: Generator, crop: Array, reach: float) -> Array:
    """Add a lamp's reflection within `reach` of the middle, as a polished face gives."""
    centre = len(crop) / 2 + rng.normal(0, 0.35 * reach, 2)
    patch = oval(centre, reach * rng.uniform(0.3, 1.1), rng.uniform(0.4, 1), rng.uniform(0, 3), 3)
    face = oval((len(crop) / 2,) * 2, reach, power=3)
    shape = crop.shape[:2]
    share = polygon_mask(shape, patch, rng.uniform(0.3, 1.5)) * polygon_mask(shape, face, 0.6)
    paler: Array = crop + (255 - crop) * (share * rng.uniform(0.25, 0.7))[..., None]
    return paler.astype(np.uint8)
