"""What a die is made of, and the light that falls on it."""

import math
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from vision.render.geometry import Array
from vision.render.paint import any_colour, brightness, hsv, log_uniform, write


@dataclass(frozen=True, eq=False)
class DieStyle:
    """By default, an ivory die with black pips. Lengths are in half edges."""

    body: Array = field(default_factory=lambda: hsv(0.12, 0.08, 0.93))
    pip: Array = field(default_factory=lambda: hsv(0, 0, 0.07))
    red_faces: tuple[int, ...] = ()
    pip_radius: float = 0.18
    ace_radius: float = 0.2
    spacing: float = 0.5  # from the middle of a face to a row of pips
    six_spacing: tuple[float, float] = (0.48, 0.52)  # between its rows, and along them
    mirrored: tuple[bool, bool, bool] = (False, False, False)  # the two, the three and the six
    two_abreast: bool = False  # side by side, as on Chinese dice, and not corner to corner
    dimple: float = 0.5  # the slope at a pip's rim
    ringed: bool = False  # each pip is a dot within a ring
    edge_radius: float = 0.14
    corner_reach: float = 1.55  # corners are ground to a ball of this radius
    gloss: float = 0.4
    sheen: float = 0.0  # how far a lamp's reflection pales the top face
    vein: Array | None = None  # a second colour, for marbled, speckled and wooden dice
    vein_frequency: float = 3.0
    vein_stretch: float = 1.0
    clarity: float = 0.0  # 0 is opaque
    wear: float = 0.0
    lettering: Array | None = None  # a maker's mark, as a mask over one face
    lettered_face: int = 6
    seed: int = 0

    @classmethod
    def random(cls, rng: Generator) -> "DieStyle":
        kind = rng.choice(
            ["white", "colour", "pastel", "black", "clear", "marbled", "wood"],
            p=[0.25, 0.23, 0.06, 0.09, 0.17, 0.15, 0.05],
        )
        body = _body(rng, kind)
        vein = None
        if kind == "marbled":
            vein = any_colour(rng) if rng.random() < 0.5 else body * rng.uniform(0.3, 1.5) + 0.1
            vein = body + (vein - body) * rng.uniform(0.4, 1)
        elif kind == "wood":
            vein = body * rng.uniform(0.65, 0.92)
        pip = _pip(rng, body if vein is None else (body + vein) / 2)
        spacing = rng.triangular(0.29, 0.47, 0.66)
        radius = min(rng.uniform(0.11, 0.28), spacing * 0.52, 0.86 - spacing)
        large_ace = rng.random() < 0.2
        along = max(spacing * rng.uniform(0.95, 1.12), radius * 2.02)
        reach = max(rng.uniform(1.3, 1.78), math.hypot(1, spacing * 1.414 + radius))
        lettering = None
        if rng.random() < 0.06:
            lettering = np.zeros((64, 64), np.uint8)
            write(rng, lettering, int(rng.integers(2, 6)), rng.uniform(7, 14), 32, 32)
        reds = [(), (1,), (1, 4)][rng.choice(3, p=[0.3, 0.3, 0.4] if large_ace else [0.9, 0.1, 0])]
        style = cls(
            body=body,
            pip=hsv(0, 0, 1) if kind == "pastel" else pip,
            red_faces=reds if kind in ("white", "wood") else (),
            pip_radius=radius,
            ace_radius=rng.uniform(0.26, 0.46) if large_ace else radius * rng.uniform(1, 1.15),
            spacing=spacing,
            six_spacing=(spacing * rng.uniform(0.78, 1.03), along),
            mirrored=(rng.random() < 0.5, rng.random() < 0.5, rng.random() < 0.5),
            dimple=rng.uniform(0, 1.25) if rng.random() < 0.85 else 0,
            ringed=rng.random() < 0.03,
            edge_radius=min(0.03 + 0.42 * rng.random() ** 1.6, 1.05 - along - radius),
            corner_reach=reach,
            gloss=rng.uniform(0, 0.25) if kind == "wood" else rng.uniform(0.05, 1),
            sheen=rng.uniform(0.1, 0.65) if rng.random() < 0.13 else 0,
            vein=vein,
            vein_frequency=log_uniform(rng, 1.5, 16),
            vein_stretch=rng.uniform(4, 10) if kind == "wood" else log_uniform(rng, 1, 4),
            clarity=rng.uniform(0.3, 1) if kind == "clear" else 0,
            wear=rng.uniform(0.2, 1) if rng.random() < 0.22 else 0,
            lettering=lettering,
            lettered_face=int(rng.choice([2, 4, 6])),
            seed=int(rng.integers(2**31)),
        )
        return replace(style, two_abreast=style.seed % 100 < (50 if large_ace else 5))


def _body(rng: Generator, kind: str) -> Array:
    if kind == "white":
        return hsv(rng.uniform(0.08, 0.18), rng.uniform(0, 0.6) ** 2, rng.uniform(0.72, 1))
    if kind == "black":
        return hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.03, 0.25))
    if kind == "pastel":
        return hsv(rng.random(), rng.uniform(0.15, 0.5), rng.uniform(0.7, 0.95))
    if kind == "wood":
        return hsv(rng.uniform(0.04, 0.12), rng.uniform(0.25, 0.7), rng.uniform(0.35, 0.95))
    hue = rng.normal(0, 0.02) if rng.random() < 0.3 else rng.random()
    return hsv(hue, 1 - rng.uniform(0, 0.87) ** 2, rng.uniform(0.3, 1))


def _pip(rng: Generator, body: Array) -> Array:
    """A paint that a maker would choose for this body: one that can be seen."""
    while True:
        white = hsv(0.13, rng.uniform(0, 0.15), rng.uniform(0.65, 1))
        black = hsv(rng.random(), rng.uniform(0, 0.4), rng.uniform(0.02, 0.22))
        gold = hsv(rng.uniform(0.1, 0.15), rng.uniform(0.35, 0.8), rng.uniform(0.65, 1))
        paint = [white, black, gold, any_colour(rng)][rng.choice(4, p=[0.48, 0.3, 0.1, 0.12])]
        least = 0.25 if rng.random() < 0.25 else 0.4
        if abs(brightness(paint - body)) > least or np.abs(paint - body).max() > least + 0.35:
            return paint


@dataclass(frozen=True)
class Lamp:
    position: tuple[float, float, float] = (-12.0, 14.0, 36.0)
    strength: float = 0.45
    softness: float = 0.12  # its apparent radius, in radians


@dataclass(frozen=True)
class Light:
    """Lamps and the room's own light, which together light a top face fully."""

    lamps: tuple[Lamp, ...] = (Lamp(),)
    side_light: float = 0.7  # how much of the room's light reaches a side face

    @property
    def ambient(self) -> float:
        return 1 - sum(lamp.strength for lamp in self.lamps)

    @classmethod
    def random(cls, rng: Generator) -> "Light":
        lamps = []
        direct = rng.uniform(0.05, 0.8)
        for share in rng.dirichlet(np.ones(rng.choice([1, 1, 2, 3]))):
            slope, heading = rng.uniform(0, 1.15), rng.uniform(0, math.tau)
            far = log_uniform(rng, 14, 120)
            out, up = far * math.sin(slope), far * math.cos(slope)
            position = (out * math.cos(heading), out * math.sin(heading), up)
            lamps.append(Lamp(position, float(direct * share), log_uniform(rng, 0.02, 0.4)))
        return cls(tuple(lamps), rng.uniform(0.35, 1))
