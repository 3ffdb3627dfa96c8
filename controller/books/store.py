"""A data folder's journal, held open for writing by the one table that owns it."""

import logging
import sqlite3
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from controller.books import backups, recovery
from controller.books.audit import audit, check_whole
from controller.books.entry import Entry, Tip
from controller.books.files import drafting, publish
from controller.books.journal import FILE, NONSENSE, Blame, Journal, beside, locate, size_of
from controller.books.lock import Lock, Witness
from controller.errors import BooksError, DamageError, DiskError
from controller.rules import events
from controller.rules.book import Book
from controller.rules.events import Json
from controller.rules.steps import Step
from controller.texts import message
from controller.view import state_of

SNAPSHOT_EVERY = 200
#: A larger journal is checked in the background, once play has begun.
CHECKED_AT_START_BYTES = 8_000_000

log = logging.getLogger(__name__)


class Store:
    """For one thread at a time. Every method may raise BooksError."""

    def __init__(self, data: Path, clock: Callable[[], float], *, durable: bool = True) -> None:
        self.file = data / FILE
        #: How the books were found, if there is anything to say.
        self.found: Json | None = None
        #: Has every page and entry been checked since the table started?
        self.checked = False
        self.rebuilding = False
        self._clock = clock
        self._durable = durable
        self._writer: Journal | None = None
        with Blame(self.file):
            data.mkdir(parents=True, exist_ok=True)
        self._lock = Lock(data)
        try:
            self.tip = self._open(self._lock.read())
        except BaseException:
            self._lock.release()
            raise
        self._lock.write(self.tip.seq)
        backups.sweep(data)

    def _open(self, witness: Witness) -> Tip:
        traces = (witness.seq, size_of(self.file), size_of(beside(self.file, "-wal")))
        if not any(traces) and not backups.listing(self.file.parent):
            with Blame(self.file), drafting(beside(self.file, ".draft")) as draft:
                Journal.draft(draft).close()
                (publish if self._durable else Path.replace)(draft, self.file)
            self.checked = True
            return Tip(0, 0, Book())
        try:
            tip = self._inspect(witness)
        except DamageError as error:
            log.error("%s", error)
            self.found = recovery.recover(self.file, witness, self._clock())
            return self._inspect(Witness())
        if witness.running and tip.seq:
            self.found = message("resumed", seq=tip.seq)
        return tip

    def _inspect(self, witness: Witness) -> Tip:
        """Only reads, so that a damaged file or log is left as it was found."""
        if not size_of(self.file):
            raise DamageError(self.file, "it is missing or empty")
        with Journal.to_read(self.file) as journal:
            if size_of(self.file) <= CHECKED_AT_START_BYTES:
                check_whole(journal)
                self.checked = True
            tip = journal.tip()
        witness.confirm(self.file, tip.seq)
        return tip

    @property
    def journal(self) -> Journal:
        """The live connection. After trouble with the disk it is made afresh."""
        if self._writer is None:
            writer = Journal.to_write(self.file, durable=self._durable)
            try:
                found = writer.tip()
                Witness(self.tip.seq).confirm(self.file, found.seq)
            except BooksError:
                writer.close()
                raise
            # A commit that was reported as failed may yet have reached the disk.
            self._writer, self.tip = writer, found
        return self._writer

    def disconnect(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def commit(self, entry: Entry, book: Book, last: Step | None) -> None:
        row = entry.to_row(self.tip.checksum)
        tip = Tip(row.seq, row.checksum, book, last)
        self.journal.append([row], tip if row.seq % SNAPSHOT_EVERY == 0 else None)
        self.tip = tip
        self._lock.write(tip.seq)

    def mend(self) -> Json:
        """Rebuild a journal found damaged in play. The counters are those in memory."""
        # Closing the last connection would fold the log into the damaged file.
        with suppress(BooksError), Journal.to_read(self.file):
            self.disconnect()
        self.disconnect()
        with self._rebuilding():
            said = recovery.recover(self.file, Witness(self.tip.seq), self._clock(), self.tip)
        self.tip = self._inspect(Witness())
        self._lock.write(self.tip.seq)
        return said

    @contextmanager
    def staged(self, backup: Path) -> Iterator[Journal]:
        """A backup's entries, audited, in a journal of our own making. Any thread may ask."""
        folder = self.file.parent / backups.FOLDER
        with Blame(self.file):
            folder.mkdir(exist_ok=True)
        with (
            drafting(folder / f".{uuid.uuid4().hex}.draft") as draft,
            Journal.draft(draft) as staged,
        ):
            with Journal.to_read(locate(backup)) as source:
                audit(source)
                tip = source.tip()
                try:
                    state_of(tip.book, tip.last)
                except NONSENSE as error:
                    raise DamageError(backup, "its last state makes no sense") from error
                staged.append(source.rows_after(), tip if tip.seq else None)
            yield staged

    def replace(self, staged: Journal) -> Json:
        """Put a staged journal in place of the live one, in one transaction."""
        live, tip = self.journal, staged.tip()
        with self._rebuilding():
            kept = backups.take(self.file, backups.REPLACED)
        said = message("restored", seq=tip.seq, file=kept.name)
        seq = max(tip.seq, self.tip.seq) + 1
        row = recovery.note(events.RESTORED, said, tip, seq, self._clock()).to_row(tip.checksum)
        tip = tip._replace(seq=seq, checksum=row.checksum)
        staged.append([row], tip)
        with self._rebuilding(), Blame(self.file):
            staged.connection.backup(live.connection, progress=self._refuse_to_wait)
        self.tip = tip
        self._lock.write(seq)
        return said

    @contextmanager
    def _rebuilding(self) -> Iterator[None]:
        self.rebuilding = True
        try:
            yield
        finally:
            self.rebuilding = False

    def _refuse_to_wait(self, status: int, remaining: int, total: int) -> None:
        """Python would try for ever if another program held the journal."""
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise DiskError(self.file.parent, "database is locked")

    def close(self) -> None:
        self.disconnect()
        self._lock.write(self.tip.seq, running=False)
        self._lock.release()
