"""Backups: whole journals, each one file, taken while the table runs."""

import re
import sqlite3
import uuid
from contextlib import closing, suppress
from pathlib import Path

from controller.books.audit import Pause, check_whole
from controller.books.files import drafting, publish
from controller.books.journal import END, Blame, Journal
from controller.errors import BooksError, DamageError, DiskError

FOLDER = "backups"
UNASKED, ASKED, REPLACED = "auto", "backup", "replaced"
PAGES_BETWEEN_PAUSES = 1024

_NAME = re.compile(rf"({UNASKED}|{ASKED}|{REPLACED})-(\d+)\.sqlite")


def listing(data: Path, *kinds: str) -> list[Path]:
    """Newest first, by entry and not by date, which an offline Pi gets wrong."""
    found = []
    with suppress(OSError):
        for file in (data / FOLDER).iterdir():
            if (name := _NAME.fullmatch(file.name)) and name[1] in (kinds or name[1]):
                found.append((int(name[2]), file))
    return [file for _, file in sorted(found, reverse=True)]


def seq_of(file: Path) -> int:
    return int(file.stem.partition("-")[2])


def take(source: Path, kind: str, pause: Pause = lambda: None, to: Path | None = None) -> Path:
    """Back up the journal `source`: `to` a folder or a new file, or else beside it."""
    with Journal.to_read(source) as journal:
        last = journal.row_before(END)
        name = f"{kind}-{last.seq if last else 0:09d}.sqlite"
        with Blame(to or source):
            if to is None:
                file = source.parent / FOLDER / name
                file.parent.mkdir(exist_ok=True)
            elif (file := to / name if to.is_dir() else to).exists():
                raise BooksError("books_exist", file=str(file))
        # What a restore replaces is kept even if it is damaged.
        _copy(journal, file, pause, check=kind != REPLACED)
    return file


def _copy(journal: Journal, file: Path, pause: Pause, *, check: bool) -> None:
    """The file appears only once it is whole, checked and on the disk."""
    try:
        with drafting(file.with_name(f".{uuid.uuid4().hex}.draft")) as draft, Blame(journal.file):
            with closing(sqlite3.connect(draft)) as target:
                target.execute("PRAGMA synchronous = OFF")
                journal.connection.backup(
                    target, pages=PAGES_BETWEEN_PAUSES, progress=lambda *_: pause()
                )
                target.execute("PRAGMA journal_mode = DELETE")
            if check:
                _check(draft, journal, pause)
            publish(draft, file)
    except DiskError as error:
        raise BooksError("books_unsaved", file=str(file), cause=error.cause) from error


def _check(draft: Path, source: Journal, pause: Pause) -> None:
    try:
        with Journal.to_read(draft) as copied:
            check_whole(copied, pause)
    except DamageError as error:
        check_whole(source, pause)
        raise DiskError(draft.parent, "the copy does not read back whole") from error


def thin(data: Path, kept: int) -> None:
    """Only backups that nobody asked for are ever deleted."""
    for file in listing(data, UNASKED)[kept:]:
        with suppress(OSError):
            file.unlink()


def sweep(data: Path) -> None:
    """Delete the drafts that a kill or a power cut left."""
    with suppress(OSError):
        for draft in (data / FOLDER).glob(".*.draft*"):
            draft.unlink()
