"""What other cameras and lamps would make of the same frames."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from vision.sources.base import Frame

Alteration = Callable[[Frame], Frame | None]


def pixels(change):
    return lambda frame: replace(frame, image=np.ascontiguousarray(change(frame.image)))


def recompress(image, quality=35):
    return cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1)


def scaled(by):
    return pixels(lambda image: cv2.resize(image, None, fx=by, fy=by, interpolation=cv2.INTER_AREA))


def shaken(frame):
    shift = np.random.default_rng(frame.index).uniform(-2, 2, (2, 1))
    size, border = frame.image.shape[1::-1], cv2.BORDER_REPLICATE
    moved = cv2.warpAffine(frame.image, np.hstack([np.eye(2), shift]), size, borderMode=border)
    return replace(frame, image=moved)


def swaying(frame):
    """As from an unsteady hand: it drifts by a twentieth of the picture, turns and zooms."""
    (height, width), at = frame.image.shape[:2], frame.time_s
    zoom = 1 + 0.03 * np.sin(1.3 * at)
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), 3 * np.sin(1.7 * at), zoom)
    warp[:, 2] += 0.025 * min(width, height) * np.sin([2.1 * at, 2.9 * at])
    moved = cv2.warpAffine(frame.image, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    return replace(frame, image=moved)


def noisier(frame):
    grain = np.empty(frame.image.shape, np.int16)
    cv2.setRNGSeed(frame.index)
    cv2.randn(grain, (0, 0, 0), (6, 6, 6))
    return replace(frame, image=cv2.add(frame.image, grain, dtype=cv2.CV_8U))


def flickering(frame):
    gain = np.random.default_rng(frame.index).uniform(0.85, 1.15)
    return replace(frame, image=cv2.convertScaleAbs(frame.image, alpha=gain))


def _relit(frame, gains):
    return replace(frame, image=cv2.convertScaleAbs(frame.image * gains.astype(np.float32)))


def banded(frame):
    """As under a lamp on 50 Hz mains, with a sensor that takes 25 ms to read."""
    row_s = frame.time_s + np.linspace(0, 0.025, len(frame.image))
    ripple = np.abs(np.sin(2 * np.pi * 50.1 * row_s))
    return _relit(frame, (0.75 + 0.4 * ripple)[:, None, None])


def shadowed(frame):
    """By someone who leans in and out, and takes nearly half the light."""
    height, width = frame.image.shape[:2]
    way = np.add.outer(np.linspace(0, 0.3, height), np.linspace(0, 0.7, width))
    edge = 1 - 0.6 * np.sin(0.8 * frame.time_s) ** 2
    return _relit(frame, (1 - 0.45 / (1 + np.exp((edge - way) / 0.04)))[..., None])


def coloured(frame):
    """By party lights, which go through the hues in 6 s."""
    return _relit(frame, 1 + 0.3 * np.sin(2 * np.pi * (frame.time_s / 6 + np.arange(3) / 3)))


LIGHTS: dict[str, Alteration] = {"banded": banded, "shadowed": shadowed, "coloured": coloured}
ALTERATIONS: dict[str, Alteration] = {
    "mirrored": pixels(lambda image: image[:, ::-1]),
    "rotated": pixels(np.rot90),
    "smaller": scaled(0.7),
    "larger": scaled(1.4),
    "darker": pixels(lambda image: cv2.convertScaleAbs(image, alpha=0.6)),
    "recompressed": pixels(recompress),
    "half the frames": lambda frame: None if frame.index % 2 else frame,
    "started late": lambda frame: frame if frame.index >= 17 else None,
    "twice as slow": lambda frame: replace(frame, time_s=2 * frame.time_s),
    "noisier": noisier,
    "shaken": shaken,
    "swaying": swaying,
    "flickering": flickering,
    **LIGHTS,
}
