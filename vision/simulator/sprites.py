"""Things rendered once, so that laying them on a frame costs next to nothing."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.reading import Image
from vision.render.dice import draw_dice
from vision.render.geometry import Array, Camera, Pose
from vision.render.paint import soften
from vision.render.styles import DieStyle, Light

DIE_SPRITE_REACH = 2.0  # in die edges: room for a long shadow


def to_bytes(canvas: Array) -> Image:
    return cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)


@dataclass(frozen=True, eq=False)
class Sprite:
    """Each pixel lets `through` some of what is behind it, and adds its own `colour`."""

    through: Image
    colour: Image
    handle: Array  # the pixel that is put at the sprite's place

    @classmethod
    def of(cls, draw: Callable[[Array, Array], object], side: int, blur: float) -> "Sprite":
        """What `draw(canvas, middle)` paints. It must paint the same each time."""
        middle = np.array([side // 2, side // 2])
        on_black = np.zeros((side, side, 3), np.float32)
        on_white = np.ones_like(on_black)
        draw(on_black, middle.astype(float))
        draw(on_white, middle.astype(float))
        through = to_bytes(soften(on_white - on_black, blur))
        left, top, width, height = cv2.boundingRect(255 - through[..., 1])
        drawn = np.s_[top : top + height, left : left + width]
        colour = to_bytes(soften(on_black[drawn], blur))
        return cls(through[drawn].copy(), colour, middle - (left, top))

    def smeared(self, step: Array) -> "Sprite":
        """As it looks when it moves by `step` pixels while the shutter is open."""
        width, height = (1 + 2 * (np.abs(step) // 2)).astype(int).tolist()
        if width == height == 1:
            return self
        box = (width, height)
        return Sprite(cv2.blur(self.through, box), cv2.blur(self.colour, box), self.handle)

    def turned(self, degrees: float) -> "Sprite":
        turn = cv2.getRotationMatrix2D(self.handle.astype(float).tolist(), degrees, 1)
        through, colour = (
            cv2.warpAffine(layer, turn, layer.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
            for layer in (self.through, self.colour)
        )
        return Sprite(through, colour, self.handle)

    def lay(self, frame: Image, at: Array) -> None:
        left, top = np.rint(at - self.handle).astype(int).tolist()
        height, width = self.through.shape[:2]
        view = frame[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if view.size:
            y, x = max(-top, 0), max(-left, 0)
            part = np.s_[y : y + view.shape[0], x : x + view.shape[1]]
            behind = cv2.multiply(view, self.through[part], scale=1 / 255)
            view[:] = cv2.add(behind, self.colour[part])

    def hides(self, offset: Array) -> bool:
        """Whether it is opaque this far from its place."""
        x, y = np.rint(self.handle + offset).astype(int)
        height, width = self.through.shape[:2]
        return bool(0 <= x < width and 0 <= y < height and self.through[y, x, 1] < 30)


@dataclass(frozen=True)
class _Window(Camera):
    """The same camera, seeing only a part of its picture."""

    axis: tuple[float, float] = (0.0, 0.0)

    @property
    def centre(self) -> Array:
        return np.array(self.axis)


def die_sprites(
    camera: Camera, light: Light, pose: Pose, style: DieStyle, cloth: Array, blur: float
) -> tuple[Sprite, Sprite]:
    """A die's shadow and its body, apart so that no shadow falls on a neighbour's top."""
    reach = round(camera.die_size * DIE_SPRITE_REACH)
    side, handle = 2 * reach + 1, np.array([reach, reach])
    x, y = camera.centre - camera.project(pose.on_top((0, 0))) + reach
    window = _Window(side, side, camera.die_size, camera.distance, camera.slant, axis=(x, y))
    canvas = np.full((side, side, 3), cloth, np.float32)
    solid = (draw_dice(canvas, window, light, [(pose, style)]) == 0)[..., None]
    shadow = to_bytes(soften(np.where(solid, np.float32(0.6), canvas / cloth), blur))
    through = to_bytes(soften(np.repeat(~solid, 3, axis=2).astype(np.float32), blur))
    body = Sprite(through, to_bytes(soften(canvas * solid, blur)), handle)
    return Sprite(shadow, np.zeros_like(shadow), handle), body
