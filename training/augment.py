"""Cheap changes that make one rendered scene many."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from training.hindrances import hinder
from vision.reader import nets
from vision.render.geometry import Array
from vision.render.paint import hsv

MIDDLE = (nets.CROP - 1) / 2
CUBIC = 0.35  # share of the crops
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
    return recolour(rng, hinder(rng, crop, 0.45 * nets.CROP_DIE, 0.5))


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
