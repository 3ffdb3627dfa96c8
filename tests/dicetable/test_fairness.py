"""`dicetable fairness`, on real books."""

import os

import pytest

from controller.fairness import period
from controller.table import Table
from tests.controller.modes.helpers import sight


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path) as table:
        rules = {"stakes": "none", "auto_close": True, "main": 7}
        assert table.execute({"do": "open", "rules": rules}).ok
        yield table


@pytest.fixture
def report(command, table, tmp_path):
    def report(*flags):
        status, (found,), _ = command("fairness", "--json", "--data", tmp_path, *flags)
        assert status == 0
        return found

    return report


def do(table, name, **fields):
    assert table.execute({"do": name, **fields}).ok


def test_only_camera_throws_that_stand_count_and_with_their_true_faces(table, report):
    sight(table, (3, 4))
    sight(table, (1, 1), doubt="blurred")
    do(table, "confirm")
    sight(table, (1, 3))
    do(table, "correct", faces=[1, 2])
    sight(table, (1, 1), doubt="blurred")
    do(table, "throw", faces=[2, 5])
    # None of these.
    sight(table, (6, 6), doubt="cocked")
    do(table, "no_throw")
    do(table, "throw", faces=[6, 6])
    do(table, "throw", faces=[6, 6], on_screen=True)
    sight(table, (6, 6), simulated=True)
    sight(table, (6, 6))
    do(table, "undo")
    found = report()
    assert [bar["count"] for bar in found["faces"]] == [3, 2, 1, 1, 1, 0]
    assert found["readings"] == {"sure": 2, "referred": 2, "corrected": 2}
    assert [(bar["count"], bar["rounds"]) for bar in found["wins"]] == [(2, 4)]
    assert found["verdict"] == "too_few"


def test_it_starts_afresh_when_the_dice_are_changed(table, report):
    sight(table, (3, 4))
    assert report("--afresh")["throws"] == 0
    sight(table, (3, 4))
    assert (report()["throws"], bool(report()["since"])) == (1, True)


def test_a_fresh_start_is_on_the_disk_before_it_takes_its_name(report, tmp_path, monkeypatch):
    named_at_sync = []
    monkeypatch.setattr(os, "fsync", lambda _: named_at_sync.append(start.exists()))
    start = tmp_path / period.FILE
    report("--afresh")
    assert named_at_sync == [False, True]


def test_it_reports_on_a_backup_too(table, command):
    sight(table, (3, 4))
    status, (found,), _ = command("fairness", "--json", "--data", table.backup())
    assert (status, found["throws"]) == (0, 1)


def test_of_long_books_it_reads_the_latest_throws_and_says_so(table, report, monkeypatch):
    monkeypatch.setattr(period, "MOST_ENTRIES", 3)
    for _ in range(5):
        sight(table, (3, 4))
    assert (report()["throws"], report()["notes"][0]["code"]) == (3, "latest_only")


def test_as_text_it_charts_and_flags(table, command, tmp_path, monkeypatch):
    monkeypatch.setattr("controller.fairness.report.FEWEST_THROWS", 30)
    for _ in range(30):
        sight(table, (6, 6))
    status, text, _ = command("fairness", "--data", tmp_path)
    assert (status, text.startswith("These 30 throws do not look like")) == (0, True)
    lines = text.splitlines()
    assert next(line for line in lines if line.startswith("6 ")).split()[1:3] == ["60", "100.0%"]
    assert next(line for line in lines if line.startswith("Each face")).endswith("FLAGGED")


def test_a_damaged_start_is_named_and_starting_afresh_mends_it(report, command, tmp_path):
    (tmp_path / period.FILE).write_text("{")
    status, _, errors = command("fairness", "--data", tmp_path)
    assert (status, "Start the report afresh" in errors) == (1, True)
    assert report("--afresh")["throws"] == 0


def test_a_folder_with_no_books_is_refused_and_left_alone(command, tmp_path):
    assert command("fairness", "--afresh", "--data", tmp_path)[:2] == (1, "")
    assert list(tmp_path.iterdir()) == []
