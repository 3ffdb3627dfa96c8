"""What dice are thrown on: cloth, wood, stone, carpet and printed patterns."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.render.geometry import Array
from vision.render.paint import (
    any_colour,
    blend,
    clouds,
    fill,
    hsv,
    ink,
    log_uniform,
    noise,
    oval,
    write,
)

Shape = tuple[int, int]


def baize(rng: Generator, shape: Shape, colour: Array | None = None) -> Array:
    """Plain cloth, green unless told."""
    nap = 1 + 0.025 * noise(rng, shape, 1.5) + 0.02 * noise(rng, shape, 60)
    cloth: Array = nap[..., None] * (hsv(0.41, 0.72, 0.42) if colour is None else colour)
    return cloth


def any_surface(rng: Generator, shape: Shape, die_size: float) -> Array:
    """A canvas of (height, width) pixels, with its pattern scaled to suit the dice."""
    kinds = (_plain, wood, _stone, _speckle, _weave, _repeat, _patchwork, _page)
    kind = kinds[rng.choice(len(kinds), p=[0.27, 0.15, 0.13, 0.13, 0.11, 0.1, 0.07, 0.04])]
    canvas = kind(rng, shape, die_size)
    if rng.random() < 0.2:
        crumbs = noise(rng, shape, log_uniform(rng, 1.2, 5)) - rng.uniform(1.9, 2.8)
        blend(canvas, any_colour(rng), np.clip(crumbs * 3, 0, 1))
    if rng.random() < 0.25:
        _strew_lint(canvas, rng, die_size)
    return canvas


def _strew_lint(canvas: Array, rng: Generator, size: float) -> None:
    """Specks and threads that stand out from the cloth, as pips do from a die."""
    colour = hsv(0.12, rng.uniform(0, 0.3), 0.1 if canvas.mean() > 0.5 else 0.9)
    count = min(int(canvas[..., 0].size / size**2 * log_uniform(rng, 0.4, 8)), 600)
    with ink(canvas, colour, rng.uniform(0.3, 1)) as mask:
        for x, y, angle, fade, wide, long in rng.random((count, 6)):
            radius = size * (0.012 + 0.09 * wide**3)
            axes = (round(16 * radius), round(16 * (radius + size * 0.2 * long**5)))
            centre = (round(16 * x * mask.shape[1]), round(16 * y * mask.shape[0]))
            cv2.ellipse(
                mask, centre, axes, 180 * angle, 0, 360, (80 + 175 * fade,), -1, cv2.LINE_AA, 4
            )


def _mix(first: Array, second: Array, share: Array) -> Array:
    share = np.clip(share, 0, 1).astype(np.float32)
    return cv2.merge([share * float(b - a) + float(a) for a, b in zip(first, second, strict=True)])


def _pair(rng: Generator) -> tuple[Array, Array]:
    first = any_colour(rng)
    if rng.random() < 0.6:
        return first, first * rng.uniform(0.05, 0.8)
    return first, any_colour(rng)


def _grid(rng: Generator, shape: Shape, wobble: float) -> tuple[Array, Array]:
    """Pixel coordinates, turned at random and a little bent."""
    y = np.arange(shape[0], dtype=np.float32)[:, None]
    x = np.arange(shape[1], dtype=np.float32)[None, :]
    angle = rng.uniform(0, math.tau)
    u = x * math.cos(angle) + y * math.sin(angle) + wobble * noise(rng, shape, 60)
    v = y * math.cos(angle) - x * math.sin(angle) + wobble * noise(rng, shape, 60)
    return u, v


def _plain(rng: Generator, shape: Shape, size: float) -> Array:
    pale = hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.6, 1))
    colour = pale if rng.random() < 0.3 else any_colour(rng)
    nap = log_uniform(rng, 0.004, 0.15) * noise(rng, shape, log_uniform(rng, 1, 3))
    folds = log_uniform(rng, 0.005, 0.12) * clouds(rng, shape, size * rng.uniform(0.5, 3))
    cloth: Array = (1 + nap + folds)[..., None] * colour
    return cloth


def wood(rng: Generator, shape: Shape, size: float) -> Array:
    u, v = _grid(rng, shape, log_uniform(rng, 0.5, 10))
    board = clouds(rng, (256, 256), log_uniform(rng, 2, 14), rng.uniform(6, 30))
    grain = cv2.remap(board, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    pale = hsv(rng.uniform(0.03, 0.14), rng.uniform(0.1, 0.75), rng.uniform(0.3, 0.95))
    canvas = _mix(pale, pale * rng.uniform(0.4, 0.9), 0.4 + 0.3 * grain)
    if rng.random() < 0.3:
        canvas[v % (size * rng.uniform(1.5, 6)) < 1.6] *= 0.45
    return canvas


def _stone(rng: Generator, shape: Shape, size: float) -> Array:
    u, v = _grid(rng, shape, log_uniform(rng, 1, 20))
    slab = clouds(rng, (256, 256), size * log_uniform(rng, 0.12, 1.5), log_uniform(rng, 1, 4))
    field = cv2.remap(slab, u, v, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    if rng.random() < 0.35:
        field = 1 - 3 * np.abs(field)
    return _mix(*_pair(rng)[::-1], (field - rng.uniform(-0.6, 1.2)) * log_uniform(rng, 0.25, 3))


def _speckle(rng: Generator, shape: Shape, size: float) -> Array:
    first, second = _pair(rng)
    grain = max(size * log_uniform(rng, 0.03, 0.25), 1)
    flecks = (noise(rng, shape, grain) - rng.uniform(-0.7, 1.2)) * log_uniform(rng, 0.3, 2.5)
    canvas = _mix(first, second, flecks)
    if rng.random() < 0.5:
        blend(canvas, any_colour(rng), np.clip(noise(rng, shape, grain * 1.3) - 0.6, 0, 1))
    return canvas


def _weave(rng: Generator, shape: Shape, size: float) -> Array:
    u, v = _grid(rng, shape, log_uniform(rng, 0.2, 3))
    pitch = max(size * log_uniform(rng, 0.07, 0.6), 2.5) / math.tau
    warp, weft = np.sin(u / pitch), np.sin(v / pitch / log_uniform(rng, 0.6, 2))
    threads = warp * weft if rng.random() < 0.5 else (warp + rng.random() * weft) / 1.5
    tufts = log_uniform(rng, 0.1, 1.2) * noise(rng, shape, max(pitch * 2.5, 1))
    return _mix(*_pair(rng), 0.5 + log_uniform(rng, 0.1, 0.7) * (threads + tufts))


def _repeat(rng: Generator, shape: Shape, size: float) -> Array:
    """Polka dots, checks, stripes, tiles or a grille: what a pip counter falls for."""
    u, v = _grid(rng, shape, log_uniform(rng, 0.1, 10))
    pitch = size * log_uniform(rng, 0.2, 1.8)
    u, v = u / pitch, v / pitch
    if rng.random() < 0.3:
        u += np.floor(v) / 2
    du, dv = np.abs(u % 1 - 0.5), np.abs(v % 1 - 0.5)
    shapes = (
        rng.uniform(0.08, 0.4) - np.hypot(du, dv),
        rng.uniform(0.25, 0.47) - np.maximum(du, dv),
        np.minimum(np.abs(du - 0.25), np.abs(dv - 0.25)) * np.sign((du - 0.25) * (dv - 0.25)),
        rng.uniform(0.05, 0.4) - du,
    )
    inside = shapes[rng.choice(4, p=[0.38, 0.42, 0.1, 0.1])]
    canvas = _plain(rng, shape, size)
    blend(canvas, any_colour(rng), np.clip(inside * pitch + 0.5, 0, 1))
    return canvas


def _patchwork(rng: Generator, shape: Shape, size: float) -> Array:
    """Overlapping shapes of all sizes, which stand in for any busy picture."""
    canvas = _plain(rng, shape, size)
    palette = [any_colour(rng) for _ in range(rng.integers(2, 7))]
    count = int(min(shape[0] * shape[1] / size**2 * rng.uniform(0.5, 3), 300))
    for radius in sorted((size * log_uniform(rng, 0.06, 1.3) for _ in range(count)), reverse=True):
        centre = rng.random(2) * shape[::-1]
        outline = oval(centre, radius, rng.uniform(0.2, 1), rng.uniform(0, 3), rng.uniform(1, 5))
        fill(canvas, outline, palette[rng.integers(len(palette))] * rng.uniform(0.75, 1.1))
    return canvas


def _page(rng: Generator, shape: Shape, size: float) -> Array:
    canvas = _plain(rng, shape, size)
    height = max(size * log_uniform(rng, 0.2, 1), 4)
    with ink(canvas, any_colour(rng)) as mask:
        for y in np.arange(0, shape[0], height * rng.uniform(1.4, 3)):
            write(rng, mask, int(1.5 * shape[1] / height), height, shape[1] / 2, float(y))
    return canvas
