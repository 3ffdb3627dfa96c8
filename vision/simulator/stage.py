"""A tray under a camera, and the things that are in view."""

import math
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render import props
from vision.render.geometry import Array, Camera, Pose
from vision.render.paint import any_colour, fill, hsv, oval, shade, soften
from vision.render.styles import DieStyle, Light
from vision.render.surfaces import any_surface, baize
from vision.simulator.sprites import Sprite, die_sprites, to_bytes

PropName = Literal["hand", "cup", "rake", "counter", "glass"]
BEYOND_TRAY = 0.07  # the share of the picture, on each side
WIDER = 4 / 3
RIM = 14  # pixels
GRAIN_ROOM = 61
TUMBLES = 10
SHUTTER = 0.4  # the share of a frame's time for which it is open


@dataclass(frozen=True, eq=False)
class Look:
    """A table's appearance. By default: ivory dice on green baize, under a decent webcam."""

    width: int = 640
    height: int = 480
    die_size: float = 44.0
    slant: float = 0.0
    style: DieStyle = field(default_factory=DieStyle)
    light: Light = field(default_factory=Light)
    lining: Literal["baize", "dyed", "patterned"] = "baize"
    blur: float = 0.6
    grain: float = 1.5  # in levels of 255
    flicker: float = 0.0
    shake: int = 0  # pixels each way
    beyond: float = BEYOND_TRAY
    patterned_table: bool = False

    @classmethod
    def random(cls, rng: Generator) -> "Look":
        return cls(
            width=480,
            height=360,
            die_size=rng.uniform(28, 42),
            slant=rng.uniform(0, 0.2),
            style=DieStyle.random(rng),
            light=Light.random(rng),
            lining=("baize", "dyed", "patterned")[rng.choice(3, p=[0.25, 0.4, 0.35])],
            blur=rng.uniform(0.4, 0.9),
            grain=rng.uniform(0.7, 4),
            flicker=rng.choice([0, 0, 0.04]),
            shake=int(rng.choice([0, 0, 0, 1])),
        )

    def widened(self) -> "Look":
        """The same tray, with more than half the picture left for the table that it stands on."""
        width, height = round(WIDER * self.width), round(WIDER * self.height)
        beyond = (1 - (1 - 2 * self.beyond) / WIDER) / 2
        return replace(self, width=width, height=height, beyond=beyond, patterned_table=True)


@dataclass(eq=False)
class Thing:
    """A prop or a die, at a place in pixels. `face` is a die's, while it lies flat."""

    body: Sprite
    at: Array
    shadow: Sprite | None = None
    face: int | None = None
    drawn_at: Array | None = None


