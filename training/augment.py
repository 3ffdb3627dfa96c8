"""Cheap changes that make one rendered scene many."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.reader import nets
from vision.render.geometry import Array
from vision.render.paint import hsv, log_uniform, oval, polygon_mask, spin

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
        crop = dazzle(rng, crop, 0.45 * nets.CROP_DIE)
    return recolour(rng, crop)


def dazzle(rng: Generator, crop: Array, reach: float) -> Array:
    """Add a lamp's reflection within `reach` of the middle, as a polished face gives."""
    centre = len(crop) / 2 + rng.normal(0, 0.35 * reach, 2)
    patch = oval(centre, reach * rng.uniform(0.3, 1.1), rng.uniform(0.4, 1), rng.uniform(0, 3), 3)
    face = oval((len(crop) / 2,) * 2, reach, power=3)
    shape = crop.shape[:2]
    share = polygon_mask(shape, patch, rng.uniform(0.3, 1.5)) * polygon_mask(shape, face, 0.6)
    paler: Array = crop + (255 - crop) * (share * rng.uniform(0.25, 0.7))[..., None]
    return paler.astype(np.uint8)


def two_tone(rng: Generator, crop: Array) -> Array:
    """Repaint light and dark in two colours. They may differ in hue alone, as red and grey do."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
    margin = len(crop) // 6
    low, high, _, _ = cv2.minMaxLoc(grey[margin:-margin, margin:-margin])
    dark = light = hsv(rng.random(), rng.random(), rng.uniform(0.1, 0.8))
    while np.abs(light - dark).max() < 0.25:
        light = hsv(rng.random(), rng.random() ** 0.5, rng.uniform(0.3, 1))
    share = (grey[..., None] - np.float32(low)) / (high - low + 10)
    painted: Array = np.clip(255 * (dark + (light - dark) * share), 0, 255)
    return painted.astype(np.uint8)


def glint(rng: Generator, crop: Array, reach: float) -> Array:
    """Add streaks of light. A moulded face is not quite flat, so it mirrors a lamp in places."""
    shine = np.zeros(crop.shape[:2], np.uint8)
    heading = rng.uniform(0, math.tau)
    for _ in range(rng.integers(1, 6)):
        along = np.linspace(-1, 1, 5) * log_uniform(rng, 0.08, 0.6)
        arc = np.stack([along, along**2 * rng.normal(0, 1.5)], axis=1)
        points = arc @ spin(rng.normal(heading, 0.5)) + rng.uniform(-0.8, 0.8, 2)
        sixteenths = np.rint(16 * (len(crop) / 2 + reach * points)).astype(np.int32)
        strength, width = rng.uniform(60, 255), int(rng.choice([1, 1, 1, 2]))
        cv2.polylines(shine, [sixteenths], False, strength, width, cv2.LINE_AA, 4)
    share = cv2.GaussianBlur(shine, (0, 0), rng.uniform(0.4, 1.3)) * rng.uniform(0.4, 1) / 255
    paler: Array = crop + (255 - crop) * share[..., None]
    return paler.astype(np.uint8)
