"""Work that nobody asks for: checking the whole journal, and backing it up."""

import math
import shutil
from collections.abc import Callable
from pathlib import Path

from controller.books import backups
from controller.books.audit import check_whole
from controller.books.journal import Blame, Journal, size_of
from controller.errors import BooksError
from controller.settings import BooksSettings

#: On average, unasked backups write no faster than this. It spares the SD card.
BYTES_A_SECOND = 50_000
#: They leave this much of the disk to the journal.
RESERVE_BYTES = 100_000_000
RETRY_S = 30


class StoppedError(Exception):
    """The table is closing, so a long job was given up."""


class Upkeep:
    """Only reads the journal, so it needs no turn on the table's thread."""

    def __init__(self, file: Path, settings: BooksSettings, timer: Callable[[], float]) -> None:
        self.stopped = False
        self._file = file
        self._settings = settings
        self._timer = timer
        self._tried_at = timer()
        self._failed = False
        newest = backups.listing(file.parent, backups.UNASKED)[:1]
        self._saved_seq = backups.seq_of(newest[0]) if newest else 0

    def _pause(self) -> None:
        if self.stopped:
            raise StoppedError

    def check(self) -> None:
        with Journal.to_read(self._file) as journal:
            check_whole(journal, self._pause)

    def backup_is_due(self, seq: int) -> bool:
        wait_s = min(self._settings.backup_every_s, RETRY_S if self._failed else math.inf)
        waited_s = self._timer() - self._tried_at
        if seq == self._saved_seq or waited_s < wait_s:
            return False
        return self._failed or waited_s >= size_of(self._file) / BYTES_A_SECOND

    def back_up(self) -> None:
        data = self._file.parent
        self._tried_at, self._failed = self._timer(), True
        if not self._has_room():
            backups.thin(data, 1)
        if not self._has_room():
            raise BooksError("backup_failed")
        self._saved_seq = backups.seq_of(backups.take(self._file, backups.UNASKED, self._pause))
        self._failed = False
        backups.thin(data, self._settings.backups_kept)

    def _has_room(self) -> bool:
        with Blame(self._file):
            return shutil.disk_usage(self._file.parent).free > size_of(self._file) + RESERVE_BYTES
