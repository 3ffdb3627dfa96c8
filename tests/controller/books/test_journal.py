import random
import sqlite3
from dataclasses import replace

import pytest

from controller.books import store
from controller.books.audit import verify
from controller.books.entry import Tip
from controller.books.journal import END, Journal
from controller.errors import BooksError, DamageError
from controller.rules import commands
from controller.table import Table
from tests.controller import moves
from tests.controller.books.damage import JOURNAL, tamper
from tests.controller.helpers import Croupier, lasting


@pytest.fixture
def journal(tmp_path):
    with Croupier(tmp_path) as croupier:
        croupier.sit().bet().throw(3, 4)
    return tmp_path / JOURNAL


def test_the_live_connection_logs_ahead_and_syncs_fully(tmp_path):
    for _ in ("new", "reopened"):
        with Croupier(tmp_path) as croupier:
            live = croupier.sit().table._store.journal
            assert (live.pragma("journal_mode"), live.pragma("synchronous")) == ("wal", 2)


@pytest.mark.parametrize("change", ["DELETE FROM entries", "UPDATE entries SET body = ''"])
def test_entries_can_only_be_added(journal, change):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        tamper(journal, change)


def test_a_later_format_is_refused_and_left_alone(journal):
    tamper(journal, "PRAGMA user_version = 2")
    written = journal.read_bytes()
    with pytest.raises(BooksError, match=r"format 2.*Upgrade"):
        Table(journal.parent)
    assert journal.read_bytes() == written


def test_opening_consults_no_rule(journal, monkeypatch):
    monkeypatch.delattr(commands, "apply")
    with Croupier(journal.parent) as croupier:
        assert croupier.hands() == [110, 90, 100]


@pytest.mark.parametrize(
    "change", ["", "DELETE FROM snapshots", "UPDATE snapshots SET book = '{}'"]
)
def test_snapshots_are_only_a_cache(tmp_path, monkeypatch, change):
    monkeypatch.setattr(store, "SNAPSHOT_EVERY", 7)
    with Table(tmp_path) as table:
        state = moves.play(table, random.Random(1), 60)[60]
    tamper(tmp_path / JOURNAL, change)
    with Table(tmp_path) as table:
        assert (lasting(table.state()), table.state()["notices"]) == (lasting(state), [])


def test_a_command_and_an_undo_take_the_same_steps_in_a_long_journal():
    def steps_of_sqlite(croupier):
        steps = []
        croupier.table._store.journal.connection.set_progress_handler(lambda: steps.append(1), 1)
        croupier.bet().do("throw", faces=[3, 4], id="x")
        croupier.do("correct", faces=[1, 1])
        croupier.do("undo")
        return len(steps)

    with Croupier() as short, Croupier() as long:
        moves.play(long.table, random.Random(2), 410)
        assert steps_of_sqlite(long.sit()) <= steps_of_sqlite(short.sit()) + 20


def test_verify_adds_up_sound_books(journal):
    assert verify(journal.parent) == (8, 8, 1, 1300)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            "UPDATE entries SET body = replace(body, '100', '900') WHERE seq = 2",
            "2 fails its check",
        ),
        ("DELETE FROM entries WHERE seq = 5", "missing before entry 6"),
        ("DELETE FROM entries WHERE seq = 8", "entries 8 to 8 are missing"),
    ],
)
def test_verify_finds_tampering(journal, change, cause):
    tamper(journal, f"DROP TRIGGER no_update; DROP TRIGGER no_delete; {change}")
    with pytest.raises(DamageError, match=cause):
        verify(journal.parent)


@pytest.mark.parametrize("fault", ["does not add up", "wrong entry to undo", "its snapshot"])
def test_verify_finds_whole_entries_that_are_wrong(journal, fault):
    with Journal.to_write(journal) as opened:
        tip, last = opened.tip(), opened.read(opened.row_before(END))
        overdrawn = [{"type": "moved", "from": "hand:2", "to": "hand:1", "amount": 91}]
        happened = overdrawn if fault == "does not add up" else []
        entry = replace(last, seq=9, head=3 if "undo" in fault else 9, events=happened)
        row = entry.to_row(tip.checksum)
        richer = Tip(9, row.checksum, replace(tip.book, hands={"1": 1300}))
        opened.append([row], richer if "snapshot" in fault else None)
    with pytest.raises(DamageError, match=f"entry 9 .*{fault}"):
        verify(journal)
