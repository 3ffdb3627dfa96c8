"""The one file on its way in, such as a backup or a logo. It comes in pieces."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from web.refusals import Refused

FILE_NAME = "upload.part"
LARGEST = 4 * 1024**3
LEFT_FREE = 64 * 1024**2  # so that an upload never stops the books


def add_piece(data: Path, offset: int, piece: bytes) -> None:
    path = data / FILE_NAME
    if offset == 0:
        path.unlink(missing_ok=True)
    elif not path.exists() or path.stat().st_size != offset:
        raise Refused(409, "upload_broken")
    limit = max(0, min(LARGEST, offset + shutil.disk_usage(data).free - LEFT_FREE))
    if offset + len(piece) > limit:
        path.unlink(missing_ok=True)
        raise Refused(413, "too_large", limit=limit)
    with path.open("ab") as file:
        file.write(piece)


@contextmanager
def finished(data: Path, size: int) -> Iterator[Path]:
    """The whole file, which is removed afterwards."""
    path = data / FILE_NAME
    try:
        if not path.exists() or path.stat().st_size != size:
            raise Refused(409, "upload_broken")
        yield path
    finally:
        path.unlink(missing_ok=True)
