"""Small copies of frames, on which it is cheap to see whether anything has happened."""

import math
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from vision.reading import Image

AREA = 160 * 120
HAND = AREA / 12  # pixels: more than a few dice take
CALM = AREA // 200  # fewer than this change while nothing moves
LEAST_CHANGE = 9  # in levels of 255, beyond a sensor's noise once averaged
BLACK = 10
_SQUARE = np.ones((2, 2), np.uint8)


@dataclass(frozen=True, eq=False)
class Thumbnail:
    image: Image
    scale: float  # its pixels to one of the frame's
    level: float  # mean brightness
    # Weak, or each would keep all the earlier ones alive.
    _changes: WeakKeyDictionary["Thumbnail", Image] = field(default_factory=WeakKeyDictionary)

    @classmethod
    def of(cls, frame: Image) -> "Thumbnail":
        height, width = frame.shape[:2]
        scale = math.sqrt(AREA / (width * height))
        across, down = max(round(width * scale), 2), max(round(height * scale), 2)
        # Averaging every pixel of a large frame would cost more than all the rest.
        sampled = cv2.resize(frame, (2 * across, 2 * down), interpolation=cv2.INTER_LINEAR)
        image = cv2.resize(sampled, (across, down), interpolation=cv2.INTER_AREA)
        return cls._measured(image, scale)

    @classmethod
    def _measured(cls, image: Image, scale: float) -> "Thumbnail":
        return cls(image, scale, sum(cv2.mean(image)[:3]) / 3)

    def relit(self, gains: Image) -> "Thumbnail":
        """With each pixel's light multiplied by its gain."""
        return self._measured(cv2.convertScaleAbs(self.image * gains), self.scale)

    @property
    def black(self) -> bool:
        return int(self.image.max()) < 3 * BLACK and self.level < BLACK

    def changes_from(self, before: "Thumbnail") -> Image:
        """A mask of what differs, a change of exposure aside. It is shared, so do not alter it."""
        if before not in self._changes:
            self._changes[before] = self.compared_with(before)
        return self._changes[before]

    def compared_with(self, before: "Thumbnail") -> Image:
        """The same mask, which is not kept."""
        # What is burnt out cannot be dimmed to match, so the darker picture is the one relit.
        dark, light = sorted((self, before), key=lambda view: view.level)
        relit = cv2.convertScaleAbs(dark.image, alpha=(light.level + 1) / (dark.level + 1))
        blue, green, red = cv2.split(cv2.absdiff(light.image, relit))
        least = (LEAST_CHANGE + self.level / 30) * (light.level + 1) / (self.level + 1)
        changed = cv2.threshold(cv2.max(cv2.max(blue, green), red), least, 1, cv2.THRESH_BINARY)[1]
        return cv2.erode(changed, _SQUARE)

    def repeats(self, before: "Thumbnail") -> bool:
        """Whether this may be the same exposure sent again, as from a camera that stutters."""
        return bool(cv2.norm(self.image, before.image, cv2.NORM_INF) <= 2)
