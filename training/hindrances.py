"""What may come between a face and the camera, painted on a crop whose label stays the same.

Some hide a pip or mimic one. The nets then learn to doubt, where they would have been wrong.
Each is painted about the crop's middle, and `reach` is half the face's width.
"""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.render.geometry import Array
from vision.render.paint import any_colour, log_uniform, oval, polygon_mask, spin

HEADROOM = 200  # of 255. On a lighter face a burnt-out spot would not show.


def dazzle(rng: Generator, crop: Array, reach: float) -> Array:
    """Add a lamp's reflection within `reach` of the middle, as a polished face gives."""
    centre = len(crop) / 2 + rng.normal(0, 0.35 * reach, 2)
    patch = oval(centre, reach * rng.uniform(0.3, 1.1), rng.uniform(0.4, 1), rng.uniform(0, 3), 3)
    face = oval((len(crop) / 2,) * 2, reach, power=3)
    shape = crop.shape[:2]
    share = polygon_mask(shape, patch, rng.uniform(0.3, 1.5)) * polygon_mask(shape, face, 0.6)
    paler: Array = crop + (255 - crop) * (share * rng.uniform(0.25, 0.7))[..., None]
    return paler.astype(np.uint8)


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


def burn(rng: Generator, crop: Array, reach: float) -> Array:
    """Add a round highlight, which may be strong enough to burn a pip out."""
    x, y = _from_middle(crop) - rng.normal(0, 0.35 * reach, (2, 1, 1))
    light = np.exp(-(x * x + y * y) / (reach * rng.uniform(0.15, 0.65)) ** 2)
    gain = min(HEADROOM / (float(_body(crop).mean()) + 1), 1)
    burnt: Array = np.minimum(crop * gain + light[..., None] * rng.uniform(80, 400), 255)
    return burnt.astype(np.uint8)


def shade(rng: Generator, crop: Array, reach: float) -> Array:
    """Lay the edge of a deep shadow across it, or a band of one."""
    beyond = _across(rng, crop, 0.5 * reach)
    if rng.random() < 0.3:
        beyond = (reach * rng.uniform(0.3, 1) - np.abs(beyond)) * rng.choice([-1, 1])
    share = np.clip(0.5 + beyond / log_uniform(rng, 1, 5), 0, 1)
    darker: Array = crop * (1 - rng.uniform(0.3, 0.8) * share)[..., None]
    return darker.astype(np.uint8)


def cross(rng: Generator, crop: Array, reach: float) -> Array:
    """Lay a stick across it, such as a rake's handle, of a colour that shows."""
    inside = reach * rng.uniform(0.1, 0.35) - np.abs(_across(rng, crop, 0.45 * reach))
    body = _body(crop)
    while np.abs((colour := 255 * any_colour(rng)) - body).max() < 35:
        pass
    crossed: Array = crop + (colour - crop) * np.clip(0.5 + inside / 1.3, 0, 1)[..., None]
    return crossed.astype(np.uint8)


def blot(rng: Generator, crop: Array, reach: float) -> Array:
    """Add a smudge, most often where a middle pip would be. It darkens what is there."""
    centre = (len(crop) - 1) / 2 + rng.normal(0, rng.choice([0.1, 0.4]) * reach, 2)
    smudge = oval(centre, reach * rng.uniform(0.12, 0.4), rng.uniform(0.35, 1), rng.uniform(0, 3))
    share = polygon_mask(crop.shape[:2], smudge, rng.uniform(0.5, 1.6))
    darker: Array = crop * (1 - rng.uniform(0.2, 0.8) * share)[..., None]
    return darker.astype(np.uint8)


_SHARES = ((glint, 0.16), (dazzle, 0.13), (burn, 0.06), (shade, 0.1), (cross, 0.05))


def hinder(rng: Generator, crop: Array, reach: float, how_often: float = 1) -> Array:
    for paint, share in _SHARES:
        if rng.random() < share * how_often:
            crop = paint(rng, crop, reach)
    return crop


def _body(crop: Array) -> Array:
    third = len(crop) // 3
    colour: Array = np.median(crop[third:-third:2, third:-third:2].reshape(-1, 3), axis=0)
    return colour


def _from_middle(crop: Array) -> Array:
    offsets: Array = np.indices(crop.shape[:2], np.float32) - (len(crop) - 1) / 2
    return offsets


def _across(rng: Generator, crop: Array, spread: float) -> Array:
    """How far each pixel lies to one side of a line near the middle."""
    (x, y), heading = _from_middle(crop), rng.uniform(0, math.tau)
    distances: Array = x * math.cos(heading) + y * math.sin(heading) - rng.normal(0, spread)
    return distances
