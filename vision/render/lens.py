"""Turns a canvas into what a camera would give: uneven light, blur, noise and JPEG."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.reading import Image
from vision.render.geometry import Array
from vision.render.paint import log_uniform, noise, oval, polygon_mask, soften


def light_unevenly(canvas: Array, rng: Generator, die_size: float) -> None:
    """Add what the room does to the whole scene: fall-off, the shadows of things, and glare."""
    shape = canvas.shape[:2]
    gain = np.exp(noise(rng, shape, die_size * rng.uniform(3, 9)) * rng.uniform(0, 0.25))

    def patch(low: float, high: float, squash: float, blur: float) -> Array:
        radius = die_size * rng.uniform(low, high)
        outline = oval(rng.random(2) * shape[::-1], radius, squash, rng.uniform(0, math.pi))
        return polygon_mask(shape, outline, die_size * blur)

    if rng.random() < 0.25:
        gain *= 1 - rng.uniform(0.2, 0.7) * patch(
            2, 8, rng.uniform(0.15, 1), log_uniform(rng, 0.03, 0.6)
        )
    canvas *= gain[..., None]
    if rng.random() < 0.15:
        glare = patch(0.5, 4, rng.uniform(0.1, 1), rng.uniform(0.1, 0.6)) * rng.uniform(0.1, 0.55)
        canvas += glare[..., None]


@dataclass(frozen=True)
class Lens:
    """By default, a decent webcam."""

    gains: tuple[float, float, float] = (1.0, 1.0, 1.0)
    gamma: float = 1.0
    saturation: float = 1.0
    haze: float = 0.0
    blur: float = 0.6  # pixels
    shake: tuple[int, int] = (0, 0)  # how far the picture moves while it is taken
    sharpening: float = 0.0
    grain: float = 0.008
    jpeg_quality: int | None = None

    @classmethod
    def random(cls, rng: Generator, die_size: float, scene_level: float = 0.4) -> "Lens":
        """`scene_level` is the canvas's mean, which an automatic exposure would bring to grey."""
        automatic = min(max(rng.uniform(0.3, 0.55) / (scene_level + 0.01), 0.6), 1.7)
        exposures = (automatic, rng.uniform(0.75, 1.15), log_uniform(rng, 0.3, 1.5))
        exposure = exposures[rng.choice(3, p=[0.35, 0.4, 0.25])]
        blue, green, red = exposure * np.exp(rng.normal(0, rng.choice([0.03, 0.14]), 3))
        x, y = rng.normal(0, 0.05 * die_size, 2) if rng.random() < 0.1 else (0, 0)
        return cls(
            gains=(blue, green, red),
            gamma=log_uniform(rng, 0.7, 1.45),
            saturation=0 if rng.random() < 0.06 else rng.uniform(0.65, 1.25),
            haze=rng.uniform(0, 0.4) ** 2,
            blur=die_size * log_uniform(rng, 0.005, 0.05),
            shake=(round(x), round(y)),
            sharpening=rng.uniform(0, 1.3) if rng.random() < 0.35 else 0,
            grain=log_uniform(rng, 0.002, 0.03),
            jpeg_quality=int(rng.integers(35, 96)) if rng.random() < 0.6 else None,
        )

    def develop(self, canvas: Array, rng: Generator) -> Image:
        """The 8-bit frame. The canvas is left as it was."""
        grey = np.tile([0.114, 0.587, 0.299], (3, 1))
        mixing = (self.saturation * np.eye(3) + (1 - self.saturation) * grey) * self.gains
        picture = soften(cv2.transform(canvas, mixing), self.blur)
        if reach := max(map(abs, self.shake)):
            path = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
            end = np.add(self.shake, reach) - np.floor_divide(self.shake, 2)
            cv2.line(path, (end - self.shake).tolist(), end.tolist(), (1,))
            picture = cv2.filter2D(picture, -1, path / path.sum())
        if self.grain:
            picture += self.grain * rng.standard_normal(canvas.shape[:2], np.float32)[..., None]
        if self.sharpening:
            picture += self.sharpening * (picture - soften(picture, 1.2))
        tones = self.haze + (1 - self.haze) * np.linspace(0, 1, 256) ** self.gamma
        levels = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
        frame: Image = cv2.LUT(levels, np.rint(255 * tones).astype(np.uint8))
        if self.jpeg_quality:
            _, data = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, self.jpeg_quality])
            frame = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
        return frame
