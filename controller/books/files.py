"""Putting a file in place so that a power cut leaves either the old one or the new."""

import os
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def drafting(draft: Path) -> Iterator[Path]:
    """Whatever happens, no draft is left behind."""
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def publish(draft: Path, file: Path) -> None:
    sync_file(draft)
    draft.replace(file)
    sync_folder(file.parent)


def write_whole(file: Path, content: bytes, mode: int = 0o666) -> None:
    with drafting(file.with_name(f".{file.name}.{uuid.uuid4().hex}")) as draft:
        draft.touch(mode)
        draft.write_bytes(content)
        publish(draft, file)


def sync_file(file: Path) -> None:
    with file.open("rb+") as opened:
        os.fsync(opened.fileno())


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        opened = os.open(folder, os.O_RDONLY)
        try:
            with suppress(OSError):  # Not every file system can.
                os.fsync(opened)
        finally:
            os.close(opened)