class Stage:
    """Draws the tray, then `beside` it, `clutter`, `dice`, `above` (hands, cups) and `in_palm`."""

    def __init__(self, rng: Generator, look: Look) -> None:
        self.look = look
        self.beside: list[Thing] = []
        self.clutter: list[Thing] = []
        self.dice: list[Thing] = []
        self.above: list[Thing] = []
        self.in_palm: list[Thing] = []
        self.brightness = 1.0
        self.knock = (0, 0)  # how far the picture has shifted for good
        self.arm_heading = int(rng.integers(4)) * math.pi / 2 + rng.uniform(-0.3, 0.3)
        self._rng = rng
        self._camera = Camera(look.width, look.height, look.die_size, slant=look.slant)
        self.middle = np.array([look.width, look.height]) / 2
        left, top = round(look.beyond * look.width), round(look.beyond * look.height)
        self.floor = (left, top, look.width - left, look.height - top)  # and right and bottom
        tray = self._draw_tray()
        self._cloth = np.maximum(tray[top:-top, left:-left].mean((0, 1)), 0.03)
        self._tray = to_bytes(soften(tray, look.blur))
        grain = rng.standard_normal(np.add(tray.shape[:2], GRAIN_ROOM), np.float32)
        self._grain = cv2.cvtColor(to_bytes(0.5 + grain * look.grain / 255), cv2.COLOR_GRAY2BGR)
        self._prop_seed = int(rng.integers(2**31))
        self.prop = cache(self._draw_prop)
        self._tumbling = cache(self._draw_tumbling)

    def die(self, at: Array, face: int, lean: float = 0.0) -> Thing:
        """A die at rest, not yet on the stage. One that leans, in radians, is cocked."""
        x, y, _ = self._camera.on_table(at[0], at[1], 1)
        pose = Pose.resting(x, y, face, self._rng.uniform(0, math.tau))
        if lean:
            pose = pose.tipped(lean, self._rng.uniform(0, math.tau))
        look = self.look
        shadow, body = die_sprites(
            self._camera, look.light, pose, look.style, self._cloth, look.blur
        )
        return Thing(body, at, shadow, None if lean else face)

    def within_walls(self, room: float) -> tuple[Array, Array]:
        """The least and the greatest place that is `room` dice from the tray's walls."""
        margin = room * self.look.die_size
        return np.add(self.floor[:2], margin), np.subtract(self.floor[2:], margin)

    def tumbling(self) -> Thing:
        """A die as it might be caught in mid-roll, which is sometimes nearly flat."""
        return replace(self._tumbling(int(self._rng.integers(TUMBLES))))

    def draw(self) -> Image:
        frame = self._tray.copy()
        for layer in (self.beside, self.clutter, self.dice, self.above, self.in_palm):
            for thing in layer:
                if thing.shadow:
                    thing.shadow.lay(frame, thing.at)
            for thing in layer:
                step = thing.at - (thing.at if thing.drawn_at is None else thing.drawn_at)
                body = thing.body.smeared(step * SHUTTER) if thing.shadow else thing.body
                body.lay(frame, thing.at)
                thing.drawn_at = thing.at
        return self._expose(frame)

    def _expose(self, frame: Image) -> Image:
        shift = self._rng.integers(-self.look.shake, self.look.shake + 1, 2) + self.knock
        if shift.any():
            frame = np.roll(frame, (shift[1], shift[0]), axis=(0, 1))
        gain = self.brightness * (1 + self.look.flicker * self._rng.uniform(-1, 1))
        x, y = self._rng.integers(GRAIN_ROOM, size=2)
        grain = self._grain[y : y + self.look.height, x : x + self.look.width]
        return cv2.addWeighted(frame, gain, grain, 1, -128)

    def _draw_tray(self) -> Array:
        rng, shape, size = self._rng, (self.look.height, self.look.width), self.look.die_size
        if self.look.lining == "patterned":
            cloth = any_surface(rng, shape, size)
        else:
            cloth = baize(rng, shape, any_colour(rng) if self.look.lining == "dyed" else None)
        wood = baize(rng, shape, hsv(0.07, 0.55, 0.3))
        canvas = any_surface(rng, shape, size) if self.look.patterned_table else wood
        left, top, right, bottom = self.floor
        tray = np.s_[top - RIM : bottom + RIM, left - RIM : right + RIM]
        canvas[tray] = wood[tray] * 1.7
        canvas[top - 3 : bottom + 3, left - 3 : right + 3] *= 0.3
        canvas[top:bottom, left:right] = cloth[top:bottom, left:right]
        return canvas

    def _draw_tumbling(self, index: int) -> Thing:
        return self.die(self._camera.centre, index % 6 + 1, self._rng.uniform(0.05, 0.78))

    def _draw_prop(self, name: PropName, variety: int = 0) -> Sprite:
        size = self.look.die_size

        def draw(canvas: Array, at: Array) -> None:
            rng = np.random.default_rng((self._prop_seed, variety))
            if name == "hand":
                props.draw_hand(canvas, rng, at - self.arm * size * 6.5, size, self.arm_heading)
            elif name == "rake":
                self._draw_rake(canvas, at)
            elif name == "cup":
                props.draw_cup(canvas, rng, at, size * 1.15)
            else:
                (props.draw_glass if name == "glass" else props.draw_counter)(canvas, rng, at, size)

        side = 2 * self.look.width if name in ("hand", "rake") else round(size * 9)
        return Sprite.of(draw, side, self.look.blur)

    @property
    def arm(self) -> Array:
        """The way from the tray to the thrower. A hand's place is the middle of its palm."""
        return np.array([math.cos(self.arm_heading), math.sin(self.arm_heading)])

    def _draw_rake(self, canvas: Array, at: Array) -> None:
        size, length = self.look.die_size, self.look.width
        head = oval(at, size * 2.6, 0.1, self.arm_heading + math.pi / 2, 8)
        stick = oval(
            at + self.arm * length / 2, length / 2, size / 3 / length, self.arm_heading, 12
        )
        for part in (head, stick):
            shade(canvas, part + size * 0.15, 0.3, size * 0.1)
            fill(canvas, part, hsv(0.1, 0.5, 0.75))
