"""The lock on a data folder. It is also a witness to how far the journal had got."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from controller.books.journal import Blame
from controller.errors import BooksError, DamageError
from controller.rules.fields import MAX_SEQ

FILE = "table.lock"
VERSION = 1
WIDTH = 80


class Witness(NamedTuple):
    """It is written after each commit and never synced, so it may lag but cannot lead."""

    seq: int = 0
    #: None if there is no witness.
    running: bool | None = None

    def confirm(self, journal: Path, seq: int) -> None:
        """SQLite drops the end of a damaged log without a word."""
        if seq < self.seq:
            raise DamageError(journal, f"entries {seq + 1} to {self.seq} are missing")


def _witness(line: bytes) -> Witness:
    with suppress(ValueError, LookupError, TypeError):
        said = json.loads(line)
        if type(said["seq"]) is int and 0 <= said["seq"] < MAX_SEQ // 2:
            return Witness(said["seq"], bool(said["running"]))
    return Witness()


def peek(folder: Path) -> Witness:
    """For one who does not hold the lock."""
    with suppress(OSError), (folder / FILE).open("rb") as file:
        return _witness(file.read(WIDTH))
    return Witness()


class Lock:
    """The system lets go of it when the process dies, so none is ever left over."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        with Blame(self._path):
            try:
                self._file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o644)
            except OSError:
                if not self._path.exists():
                    raise
                self._file = os.open(self._path, os.O_RDONLY)
        try:
            _take(self._file)
        except OSError:
            os.close(self._file)
            raise BooksError("books_in_use", folder=str(folder)) from None

    def read(self) -> Witness:
        with suppress(OSError):
            os.lseek(self._file, 0, os.SEEK_SET)
            return _witness(os.read(self._file, WIDTH))
        return Witness()

    def write(self, seq: int, *, running: bool = True) -> None:
        line = f'{{"version": {VERSION}, "seq": {seq}, "running": {str(running).lower()}}}'
        with suppress(OSError):
            os.lseek(self._file, 0, os.SEEK_SET)
            os.write(self._file, line.ljust(WIDTH).encode())

    def release(self) -> None:
        os.close(self._file)


def _take(file: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
