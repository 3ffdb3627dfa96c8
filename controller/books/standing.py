"""Which steps stand, once undo and correction have had their say."""

from collections import defaultdict
from collections.abc import Iterator

from controller.books.entry import AMENDMENTS, NOTES, Entry
from controller.books.journal import END, Journal
from controller.rules import events
from controller.rules.steps import Step


class Amendments:
    """Tell it of entries newest first: an amendment only bears on what came before it."""

    def __init__(self, journal: Journal, first: int, end: int = END) -> None:
        """Start with the amendments from entry `first` on."""
        self.undone: set[int] = set()
        #: The corrections that stand, by throw, newest first.
        self.corrections: defaultdict[int, list[Entry]] = defaultdict(list)
        self._replaced: dict[int, Step | None] = {}
        for entry in journal.of_kinds(AMENDMENTS, first, end):
            self.note(entry)

    def note(self, entry: Entry) -> None:
        if entry.do == "undo":
            self.undone.add(entry.event(events.UNDONE)["undone"]["seq"])
        elif entry.do == "correct" and entry.seq not in self.undone:
            corrected = entry.event(events.CORRECTED)
            self.corrections[corrected["throw"]].append(entry)
            for step in entry.replayed():
                self._replaced.setdefault(step.seq, step)
            for lost in corrected["taken_back"]:
                self._replaced.setdefault(lost["seq"], None)

    def standing(self, entry: Entry) -> Step | None:
        """An entry's step as it now stands, if it does."""
        if entry.do in AMENDMENTS or entry.do in NOTES or entry.seq in self.undone:
            return None
        return self._replaced[entry.seq] if entry.seq in self._replaced else entry.step()


def oldest_first(journal: Journal, first: int = 1, end: int = END) -> Iterator[Step]:
    """Folding these from a sitting's start gives its book. `end` must start a sitting."""
    amendments = Amendments(journal, first, end)
    for entry in journal.entries(first):
        if entry.seq >= end:
            return
        if step := amendments.standing(entry):
            yield step


def newest_first(journal: Journal) -> Iterator[Step]:
    amendments = Amendments(journal, END)
    for entry in journal.entries_before(END):
        amendments.note(entry)
        if step := amendments.standing(entry):
            yield step
