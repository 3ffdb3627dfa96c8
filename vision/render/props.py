"""What is on a table besides dice: hands, cups, counters, coins, print and the tray's walls.

Each is drawn flat, at a place in pixels and to the scale of a die `size` pixels across. The same
seed draws the same prop again, so a simulator can move one about.
"""

import math
from collections.abc import Callable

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
    oval,
    polygon_mask,
    shade,
    soften,
    spin,
    window,
    write,
)
from vision.render.surfaces import any_surface

Prop = Callable[[Array, Generator, Array, float], None]
WHITE = np.ones(3, np.float32)


def _solid(canvas: Array, rng: Generator, outline: Array, colour: Array, thickness: float) -> None:
    """A flat thing with some depth to it: its shadow, its side and its top."""
    shade(canvas, outline + rng.normal(0, thickness, 2), rng.uniform(0.1, 0.6), thickness * 0.6)
    fill(canvas, outline + rng.normal(0, thickness / 2, 2), colour * rng.uniform(0.5, 0.9))
    fill(canvas, outline, colour)


def _stamp(
    canvas: Array, rng: Generator, at: Array, height: float, letters: int, colour: Array
) -> None:
    view, origin = window(canvas, at[None], height * (letters / 2 + 0.7))
    if view.size:
        x, y = map(float, at - origin)
        with ink(view, colour) as mask:
            write(rng, mask, letters, height, x, y)
            turned = cv2.getRotationMatrix2D((x, y), rng.uniform(0, 360), 1)
            mask[:] = cv2.warpAffine(mask, turned, mask.shape[::-1])


