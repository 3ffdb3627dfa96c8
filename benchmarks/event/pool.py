"""Throws rendered once and kept as JPEGs, as a webcam would send them."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np

from vision.simulator import mischief
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Play, Thrower

JPEG_QUALITY = 92
STILL_FRAMES = 5
WIDE = (1280, 720)
DIE_PIXELS = 42
COCKED_THROWS = 2
REST_THROWS = 8  # the same dice in the same places would be no new throw


@dataclass(frozen=True, eq=False)
class Throw:
    """It starts and ends with an empty tray, so that throws can follow in any order."""

    faces: list[int]
    cocked: bool
    roll: list[bytes]
    still: list[bytes]  # the first is the moment of rest, and they differ only in their grain
    sleeve: list[bytes]
    gather: list[bytes]


class Pool:
    """`each` throws of two dice and as many of three. `wide` frames are enlarged and padded."""

    def __init__(self, seed: int, fps: int, each: int, wide: bool = False) -> None:
        self.fps = fps
        self._rng = np.random.default_rng(seed)
        self._wide = wide
        self._stage = Stage(self._rng, Look(die_size=DIE_PIXELS / 1.5 if wide else DIE_PIXELS))
        self._thrower = Thrower(self._stage, self._rng, fps)
        self._recent: list[Throw] = []
        self.empty = self._still()
        self._throws = {dice: self._render_many(dice, each) for dice in (2, 3)}

    def draw(self, dice: int, cocked: bool = False) -> Throw:
        resting = self._recent[:1] if cocked else self._recent
        fresh = [t for t in self._throws[dice] if t.cocked == cocked and t not in resting]
        throw = fresh[self._rng.integers(len(fresh))]
        self._recent = [throw, *self._recent][:REST_THROWS]
        return throw

    def _render_many(self, dice: int, count: int) -> list[Throw]:
        # Dealt and not drawn, so that every main and chance can be thrown again.
        every = self._rng.permutation(list(itertools.product(range(1, 7), repeat=dice))).tolist()
        fair = [self._render(faces) for faces in itertools.islice(itertools.cycle(every), count)]
        return fair + [self._render(faces, cocked=True) for faces in every[:COCKED_THROWS]]

    def _render(self, faces: list[int], cocked: bool = False) -> Throw:
        thrower = self._thrower
        return Throw(
            sorted(faces),
            cocked,
            roll=self._film(thrower.throw(faces, cocked)),
            still=self._still(),
            sleeve=self._film(mischief.pass_a_sleeve(thrower)),
            gather=self._film(thrower.pick_up()),
        )

    def _still(self) -> list[bytes]:
        return [self._frame() for _ in range(STILL_FRAMES)]

    def _film(self, play: Play) -> list[bytes]:
        return [self._frame() for _ in play]

    def _frame(self) -> bytes:
        image = self._stage.draw()
        if self._wide:
            image = cv2.resize(image, None, fx=1.5, fy=1.5, interpolation=cv2.INTER_CUBIC)
            side = (WIDE[0] - image.shape[1]) // 2
            image = cv2.copyMakeBorder(image, 0, 0, side, side, cv2.BORDER_REPLICATE)
        return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1].tobytes()
