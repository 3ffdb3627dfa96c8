"""What the bare table looks like in the present light."""

import cv2
import numpy as np

from vision.reading import Image
from vision.tracking.cover import BARE, LEAST_VEIL, SHADED, classify, levels_of, veiled_in
from vision.tracking.shake import allow_for_shake

SAME_COLOUR = 12.0  # levels of 255
SAME_GAIN = 0.06
_SQUARE = np.ones((3, 3), np.uint8)


def _usual_colour(bare: Image) -> Image:
    """The commonest, which is the cloth's even if a hand and the tray's rim take more room."""
    colours = bare[::8, ::8].reshape(-1, 3)
    near = np.abs(colours - colours[::7, None]).mean(axis=2) < SAME_COLOUR
    usual: Image = np.median(colours[near[near.sum(axis=1).argmax()]], axis=0)
    return usual


def _commonest(ratios: Image, before: Image) -> Image:
    """The ratio that many pixels share. It leans to the last, since a hand may fill the view."""
    ratios = ratios.reshape(-1, 3)
    logs = np.log(ratios)
    tries = np.vstack([np.log(before), logs[:: len(logs) // 16]])
    near = (np.abs(logs.T.copy()[:, None] - tries.T[..., None]) < SAME_GAIN).all(axis=0)
    support = near.sum(axis=1)
    support[0] *= 3
    gain: Image = ratios[near[support.argmax()]].mean(axis=0)
    return gain


class Backdrop:
    """Its pictures are thumbnails. A thing that is taken in is forgotten as soon as it has left."""

    def __init__(self, first: Image) -> None:
        self._bare = first.astype(np.float32)
        self._beneath = self._bare.copy()  # the table under what has been taken in
        self._laid = np.zeros(first.shape[:2], bool)  # where that is
        self._usual = _usual_colour(self._bare)
        self._gain = np.ones(3, np.float32)

    def classes_of(self, view: Image, new: bool) -> Image:
        """What lies on each pixel. While the table is `new`, its first picture is in doubt."""
        now = view.astype(np.float32)
        gain = _commonest((now[::6, ::6] + 4) / (self._bare[::6, ::6] + 4), self._gain)
        # Exposure swings widely and colour a little. More than that is something in the way.
        exposure = float(np.clip(gain.mean(), 0.35, 2.8))
        self._gain = np.clip(gain, exposure * 0.85, exposure * 1.15)
        bare = allow_for_shake(self._lit(self._bare), now)
        classes = classify(now, bare, veiled_in(now - bare))
        if new:
            self._forget_what_left(now, bare, self._plain(now), classes)
        elif np.any(self._laid & (classes > BARE)):
            beneath = allow_for_shake(self._lit(self._beneath), now)
            self._forget_what_left(now, bare, beneath, classes)
        return classes

    def take_in(self, view: Image, where: Image) -> None:
        """These pixels have stayed put, and are now part of the table."""
        seen, beneath = view.astype(np.float32), self._lit(self._beneath)
        changed = classify(seen, beneath, veiled_in(seen - beneath)) >= SHADED
        # What was there from the first may be the thing, and what now shows the cloth.
        uncovered = self._oddness(seen) < self._oddness(beneath) / 2
        self._laid[where] = (changed & ~uncovered)[where]
        self._bare = np.where(where[..., None], seen, self._lit(self._bare))
        self._beneath = np.where(self._laid[..., None], beneath, self._bare)
        self._usual = _usual_colour(self._bare)
        self._gain = np.ones(3, np.float32)

    def unusual(self, pixels: Image) -> Image:
        """Their classes, were the table all of its commonest colour."""
        seen = pixels[None].astype(np.float32)
        plain = self._plain(seen)
        classes: Image = classify(seen, plain, levels_of(seen - plain) > LEAST_VEIL)[0]
        return classes

    def _plain(self, like: Image) -> Image:
        return np.full_like(like, self._usual * self._gain)

    def _oddness(self, picture: Image) -> Image:
        return cv2.blur(levels_of(picture - self._plain(picture)), (5, 5))

    def _lit(self, picture: Image) -> Image:
        return cv2.transform(picture, np.diag(self._gain))

    def _forget_what_left(self, now: Image, bare: Image, cloth: Image, classes: Image) -> None:
        """Where the cloth has come to show, what lay there before was no part of the table."""
        shown, known = (levels_of(cv2.absdiff(each, cloth)) for each in (now, bare))
        left = (classes > BARE) & (shown < SAME_COLOUR) & (shown < known / 2)
        # Specks in the cloth come and go as the camera shakes, but a hand or a die is broad.
        broad = cv2.morphologyEx(left.view(np.uint8), cv2.MORPH_OPEN, _SQUARE)
        left &= cv2.dilate(broad, _SQUARE, iterations=2) > 0
        self._bare[left] = self._beneath[left] = now[left] / self._gain
        self._laid[left] = False
        classes[left] = BARE
