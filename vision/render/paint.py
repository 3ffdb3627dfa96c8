"""Colours, noise and soft-edged painting."""

import colorsys
import math
import string
from collections.abc import Iterator
from contextlib import contextmanager

import cv2
import numpy as np
import numpy.typing as npt
from numpy.random import Generator

from vision.render.geometry import Array

SUBPIXEL_BITS = 4
CIRCLE = np.array([(math.cos(k * math.tau / 40), math.sin(k * math.tau / 40)) for k in range(40)])


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def hsv(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Array:
    saturation = rng.uniform(0, 0.2) if rng.random() < 0.45 else rng.uniform(0.2, 1)
    return hsv(rng.random(), saturation, rng.uniform(0.04, 1))


def brightness(colour: Array) -> float:
    return float(colour @ np.array([0.114, 0.587, 0.299]))


def noise(rng: Generator, shape: tuple[int, ...], grain: float, stretch: float = 1) -> Array:
    """Smooth noise of about unit spread, with features `grain` pixels across."""
    height, width = shape[:2]
    cells = (int(height / grain) + 2, int(width / grain / stretch) + 2)
    coarse = rng.standard_normal(cells, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Generator, shape: tuple[int, ...], grain: float, stretch: float = 1) -> Array:
    """Noise with finer and finer detail laid over it."""
    total = noise(rng, shape, grain, stretch)
    fall = rng.uniform(0.35, 0.8)
    for octave in range(1, 4):
        if grain / 2.5**octave >= 1:
            total += fall**octave * noise(rng, shape, grain / 2.5**octave, stretch)
    return total


def blend(canvas: Array, colour: Array, alpha: Array) -> None:
    """Lay a colour, or a picture of the canvas's size, over the canvas."""
    # Numpy is slow to repeat along a last axis of three, so both are spread out first.
    paint = colour[None].repeat(canvas.shape[1], axis=0) if colour.ndim == 1 else colour
    change = paint.astype(np.float32, copy=False) - canvas
    change *= cv2.cvtColor(alpha.astype(np.float32, copy=False), cv2.COLOR_GRAY2BGR)
    canvas += change


def soften(picture: Array, sigma: float) -> Array:
    if sigma > 3:
        side = 2 * round(1.2 * sigma) + 1
        return cv2.blur(cv2.blur(picture, (side, side)), (side, side))
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma > 0.25 else picture


def window(canvas: Array, points: Array, margin: float) -> tuple[Array, Array]:
    """A view of the canvas round some points, which may be empty, and its top left corner."""
    low = np.maximum(points.min(axis=0) - margin, 0).astype(int)
    high = np.maximum(points.max(axis=0) + margin + 2, 0).astype(int)
    return canvas[low[1] : high[1], low[0] : high[0]], low


def polygon_mask(shape: tuple[int, ...], points: Array, sigma: float = 0) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    fixed = np.round(points * 2**SUBPIXEL_BITS).astype(np.int32)
    cv2.fillPoly(mask, [fixed], (255,), cv2.LINE_AA, SUBPIXEL_BITS)
    return soften(mask.astype(np.float32) / 255, sigma)


def fill(canvas: Array, points: Array, colour: Array, alpha: float = 1, sigma: float = 0) -> None:
    view, origin = window(canvas, points, 2.5 * sigma + 1)
    if view.size:
        blend(view, colour, alpha * polygon_mask(view.shape, points - origin, sigma))


def shade(canvas: Array, points: Array, depth: float, sigma: float) -> None:
    fill(canvas, points, np.zeros(3, np.float32), depth, sigma)


def oval(
    centre: npt.ArrayLike, radius: float, squash: float = 1, angle: float = 0, power: float = 2
) -> Array:
    """The outline of an ellipse, which a higher `power` makes a rounded rectangle."""
    ring = np.sign(CIRCLE) * np.abs(CIRCLE) ** (2 / power) * (radius, radius * squash)
    outline: Array = np.asarray(centre) + ring @ spin(angle).T
    return outline


def spin(angle: float) -> Array:
    return np.array([(math.cos(angle), -math.sin(angle)), (math.sin(angle), math.cos(angle))])


@contextmanager
def ink(canvas: Array, colour: Array, alpha: float = 1) -> Iterator[Array]:
    """An 8-bit mask for OpenCV to draw on, which is then printed on the canvas."""
    mask = np.zeros(canvas.shape[:2], np.uint8)
    yield mask
    blend(canvas, colour, mask.astype(np.float32) * (alpha / 255))


def write(rng: Generator, mask: Array, letters: int, height: float, x: float, y: float) -> None:
    """Print some letters at random, centred on (x, y)."""
    alphabet = list(string.ascii_letters + string.digits * 3 + "OO88%&:.,")
    text = "".join(rng.choice(alphabet, letters))
    font, scale = int(rng.choice([0, 2, 3, 4, 6])), height / 22
    weight = max(1, round(scale * rng.uniform(1, 3)))
    (wide, tall), _ = cv2.getTextSize(text, font, scale, weight)
    origin = (round(x - wide / 2), round(y + tall / 2))
    cv2.putText(mask, text, origin, font, scale, (255,), weight, cv2.LINE_AA)
