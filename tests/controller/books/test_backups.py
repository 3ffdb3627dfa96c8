import random
import shutil
import threading
from types import SimpleNamespace

import pytest

from controller.books.audit import verify
from controller.books.journal import Journal
from controller.errors import BooksError
from controller.settings import BooksSettings
from tests.controller import moves
from tests.controller.books.damage import JOURNAL, garble_entry, tamper
from tests.controller.helpers import Croupier, Timer, lasting


def names(croupier):
    return [file.name for file in croupier.table.backups()]


def test_backups_taken_during_play_are_whole(croupier):
    croupier.sit().table.start()
    playing = threading.Thread(target=moves.play, args=(croupier.table, random.Random(5), 200))
    playing.start()
    taken = [croupier.table.backup() for _ in range(5)]
    playing.join()
    assert [f"backup-{verify(file).seq:09d}.sqlite" for file in taken] == [f.name for f in taken]


def test_some_are_taken_unasked_and_only_those_are_thinned(tmp_path):
    timer = Timer()
    with Croupier(tmp_path, settings=BooksSettings(backups_kept=2), timer=timer) as croupier:
        croupier.sit().table.backup()
        for wait, play in [(599, True), (1, False), (600, False), (0, True), (600, True)]:
            if play:
                croupier.do("buy_in", player="Ann", amount=1)
            timer.now += wait
            croupier.table.tick()
        assert names(croupier) == [
            "auto-000000007.sqlite",
            "auto-000000006.sqlite",
            "backup-000000004.sqlite",
        ]


def test_an_unasked_backup_never_takes_the_journals_room(tmp_path, monkeypatch):
    timer = Timer()
    with Croupier(tmp_path, timer=timer) as croupier:
        croupier.sit()
        for wait, free, faults in (600, 1_000_000, ["backup_failed"]), (30, 10**10, []):
            monkeypatch.setattr(
                shutil, "disk_usage", lambda _, free=free: SimpleNamespace(free=free)
            )
            timer.now += wait
            croupier.table.tick()
            assert [fault["code"] for fault in croupier["faults"]] == faults
            assert len(names(croupier)) == 1 - len(faults)


def test_a_copy_that_reads_back_wrong_is_no_backup(croupier, monkeypatch):
    to_read = Journal.to_read

    def from_a_bad_stick(file):
        if file.suffix == ".draft":
            garble_entry(file, b'"player":"Cy')
        return to_read(file)

    monkeypatch.setattr(Journal, "to_read", from_a_bad_stick)
    with pytest.raises(BooksError, match="does not read back whole"):
        croupier.sit().table.backup()
    assert names(croupier) == []


def test_a_restore_keeps_what_it_replaces_and_can_be_taken_back(tmp_path):
    heard = []
    with Croupier(tmp_path) as croupier:
        early, backup = croupier.sit().bet().table.state(), croupier.table.backup()
        late = croupier.throw(3, 4).state
        croupier.table.subscribe(lambda update: heard.extend(e["type"] for e in update.events))
        croupier.table.restore(backup)
        assert (lasting(croupier.table.state()), heard) == (lasting(early), ["restored"])
        assert croupier["seq"] == late["seq"] + 1
        croupier.do("undo")
        croupier.table.restore(tmp_path / "backups/replaced-000000008.sqlite")
        live = croupier.table._store.journal
        assert (live.pragma("journal_mode"), live.pragma("synchronous")) == ("wal", 2)
    with Croupier(tmp_path) as croupier:
        assert (lasting(croupier.table.state()), croupier["notices"]) == (lasting(late), [])
    assert verify(tmp_path).seq == 11


def test_an_export_under_way_outlasts_a_restore(croupier):
    backup = croupier.sit().table.backup()
    croupier.bet()
    lines = croupier.records.export("script")
    next(lines)
    croupier.table.restore(backup)
    assert len(list(lines)) == 6


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(b"\xff\xd8 a photo" * 999),
        lambda file: file.write_bytes(file.read_bytes()[:-5000]),
        lambda file: garble_entry(file, b'"player":"Cy'),
        lambda file: tamper(file, "PRAGMA user_version = 2"),
        lambda file: tamper(file, "PRAGMA application_id = 0"),
        lambda file: tamper(file, "DROP TABLE entries"),
    ],
)
def test_a_bad_backup_replaces_nothing(tmp_path, spoil):
    with Croupier(tmp_path / "data") as croupier:
        backup = croupier.sit().table.backup().rename(tmp_path / "mine.sqlite")
        before = croupier.bet().table.state()
        spoil(backup)
        with pytest.raises(BooksError, match=r"mine\.sqlite"):
            croupier.table.restore(backup)
        assert croupier.table.state() == before
        assert list((tmp_path / "data/backups").iterdir()) == []
        croupier.throw(3, 4)


def test_recovery_does_not_bring_back_books_that_were_replaced(tmp_path):
    with Croupier(tmp_path) as croupier:
        early = croupier.sit().table.backup()
        croupier.bet().throw(3, 4)
        croupier.table.backup()
        croupier.table.restore(early)
    (tmp_path / JOURNAL).unlink()
    with Croupier(tmp_path) as croupier:
        assert croupier.hands() == [100, 100, 100]
