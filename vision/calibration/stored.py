"""A calibration, and the file that keeps it."""

import base64
import json
import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from vision.reading import Image, Point
from vision.sources.base import Controls, SourceError

VERSION = 1
LARGEST_FILE = 1_000_000


@dataclass(frozen=True, eq=False)
class Calibration:
    """Lengths and places are in the pixels of a frame of `frame_size`: its width and height."""

    frame_size: tuple[int, int]
    die_size: float
    tray: tuple[Point, ...]  # the outline of its floor; empty for the whole picture
    empty: Image  # a grey thumbnail of the empty tray
    controls: Controls

    def fits(self, image: Image) -> bool:
        return image.shape[1::-1] == self.frame_size

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that a power cut leaves the old one or the new."""
        stored = {
            "version": VERSION,
            "frame_size": self.frame_size,
            "die_size": round(self.die_size, 1),
            "tray": self.tray,
            "controls": dict(self.controls),
            "empty_png": base64.b64encode(cv2.imencode(".png", self.empty)[1].tobytes()).decode(),
        }
        draft = path.with_suffix(".new")
        with draft.open("w", encoding="utf-8") as file:
            json.dump(stored, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Calibration | None":
        """None if there is no file. Raises SourceError if there is one that cannot be used."""
        try:
            with path.open("rb") as file:
                stored = json.loads(file.read(LARGEST_FILE))
            if stored["version"] > VERSION:
                raise SourceError("calibration_newer")
            return cls._parse(stored)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, TypeError, LookupError, RecursionError, cv2.error) as error:
            raise SourceError("calibration_unusable") from error

    @classmethod
    def _parse(cls, stored: dict[str, Any]) -> "Calibration":
        width, height = (int(_number(side, 16, 16384)) for side in stored["frame_size"])
        tray = tuple((_number(x, 0, width), _number(y, 0, height)) for x, y in stored["tray"])
        png = np.frombuffer(base64.b64decode(stored["empty_png"]), np.uint8)
        empty = cv2.imdecode(png, cv2.IMREAD_GRAYSCALE)
        if empty is None or 0 < len(tray) < 3:
            raise ValueError("no picture, or no outline")
        controls = {
            name: _number(value, -math.inf, math.inf)
            for name, value in dict(stored["controls"]).items()
        }
        return cls((width, height), _number(stored["die_size"], 8, height), tray, empty, controls)


def _number(value: float, low: float, high: float) -> float:
    if not low <= value <= high:
        raise ValueError(f"{value} is out of range")
    return value
