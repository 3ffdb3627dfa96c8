"""Reading the books. Any thread or process may, while the table runs, and none holds it up."""

from collections.abc import Callable, Iterator
from itertools import islice, takewhile
from pathlib import Path

from controller.books import exports, rounds, standing
from controller.books.journal import END, Journal, locate, size_of
from controller.books.photos import photo_file
from controller.books.statements import statements
from controller.errors import BooksError
from controller.rules import events
from controller.rules.events import Json
from controller.rules.fields import MAX_SEQ
from controller.rules.steps import Step

_FROM_STEPS: dict[str, Callable[[Iterator[Step]], Iterator[str]]] = {
    "script": exports.script,
    "csv": exports.moves,
    "throws": exports.throws,
}


class Records:
    """The books of a data folder or a backup. Every method may raise BooksError."""

    def __init__(self, path: Path) -> None:
        self._file = locate(path)

    def _open(self) -> Journal:
        return Journal.to_read(self._file)

    def last_seq(self) -> int:
        with self._open() as journal:
            last = journal.row_before(END)
        return last.seq if last else 0

    def steps(self, first: int = 1) -> Iterator[Step]:
        """The steps that stand, oldest first, from entry `first` on."""
        with self._open() as journal:
            yield from standing.oldest_first(journal, first)

    def camera_throws(self, first: int = 1) -> Iterator[Json]:
        """The throws that stand and that the camera saw. `read` is what it made of the dice."""
        for step in self.steps(first):
            if step.reading and step.throw:
                seen = {key: step.reading[key] for key in ("status", "simulated")}
                read = step.reading["faces"]
                yield {**rounds.untyped(step.throw), **seen, "read": read, "at": step.at}

    def unsure_throws(self, most: int = 100) -> list[Json]:
        """The latest unsure readings, whatever became of them, newest first."""
        with self._open() as journal:
            found = (
                {**rounds.untyped(unsure), "at": entry.at}
                for entry in journal.of_kinds(("doubt", "count"))
                if (unsure := entry.event(events.UNSURE))
            )
            return list(islice(found, most))

    def rounds(self, before: int | None = None, most: int = 20) -> list[Json]:
        """Newest first. For the next page, give the last round's `first_seq` as `before`."""
        with self._open() as journal:
            found = rounds.rounds(journal, before, lambda seq: bool(self._photo(journal, seq)))
            return list(islice(found, most))

    def statements(self, sitting: int | None = None) -> list[Json]:
        """The standings of a sitting, by default the last, each with the guest's `lines`."""
        with self._open() as journal:
            first, end = _span(journal, sitting or journal.tip().book.sitting or None)
            return statements(standing.oldest_first(journal, first, end))

    def photo(self, seq: int) -> bytes | None:
        """The JPEG of a throw or an unsure reading, if it was kept."""
        with self._open() as journal:
            row = journal.row(seq) if 0 < seq <= MAX_SEQ else None
            reading = journal.read(row).reading if row else None
            file = self._photo(journal, reading["seq"]) if reading else None
        try:
            return file.read_bytes() if file else None
        except OSError:
            return None

    def _photo(self, journal: Journal, seq: int) -> Path | None:
        row = journal.row(seq)
        file = photo_file(self._file.parent, seq, row.checksum) if row else None
        return file if file and size_of(file) else None

    def export(self, kind: str, sitting: int | None = None) -> Iterator[str]:
        """Lines of a `journal`, `script`, `csv`, `throws` or `statements`, as they are read.

        What can be refused is refused at the call, before any line.
        """
        if kind == "statements":
            return exports.statements(self.statements(sitting))
        with self._open() as journal:
            first, end = _span(journal, sitting)
            carried = next(journal.of_kinds(("carry",), first, end), None)
        if carried and kind == "script":
            raise BooksError("books_carried", seq=carried.seq)
        return self._export(kind, first, end)

    def _export(self, kind: str, first: int, end: int) -> Iterator[str]:
        with self._open() as journal:
            if kind == "journal":
                yield from exports.journal(takewhile(lambda e: e.seq < end, journal.entries(first)))
            else:
                yield from _FROM_STEPS[kind](standing.oldest_first(journal, first, end))


def _span(journal: Journal, sitting: int | None) -> tuple[int, int]:
    """A sitting's first entry, and the first that is not its own."""
    if sitting is None:
        return 1, END
    first, end, last = None, END, 0
    for entry in journal.of_kinds(("open", "carry")):
        last = last or entry.sitting
        if entry.sitting > sitting:
            end = entry.seq
        elif entry.sitting == sitting:
            first = entry.seq
        else:
            break
    if not last:
        raise BooksError("no_sitting_yet")
    if first is None:
        raise BooksError("no_such_sitting", sitting=sitting, last=last)
    return first, end
