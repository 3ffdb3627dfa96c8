"""Times opening, a command and an undo in a journal of a million entries, and in an empty one.

    python -m benchmarks.journal [--entries N] [--keep FOLDER]

The long journal is one sitting of four players, played through the real rules, with an id on every
command. It takes about 750 MB.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from controller import drafts
from controller.books.audit import verify
from controller.books.entry import AMENDMENTS, Tip
from controller.books.journal import FILE, size_of
from controller.books.store import SNAPSHOT_EVERY, Store
from controller.rules.book import Book
from controller.rules.events import Json
from controller.table import Table

PLAYERS = ("Ann", "Ben", "Cy", "Di")
PAIRS = 1000
OPEN_ALONE = """
import pathlib, sys, time
began = time.perf_counter()
from controller.table import Table
with Table(pathlib.Path(sys.argv[1])) as table:
    table.state()
    print(time.perf_counter() - began)
"""


def next_commands(book: Book, chance: random.Random) -> Iterator[Json]:
    if book.game is None:
        yield {"do": "open", "game": "hazard"}
        yield from ({"do": "seat", "player": name, "counters": 1_000_000} for name in PLAYERS)
    elif not book.closed:
        yield {"do": "main", "number": chance.randint(5, 9)}
        yield {"do": "stake", "amount": 10}
        others = (name for name in PLAYERS if name != book.name(book.thrower))
        yield from ({"do": "cover", "player": name, "amount": 4} for name in others)
        yield {"do": "close"}
    else:
        yield {"do": "throw", "faces": sorted(chance.choices(range(1, 7), k=2))}
        if chance.random() < 0.02:
            yield chance.choice([{"do": "undo"}, {"do": "correct", "faces": [3, 4]}])


def fill(data: Path, entries: int) -> None:
    """The table's own entries and snapshots, but many to a commit and with no sync."""
    store, chance = Store(data, time.time, durable=False), random.Random(1)
    journal, tip, rows = store.journal, store.tip, []
    while tip.seq < entries:
        for command in next_commands(tip.book, chance):
            if command["do"] in AMENDMENTS:  # They read the entries before.
                journal.append(rows)
                rows.clear()
            order = drafts.Order(command, "api", time.time(), uuid.uuid4().hex)
            entry, book, last = drafts.draft(journal, tip, order)
            rows.append(entry.to_row(tip.checksum))
            tip = Tip(entry.seq, rows[-1].checksum, book, last)
            if tip.seq % SNAPSHOT_EVERY == 0:
                journal.append(rows, tip)
                rows.clear()
    journal.append(rows)
    store.close()


def cost_ms(table: Table, command: Json) -> tuple[float, float]:
    """Wall time, which includes the sync, and processor time."""
    began, cpu_began = time.perf_counter(), time.thread_time()
    reply = table.execute({**command, "id": uuid.uuid4().hex})
    assert reply.ok, reply.error
    return 1000 * (time.perf_counter() - began), 1000 * (time.thread_time() - cpu_began)


def measure(long: Path, empty: Path) -> None:
    for name, data in ("empty", empty), ("long", long):
        took = subprocess.check_output([sys.executable, "-c", OPEN_ALONE, data], text=True)
        print(f"open  {name:<8}{float(took):8.3f} s, in a new process with its imports")
    costs: dict[tuple[str, str], list[tuple[float, float]]] = {}
    with Table(long) as long_table, Table(empty) as empty_table:
        tables = {"empty": empty_table, "long": long_table}
        for table in tables.values():
            table.execute({"do": "void"})
            table.execute({"do": "rules", "rules": {"setter": "house", "main": 7}})
            table.execute({"do": "stake", "amount": 10})
        # In turn, so that both meet the same load.
        for _ in range(PAIRS):
            for name, table in tables.items():
                for command in {"do": "throw", "faces": [3, 4]}, {"do": "undo"}:
                    costs.setdefault((command["do"], name), []).append(cost_ms(table, command))
    for (do, name), found in sorted(costs.items()):
        wall, cpu = map(statistics.median, zip(*found, strict=True))
        print(f"{do:<6}{name:<8}{wall:8.2f} ms at the median, {cpu:.2f} ms of processor")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=10**6, help="how many (default: a million)")
    parser.add_argument("--keep", type=Path, help="build it here, to use again (default: do not)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        long, empty = args.keep or Path(scratch, "long"), Path(scratch, "empty")
        fill(long, args.entries)
        fill(empty, 1)
        measure(long, empty)
        began = time.process_time()
        entries = verify(long).entries
        print(f"verify{time.process_time() - began:16.1f} s of processor")
        print(f"{entries} entries take {size_of(long / FILE) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
