"""Checking a journal: that it is whole, and that it adds up."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from controller.books import lock
from controller.books.entry import NOTES, Entry
from controller.books.journal import FILE, NONSENSE, Journal, locate
from controller.errors import DamageError
from controller.rules import events
from controller.rules.book import Book

#: Called now and then during a long job. It raises to give the job up.
Pause = Callable[[], None]

_STEPS_BETWEEN_PAUSES = 100_000


class Audit(NamedTuple):
    entries: int
    seq: int
    sittings: int
    #: In the last sitting: all that were bought, which is all that are held.
    counters: int


def check_whole(journal: Journal, pause: Pause = lambda: None) -> None:
    """Every page and every checksum. Raises DamageError."""
    journal.connection.set_progress_handler(pause, _STEPS_BETWEEN_PAUSES)
    try:
        journal.check_file()
        for _ in journal.rows_after():
            pass
    except DamageError:
        pause()  # SQLite reports a job that was given up as an error.
        raise
    finally:
        journal.connection.set_progress_handler(None, 0)


def audit(journal: Journal) -> Audit:
    """Fold every entry from the first, trusting no snapshot. Raises DamageError."""
    journal.check_file()
    snapshots = {tip.seq: tip for tip in journal.snapshots()}
    book, count, seq = Book(), 0, 0
    undoable: list[int] = []
    for row in journal.rows_after():
        entry, count, seq = journal.read(row), count + 1, row.seq
        book = journal.fold(book, entry)
        try:
            fault = _check_head(entry, undoable) or _check_counters(book)
        except NONSENSE:
            fault = "cannot be read"
        snapshot = snapshots.pop(seq, None)
        if snapshot and (snapshot.checksum, snapshot.book) != (row.checksum, book):
            fault = "differs from its snapshot"
        if fault:
            raise DamageError(journal.file, f"entry {seq} {fault}")
    if snapshots:
        raise DamageError(journal.file, f"entry {max(snapshots)} is missing")
    return Audit(count, seq, book.sitting, sum(book.bought.values()))


def verify(path: Path) -> Audit:
    """Audit a data folder or a backup. Raises BooksError."""
    # The witness is asked first, since a running table only ever gets further.
    file = locate(path)
    witness = lock.peek(file.parent) if file.name == FILE else lock.Witness()
    with Journal.to_read(file) as journal:
        found = audit(journal)
    witness.confirm(file, found.seq)
    return found


def _check_head(entry: Entry, undoable: list[int]) -> str | None:
    if entry.do in ("open", "carry"):
        undoable[:] = [entry.seq]
    elif entry.do == "undo":
        if len(undoable) < 2 or undoable.pop() != entry.event(events.UNDONE)["undone"]["seq"]:
            return "undoes what did not stand"
    elif entry.do not in NOTES:
        undoable.append(entry.seq)
    return None if [entry.head] == (undoable[-1:] or [0]) else "names the wrong entry to undo"


def _check_counters(book: Book) -> str | None:
    held = sum(book.hands.values()) + sum(book.middle.values())
    return None if held == sum(book.bought.values()) else "makes or loses counters"
