"""The photo of each camera throw, under a quota."""

import io
import logging
import os
import re
import shutil
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from controller.books.files import drafting
from controller.camera import Place
from controller.settings import BooksSettings

FOLDER = "photos"
#: Photos leave this much of the disk to the journal.
RESERVE_BYTES = 50_000_000
#: Half the side of the square kept round a die, in sides. A die turned 45° needs 0.71.
DIE_REACH = 0.85
#: The names of this many of the oldest are kept in memory, ready to make room.
REMEMBERED = 1000
BLANK = (40, 40, 40)
JPEG_QUALITY = 85

_NAME = re.compile(r"(\d+)-[0-9a-f]{8}\.jpg")

log = logging.getLogger(__name__)


def photo_file(data: Path, seq: int, checksum: int) -> Path:
    """The entry's checksum is in the name, so that restored books never show another's photo."""
    return data / FOLDER / f"{seq:09d}-{checksum:08x}.jpg"


class Album:
    """For one thread, which is not the table's."""

    def __init__(self, data: Path, settings: BooksSettings) -> None:
        self._folder = data / FOLDER
        self._settings = settings
        self._oldest: deque[tuple[str, int]] = deque()
        self._bytes: int | None = None

    def add(self, file: Path, photo: Callable[[], bytes | None], places: Sequence[Place]) -> None:
        """A photo that cannot be made or kept is only logged."""
        try:
            jpeg = photo()
            if jpeg and self._settings.photos == "dice":
                jpeg = dice_alone(jpeg, places)
            if jpeg:
                self._keep(file, jpeg)
        except Exception as error:
            log.warning("The photo %s was not kept: %s", file.name, error)

    def _keep(self, file: Path, jpeg: bytes) -> None:
        self._folder.mkdir(exist_ok=True)
        if self._bytes is None:
            self._bytes = self._take_stock()
        free = shutil.disk_usage(self._folder).free
        room = min(self._settings.photo_quota_mb * 1_000_000, self._bytes + free - RESERVE_BYTES)
        if len(jpeg) > room:
            raise OSError("there is no room for it")
        while self._bytes + len(jpeg) > room:
            if not self._oldest:
                self._bytes = self._take_stock()
                continue
            name, size = self._oldest.popleft()
            self._bytes -= size
            (self._folder / name).unlink(missing_ok=True)
        with drafting(self._folder / "photo.draft") as draft:
            draft.write_bytes(jpeg)
            draft.replace(file)
        self._bytes += len(jpeg)

    def _take_stock(self) -> int:
        """Note the oldest photos on the disk, and return the size of them all."""
        with os.scandir(self._folder) as files:
            photos = sorted(
                (int(name[1]), file.name, file.stat().st_size)
                for file in files
                if (name := _NAME.fullmatch(file.name))
            )
        self._oldest = deque((name, size) for _, name, size in photos[:REMEMBERED])
        return sum(size for _, _, size in photos)


def dice_alone(jpeg: bytes, places: Sequence[Place]) -> bytes:
    """The same picture, blank but for a square round each die."""
    from PIL import Image  # Slow to import, and most tables never need it.

    with Image.open(io.BytesIO(jpeg)) as tray:
        kept = Image.new("RGB", tray.size, BLANK)
        for x, y, size, _ in places:
            reach = size * DIE_REACH
            box = (round(x - reach), round(y - reach), round(x + reach), round(y + reach))
            kept.paste(tray.crop(box), box[:2])
    saved = io.BytesIO()
    kept.save(saved, "JPEG", quality=JPEG_QUALITY)
    return saved.getvalue()
