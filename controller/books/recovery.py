"""Rebuilding a damaged journal from all that can still be read of it, and its newest backup."""

import heapq
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from controller.books import backups
from controller.books.entry import Entry, Row, Tip
from controller.books.files import drafting, publish, sync_file, sync_folder
from controller.books.journal import NONSENSE, PAGE_BYTES, Blame, Journal, beside
from controller.books.lock import Witness
from controller.errors import BooksError
from controller.rules import events
from controller.rules.book import Book, fold
from controller.rules.events import Json
from controller.rules.fields import MAX_SEQ
from controller.texts import message

FOLDER = "damaged"
#: After a page that cannot be read, this many entries are tried one by one, then ever fewer.
CAREFUL_TRIES = 500
# SQLite goes by the file's real length if this field of its header is zero.
_PAGE_COUNT = slice(28, 32)


def recover(file: Path, witness: Witness, at: float, known: Tip | None = None) -> Json:
    """Replace the journal, keeping the damaged files, and say what was recovered.

    `known` is the running table's own tip. No connection of ours may be writing.
    """
    with Blame(file), ExitStack() as stack:
        aside = next(p for n in count(1) if not (p := file.parent / FOLDER / str(n)).exists())
        draft = stack.enter_context(drafting(beside(file, ".draft")))
        with ExitStack() as reading:
            sources = _sources(file, reading)
            with Journal.draft(draft) as rebuilt:
                said = _rebuild(rebuilt, sources, witness, known, at, aside)
        sync_file(draft)
        _keep(file, aside)
        for suffix in ("-wal", "-shm"):
            beside(file, suffix).unlink(missing_ok=True)
        publish(draft, file)
    return said


def note(kind: str, said: Json, tip: Tip, seq: int, at: float) -> Entry:
    """An entry that changes nothing, and says what befell the books."""
    where = (tip.book.sitting, tip.book.round)
    return Entry(seq, at, *where, "books", {"do": kind}, [{"type": kind, **said}], tip.head)


def _sources(file: Path, stack: ExitStack) -> list[Journal]:
    """The file with its log; the file alone, under a sound first page; and the newest backup."""
    sources = []
    with suppress(BooksError):
        sources.append(stack.enter_context(Journal.to_read(file)))
    if file.exists():
        mended = stack.enter_context(drafting(beside(file, ".mended")))
        Journal.draft(mended).close()
        first_page = bytearray(mended.read_bytes()[:PAGE_BYTES])
        first_page[_PAGE_COUNT] = bytes(4)
        shutil.copyfile(file, mended)
        with mended.open("rb+") as opened:
            opened.write(first_page)
        with suppress(BooksError):
            sources.append(stack.enter_context(Journal.to_read(mended)))
    for backup in backups.listing(file.parent, backups.UNASKED, backups.ASKED):
        with suppress(BooksError):
            sources.append(stack.enter_context(Journal.to_read(backup)))
            break
    return sources


def _legible(journal: Journal, after: int) -> Iterator[Row]:
    """Every whole row past `after`, stepping over what cannot be read."""
    failures = 0
    while after < MAX_SEQ:
        # A scan that fails loses the row in hand, so the next is asked for by itself.
        for where in ("seq = ? + 1", "seq > ? ORDER BY seq"):
            with suppress(BooksError):
                for row in journal.unchecked_rows(where, after):
                    if row.is_whole() and row.seq > after:
                        after, failures = row.seq, 0
                        yield row
                if where.startswith("seq >"):
                    return
        failures += 1
        if failures > 1:
            after += 2 ** max(0, failures - CAREFUL_TRIES)


class _Chain:
    """Follows on from a tip, with whichever source has the next row."""

    def __init__(self, sources: list[Journal], tip: Tip) -> None:
        self.tip = tip
        self.highest = tip.seq
        self._rows = heapq.merge(*(_legible(s, tip.seq) for s in sources), key=lambda row: row.seq)

    def __iter__(self) -> Iterator[Row]:
        for row in self._rows:
            self.highest = row.seq
            if row.previous == self.tip.checksum and row.seq > self.tip.seq:
                try:
                    book = fold(self.tip.book.copy(), Entry.from_row(row).events)
                except NONSENSE:
                    continue
                self.tip = Tip(row.seq, row.checksum, book)
                yield row


def _latest_state(sources: list[Journal], whole: Tip) -> Tip:
    """Past a gap in the entries, a snapshot may still tell where the counters lie."""
    latest = whole
    for source in sources:
        with suppress(BooksError):
            for snapshot in source.snapshots():
                if snapshot.seq > latest.seq:
                    chain = _Chain(sources, snapshot)
                    for _ in chain:
                        pass
                    latest = chain.tip
    return latest


def _rebuild(
    rebuilt: Journal,
    sources: list[Journal],
    witness: Witness,
    known: Tip | None,
    at: float,
    aside: Path,
) -> Json:
    chain = _Chain(sources, Tip(0, 0, Book()))
    rebuilt.append(chain)
    rebuilt.append([], chain.tip if chain.tip.seq else None)
    whole = rebuilt.tip()
    latest = known or _latest_state(sources, whole)
    highest = max(chain.highest, witness.seq, latest.seq)
    # No number is used twice, so that nobody's `seq` can match a state that they never saw.
    seq = highest + 1
    complete = latest.seq == highest and (known is not None or witness.running is False)
    if latest.seq > whole.seq:
        code = "recovered_state" if complete else "recovered_old_state"
        said = message(code, seq=latest.seq, whole=whole.seq, folder=str(aside))
        happened = [
            {"type": events.RECOVERED, **said},
            {"type": events.CARRIED, "book": vars(latest.book)},
        ]
        where = (latest.book.sitting, latest.book.round)
        entry = Entry(seq, at, *where, "books", {"do": "carry"}, happened, seq)
    else:
        latest = whole
        code = "recovered_all" if complete else "recovered_part" if whole.seq else "recovered_none"
        said = message(code, seq=whole.seq, folder=str(aside))
        entry = note(events.RECOVERED, said, whole, seq, at)
    row = entry.to_row(whole.checksum)
    rebuilt.append([row], Tip(seq, row.checksum, latest.book))
    return said


def _keep(file: Path, aside: Path) -> None:
    """The damaged files keep their own names until the new journal takes them."""
    aside.mkdir(parents=True)
    for damaged in (file, beside(file, "-wal")):
        if damaged.exists():
            try:
                os.link(damaged, aside / damaged.name)
            except OSError:
                shutil.copyfile(damaged, aside / damaged.name)
                sync_file(aside / damaged.name)
    sync_folder(aside)
    sync_folder(aside.parent)
