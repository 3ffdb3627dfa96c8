"""The journal's SQLite file. docs/books.md gives the format."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Any

from controller.books.entry import Entry, Row, Tip, checksum, encode
from controller.errors import BooksError, DamageError, DiskError
from controller.rules.book import Book, fold
from controller.rules.steps import Step

FILE = "journal.sqlite"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Dice")
PAGE_BYTES = 4096
SNAPSHOTS_KEPT = 3
PROBE_BYTES = 64 * 1024
END = 2**62

# A query must repeat this word for word to use the index.
_RARE = "kind IN ('open', 'carry', 'undo', 'correct', 'doubt', 'count')"
_COLUMNS = ", ".join(Row._fields)
_SCHEMA = f"""
BEGIN;
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, id TEXT NOT NULL, head INTEGER NOT NULL,
    body TEXT NOT NULL, previous INTEGER NOT NULL, checksum INTEGER NOT NULL
);
CREATE TABLE snapshots (
    seq INTEGER PRIMARY KEY, entry INTEGER NOT NULL, book TEXT NOT NULL, checksum INTEGER NOT NULL
);
CREATE TABLE probe (padding BLOB);
CREATE UNIQUE INDEX by_id ON entries (id) WHERE id != '';
CREATE INDEX by_kind ON entries (kind) WHERE {_RARE};
CREATE TRIGGER no_update BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER no_delete BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
# SQLite opens a read-only file for reading without a word, so a write is begun to find out.
_TO_WRITE = """
PRAGMA fullfsync = ON;
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 8000000;
BEGIN IMMEDIATE;
DELETE FROM probe;
ROLLBACK;
"""
_DISK_TROUBLES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
#: What reading an entry raises if it is whole but makes no sense.
NONSENSE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Blame:
    """Turns what SQLite and the system raise into a DiskError or a DamageError."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def __enter__(self) -> None:
        return

    def __exit__(self, _: object, error: BaseException | None, __: TracebackType | None) -> None:
        if isinstance(error, OSError):
            raise DiskError(self._file.parent, error.strerror or error) from error
        if isinstance(error, sqlite3.Error | UnicodeError):
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_TROUBLES:
                raise DiskError(self._file.parent, error) from error
            raise DamageError(self._file, str(error)[:80].splitlines()[0]) from error


def locate(path: Path) -> Path:
    """The journal that a data folder, or the name of a backup, stands for."""
    with Blame(path):
        file = path / FILE if path.is_dir() else path
        if not file.is_file():
            raise BooksError("books_missing", file=str(path))
    return file


def beside(file: Path, suffix: str) -> Path:
    return file.with_name(file.name + suffix)


def size_of(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


class Journal:
    """One connection, for one thread at a time. Every method may raise BooksError."""

    def __init__(self, file: Path, options: str) -> None:
        self.file = file
        self._blame = Blame(file)
        with self._blame:
            self.connection = sqlite3.connect(
                f"{file.resolve().as_uri()}?{options}",
                uri=True,
                timeout=1,
                isolation_level=None,
                check_same_thread=False,
            )

    @classmethod
    def to_read(cls, file: Path) -> "Journal":
        """The journal as it is now, whatever is written meanwhile. It changes no byte of it."""
        try:
            return cls(file, "mode=ro")._set_up("BEGIN")
        except DiskError:
            # A full or read-only disk has no room for a log's index. With no log, none is needed.
            if size_of(beside(file, "-wal")):
                raise
            return cls(file, "mode=ro&immutable=1")._set_up("BEGIN")

    @classmethod
    def to_write(cls, file: Path, *, durable: bool = True) -> "Journal":
        sync = "FULL" if durable else "OFF"
        return cls(file, "mode=rw")._set_up(f"PRAGMA synchronous = {sync}; {_TO_WRITE}")

    @classmethod
    def draft(cls, file: Path) -> "Journal":
        """An empty journal with no log and no sync. It must be synced before it is relied on."""
        with Blame(file):
            file.unlink(missing_ok=True)
        unsafe = "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY;"
        return cls(file, "mode=rwc")._set_up(f"PRAGMA page_size = {PAGE_BYTES}; {unsafe} {_SCHEMA}")

    def _set_up(self, script: str) -> "Journal":
        try:
            with self._blame:
                self.connection.executescript(script)
            found = self.pragma("user_version")
            if self.pragma("application_id") != APPLICATION_ID or found < 1:
                raise DamageError(self.file, "its header is not a journal's")
            if found > FORMAT:
                raise BooksError("books_newer", file=str(self.file), found=found, known=FORMAT)
        except BooksError:
            self.close()
            raise
        return self

    def __enter__(self) -> "Journal":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()

    def query(self, sql: str, *values: object) -> Iterator[Any]:
        with self._blame:
            # `yield from` would close the cursor when abandoned, perhaps after its connection.
            for found in self.connection.execute(sql, values):  # noqa: UP028
                yield found

    def pragma(self, name: str) -> Any:
        return next(self.query(f"PRAGMA {name}"))[0]

    def unchecked_rows(self, where: str, *values: object) -> Iterator[Row]:
        return map(Row._make, self.query(f"SELECT {_COLUMNS} FROM entries WHERE {where}", *values))

    def _rows(self, where: str, *values: object) -> Iterator[Row]:
        for row in self.unchecked_rows(where, *values):
            if not row.is_whole():
                raise DamageError(self.file, f"entry {str(row.seq)[:20]} fails its checksum")
            yield row

    def rows_after(self, seq: int = 0, previous: int | None = 0) -> Iterator[Row]:
        """Oldest first, with none missing. `previous` is the checksum at `seq`, if known."""
        for row in self._rows("seq > ? ORDER BY seq", seq):
            if previous is not None and row.previous != previous:
                raise DamageError(self.file, f"an entry is missing before entry {row.seq}")
            previous = row.checksum
            yield row

    def row_before(self, seq: int) -> Row | None:
        return next(self._rows("seq < ? ORDER BY seq DESC LIMIT 1", seq), None)

    def row(self, seq: int) -> Row | None:
        return next(self._rows("seq = ?", seq), None)

    def read(self, row: Row) -> Entry:
        try:
            return Entry.from_row(row)
        except NONSENSE as error:
            raise DamageError(self.file, f"entry {row.seq} cannot be read") from error

    def entries(self, first: int = 1) -> Iterator[Entry]:
        return map(self.read, self.rows_after(first - 1, None))

    def entries_before(self, seq: int) -> Iterator[Entry]:
        """Newest first."""
        return map(self.read, self._rows("seq < ? ORDER BY seq DESC", seq))

    def of_kinds(self, kinds: tuple[str, ...], first: int = 1, end: int = END) -> Iterator[Entry]:
        """Newest first. Only the kinds that are indexed can be found."""
        among = f"{_RARE} AND kind IN ({', '.join('?' * len(kinds))}) AND seq >= ? AND seq < ?"
        chosen = f"seq IN (SELECT seq FROM entries INDEXED BY by_kind WHERE {among})"
        return map(self.read, self._rows(f"{chosen} ORDER BY seq DESC", *kinds, first, end))

    def with_id(self, key: str | int) -> Entry | None:
        row = next(self._rows("id = ? AND id != ''", encode(key)), None)
        return self.read(row) if row else None

    def step(self, seq: int) -> Step | None:
        """The step that a `head` names."""
        row = self.row(seq)
        if seq and row is None:
            raise DamageError(self.file, f"entry {seq} is missing")
        return self.read(row).step() if row else None

    def snapshots(self) -> Iterator[Tip]:
        """Newest first. They are a cache, so one that cannot be read is passed over."""
        found = "SELECT seq, entry, CAST(book AS BLOB), checksum FROM snapshots ORDER BY seq DESC"
        for seq, entry, book, check in self.query(found):
            with suppress(*NONSENSE):
                if check == checksum(seq, entry, book.decode()):
                    yield Tip(seq, entry, Book(**json.loads(book)))

    def fold(self, book: Book, entry: Entry) -> Book:
        try:
            return fold(book, entry.events)
        except NONSENSE as error:
            raise DamageError(self.file, f"entry {entry.seq} does not add up") from error

    def tip(self) -> Tip:
        """The newest snapshot, and the fold of the entries since."""
        start = next(self.snapshots(), Tip(0, 0, Book()))
        book, last = start.book, self.row(start.seq)
        if (last.checksum if last else 0) != start.checksum:
            raise DamageError(self.file, f"entry {start.seq} is missing")
        for last in self.rows_after(start.seq, start.checksum):
            book = self.fold(book, self.read(last))
        return Tip(last.seq, last.checksum, book, self.step(last.head)) if last else start

    def check_file(self) -> None:
        verdict = self.pragma("integrity_check(1)")
        if verdict != "ok":
            raise DamageError(self.file, verdict.splitlines()[-1])

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._blame, self.connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def append(self, rows: Iterable[Row], snapshot: Tip | None = None) -> None:
        """All or nothing. On a durable connection they are on the disk when this returns."""
        with self._transaction() as connection:
            connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            if snapshot:
                values = (snapshot.seq, snapshot.checksum, encode(vars(snapshot.book)))
                insert = "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)"
                connection.execute(insert, (*values, checksum(*values)))
                kept = f"SELECT seq FROM snapshots ORDER BY seq DESC LIMIT {SNAPSHOTS_KEPT}"
                connection.execute(f"DELETE FROM snapshots WHERE seq NOT IN ({kept})")

    def probe(self) -> None:
        """Write more than a command would, to find out whether there is room."""
        with self._transaction() as connection:
            connection.execute("DELETE FROM probe")
            connection.execute("INSERT INTO probe VALUES (randomblob(?))", (PROBE_BYTES,))
