"""What Python programs get from `import dicetable`. OpenCV is loaded only at the first call."""

import os
import threading
from collections.abc import Generator
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from vision.reading import Image

MOST_DICE = 12
SMALLEST_DIE, LARGEST_DIE = 12, 5000

# A reader is slow to load, and cannot be shared between threads.
_this_thread = threading.local()


class InputError(ValueError):
    """A picture, clip or camera cannot be read. The text gives the cause and the remedy."""


@dataclass(frozen=True)
class Reading:
    """`faces` is the sorted top faces, and only a best guess unless `status` is "sure"."""

    status: Literal["sure", "unsure", "empty"]
    faces: tuple[int, ...]
    reason: str | None
    reason_code: str | None


@dataclass(frozen=True)
class Throw(Reading):
    """`frame` counts from 0, and is the one at which the throw was called."""

    frame: int
    time_s: float


def read(
    image: "str | os.PathLike[str] | Image", die_size: float | None = None, dice: int | None = None
) -> Reading:
    """Read the dice in a picture file, or in an array as OpenCV gives it: 8-bit BGR or grey.

    `die_size` is about how many pixels long a die's edge is; without it, the size is found.
    If `dice` is given, a reading of any other number of dice is unsure. Raises InputError.
    """
    from vision.reader import Reader

    if die_size is not None and not (
        isinstance(die_size, Real) and SMALLEST_DIE <= die_size <= LARGEST_DIE
    ):
        raise InputError(f"die_size must be from {SMALLEST_DIE} to {LARGEST_DIE} pixels.")
    if dice is not None:
        _check_count(dice)
    picture = _picture(image)
    if not hasattr(_this_thread, "reader"):
        _this_thread.reader = Reader()
    found = _this_thread.reader.read(picture, die_size).expecting(dice)
    return Reading(found.status, tuple(found.faces), found.reason, found.reason_code)


def watch(source: str | int | os.PathLike[str], dice: int) -> Generator[Throw, None, None]:
    """Yield each throw of so many dice, once, from a clip, a USB camera's number or "pi".

    A clip runs as fast as it can. A camera runs until the generator is closed. InputError comes
    while iterating, so a clip that breaks off first gives the throws before the break.
    """
    _check_count(dice)
    # A path is a clip even if it is named like a camera.
    name = str(Path(source).absolute() if isinstance(source, os.PathLike) else source)
    return _throws(name, dice)


def _check_count(dice: int) -> None:
    if type(dice) is not int or not 1 <= dice <= MOST_DICE:
        raise InputError(f"dice must be a whole number from 1 to {MOST_DICE}.")


def _throws(source: str, dice: int) -> Generator[Throw, None, None]:
    from vision.sources.base import SourceError
    from vision.tracking.follow import follow

    try:
        for seen in follow(source, dice):
            if seen.kind == "throw":
                when = seen.frame.index, seen.frame.time_s
                yield Throw(seen.status, tuple(seen.faces), seen.reason, seen.reason_code, *when)
    except SourceError as error:
        raise InputError(str(error)) from error


def _picture(image: "str | os.PathLike[str] | Image") -> "Image":
    import numpy as np

    from vision.pictures import PictureError, load_picture

    if isinstance(image, str | os.PathLike):
        try:
            return load_picture(Path(image))
        except PictureError as error:
            raise InputError(f"{os.fspath(image)}: {error}") from error
    if isinstance(image, np.ndarray) and image.dtype == np.uint8 and image.size:
        if image.ndim == 2:
            return np.dstack([image] * 3)
        if image.ndim == 3 and image.shape[2] in (3, 4):
            return np.ascontiguousarray(image[..., :3])
    raise InputError("Give a file's path, or a uint8 array of height by width, grey or BGR.")