def draw_counter(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """A plain counter, a button or a gaming chip."""
    radius, colour, trim = size * rng.uniform(0.4, 1.3), any_colour(rng), any_colour(rng)
    squash, angle = rng.uniform(0.85, 1), rng.uniform(0, math.tau)
    _solid(canvas, rng, oval(at, radius, squash), colour, size * 0.08)
    if rng.random() < 0.5:
        spots = int(rng.choice([4, 6, 8, 12]))
        for heading in angle + np.arange(spots) * math.tau / spots:
            centre = at + spin(heading)[:, 0] * radius * 0.84 * (1, squash)
            fill(canvas, oval(centre, radius * 0.13, 1.2, heading, 5), trim)
    if rng.random() < 0.6:
        inner = radius * rng.uniform(0.55, 0.85)
        fill(canvas, oval(at, inner, squash), trim if rng.random() < 0.5 else colour * 0.7)
        fill(canvas, oval(at, inner * rng.uniform(0.75, 0.95), squash), colour)
    if rng.random() < 0.5:
        _stamp(canvas, rng, at, radius * rng.uniform(0.4, 0.8), int(rng.integers(1, 3)), trim)


def draw_coin(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    radius = size * rng.uniform(0.45, 0.9)
    metal = hsv(rng.uniform(0.04, 0.14), rng.uniform(0, 0.7), rng.uniform(0.4, 0.95))
    _solid(canvas, rng, oval(at, radius), metal * rng.uniform(0.7, 1.2), size * 0.05)
    face = oval(at, radius * 0.87)
    relief_rng = np.random.default_rng(rng.integers(2**31))
    view, origin = window(canvas, face, 1)
    if view.size:
        relief = 1 + 0.17 * clouds(relief_rng, view.shape, max(radius / 3, 1))
        blend(view, relief[..., None] * metal, polygon_mask(view.shape, face - origin))


def draw_cup(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """A dice cup from above, opaque and at least 2.2 dice in radius."""
    radius, colour = size * rng.uniform(2.2, 2.9), any_colour(rng) * 0.8
    _solid(canvas, rng, oval(at, radius), colour, size * 0.3)
    drift = rng.normal(0, size * 0.2, 2)
    for step in np.linspace(0.1, 1, 5):
        ring = oval(at + drift * step, radius * (1 - 0.35 * step))
        fill(canvas, ring, colour * rng.uniform(0.6, 1.3), sigma=rng.uniform(0, 1.5))


def draw_glass(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """A drinking glass or a bowl: rings, a tint and glints."""
    radius, tint = size * rng.uniform(0.9, 2.4), any_colour(rng)
    drift = rng.normal(0, size * 0.15, 2)
    for step in range(rng.integers(2, 6)):
        ring = oval(at + drift * step, radius * (1 - 0.11 * step))
        fill(canvas, ring, tint * rng.uniform(0, 1.6), rng.uniform(0.15, 0.6), rng.uniform(0, 2))
    for heading in rng.uniform(0, math.tau, rng.integers(1, 6)):
        centre = at + spin(heading)[:, 0] * radius * rng.uniform(0.5, 1)
        glint = oval(centre, size * rng.uniform(0.04, 0.12), rng.uniform(1, 4), heading)
        fill(canvas, glint, WHITE * 1.2, sigma=0.7)


def draw_bowl(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """The inside of a cup or a shaker, for a die to lie in: rings round a floor."""
    colour, radius = any_colour(rng), size * rng.uniform(0.85, 1.6)
    floor = any_surface(rng, (canvas.shape[0], canvas.shape[1]), size * 0.7)
    for ring in np.sort(rng.uniform(1, 2, rng.integers(2, 8)))[::-1]:
        tone = colour * log_uniform(rng, 0.4, 1.8)
        fill(canvas, oval(at, radius * ring), tone, sigma=size * rng.uniform(0, 0.06))
    blend(canvas, floor, polygon_mask(canvas.shape, oval(at, radius), 0.7) * rng.random())


def draw_print(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """Lettering on the cloth, a card, a tile or a few keys."""
    paper, colour, angle = any_colour(rng), any_colour(rng), rng.uniform(0, math.tau)
    kind = rng.choice(["bare", "card", "keys"])
    if kind == "keys":
        half = size * rng.uniform(0.35, 0.65)
        if rng.random() < 0.5:
            paper, colour = hsv(0.6, 0.3, rng.uniform(0.03, 0.2)), WHITE * rng.uniform(0.5, 1)
        for key in range(rng.integers(1, 7)):
            centre = at + spin(angle) @ (key % 3, key // 3) * half * 2.3
            _solid(canvas, rng, oval(centre, half, 1, angle, 8), paper, size * 0.06)
            for _ in range(rng.integers(1, 3)):
                legend = centre + rng.uniform(-0.5, 0.5, 2) * half
                _stamp(
                    canvas,
                    rng,
                    legend,
                    half * rng.uniform(0.3, 0.9),
                    int(rng.integers(1, 3)),
                    colour,
                )
        return
    if kind == "card":
        card = oval(at, size * rng.uniform(0.7, 2.6), rng.uniform(0.4, 1), angle, 14)
        _solid(canvas, rng, card, paper, size * 0.03)
    _stamp(canvas, rng, at, size * log_uniform(rng, 0.3, 1.2), int(rng.integers(1, 6)), colour)


def draw_oddment(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """Something of no particular shape: a pebble, a wrapper, a game piece, a plug."""
    radius = size * log_uniform(rng, 0.25, 1.3)
    outline = oval(at, radius, rng.uniform(0.3, 1), rng.uniform(0, 3), log_uniform(rng, 1, 9))
    if rng.random() < 0.4:
        outline = outline[:: rng.integers(4, 14)]
        outline = outline + rng.normal(0, radius * 0.12, outline.shape)
    colour = any_colour(rng)
    _solid(canvas, rng, outline, colour, size * rng.uniform(0.03, 0.25))
    for _ in range(rng.integers(0, 5)):
        centre = at + rng.normal(0, radius * 0.4, 2)
        mark = oval(
            centre, radius * rng.uniform(0.2, 0.7), rng.uniform(0.1, 0.45), rng.uniform(0, 3)
        )
        fill(canvas, mark, any_colour(rng), rng.uniform(0.3, 1), rng.uniform(0, 1.5))


def draw_spots(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """Holes, studs or drops, which look like pips but have no die round them."""
    colour, radius = any_colour(rng), size * rng.uniform(0.06, 0.2)
    lattice = spin(rng.uniform(0, math.tau)) * radius * rng.uniform(2.4, 5)
    for _ in range(rng.integers(1, 9)):
        fill(canvas, oval(at + lattice @ rng.integers(-1, 2, 2), radius), colour)


def draw_cable(canvas: Array, rng: Generator, at: Array, size: float) -> None:
    """A cable, a pencil, a seam or a painted line."""
    steps = np.linspace(-1, 1, 24)[:, None]
    curve = at + steps * rng.normal(0, 4 * size, 2) + steps**2 * rng.normal(0, 2 * size, 2)
    weight = max(1, round(size * log_uniform(rng, 0.04, 0.45)))
    with ink(canvas, any_colour(rng)) as mask:
        cv2.polylines(mask, [curve.astype(np.int32)], False, (255,), weight, cv2.LINE_AA)


def draw_wall(canvas: Array, rng: Generator, at: Array, size: float, heading: float) -> None:
    """A tray's wall, whose foot runs through `at` and which rises towards `heading`."""
    frame = spin(heading).T
    span = 2.0 * max(canvas.shape)

    def band(near: float, far: float) -> Array:
        corners: Array = (
            at + np.array([(near, -span), (far, -span), (far, span), (near, span)]) @ frame
        )
        return corners

    shade(canvas, band(-size * rng.uniform(0, 0.7), size), rng.uniform(0.1, 0.6), size * 0.15)
    stuff = any_surface(rng, (canvas.shape[0], canvas.shape[1]), size / 2)
    rise, rim = size * rng.uniform(0.1, 1.3), size * rng.uniform(0.2, 0.9)
    blend(canvas, stuff * rng.uniform(0.5, 1), polygon_mask(canvas.shape, band(0, span)))
    blend(canvas, stuff * 1.15, polygon_mask(canvas.shape, band(rise, rise + rim)))
    if rng.random() < 0.6:
        fill(canvas, band(rise + rim, span), any_colour(rng), rng.uniform(0.6, 1))


def draw_hand(canvas: Array, rng: Generator, at: Array, size: float, heading: float) -> Array:
    """A hand and its sleeve, with a fingertip at `at`. Returns how much it hides of each pixel.

    The arm comes from `heading`, in radians from the picture's right towards its bottom.
    """
    skin = hsv(rng.uniform(0.02, 0.08), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    frame = spin(heading).T * size * rng.uniform(0.8, 1.15)
    finger_width = float(np.linalg.norm(frame[0]))
    mask = np.zeros(canvas.shape[:2], np.float32)

    def limb(
        start: tuple[float, float], end: tuple[float, float], width: float, colour: Array
    ) -> None:
        first, last = at + np.array([start, end]) @ frame
        way = last - first
        long, wide = float(np.linalg.norm(way)) / 2, finger_width * width / 2
        outline = oval((first + last) / 2, long, wide / long, math.atan2(way[1], way[0]), 3.5)
        shade(canvas, outline + size * 0.25, 0.25, size * 0.2)
        view, origin = window(canvas, outline, 2)
        if view.size:
            cover = polygon_mask(view.shape, outline - origin, 0.6)
            roundness = 0.35 + 0.7 * soften(cover, wide * 0.45)
            blend(view, roundness[..., None] * colour, cover)
            hidden, _ = window(mask, outline, 2)
            np.maximum(hidden, cover, out=hidden)

    spread = rng.uniform(0.95, 1.5)
    for finger, short in ((-1, 0.5), (0, 0.0), (1, 0.4), (2, 1.3), (-2.3, 3.0)):
        tip = (short + (rng.uniform(0, 1.2) if finger else 0) - 0.3, finger * spread)
        limb(tip, (6.0 + short / 2, finger * 0.9), 1.05, skin)
        if rng.random() < 0.7:
            nail = oval(at + np.add(tip, (0.5, 0)) @ frame, finger_width * 0.36, 0.8, heading, 2.6)
            fill(canvas, nail, skin * 0.8 + 0.2, 0.8, 0.6)
    limb((3.8, 0.3), (10.5, 0.3), 4.7, skin)
    limb((8.5, 0.3), (16, 0.3), 3.6, skin)
    limb((11.5, 0.3), (45, 0.3), 5, any_colour(rng))
    return mask


CLUTTER: tuple[Prop, ...] = (
    draw_counter,
    draw_counter,
    draw_coin,
    draw_cup,
    draw_glass,
    draw_bowl,
    draw_print,
    draw_print,
    draw_oddment,
    draw_oddment,
    draw_spots,
    draw_cable,
)
