import pytest

from controller.modes.usage import FILE, by_day
from controller.table import Table
from tests.controller.modes.helpers import MONDAY_NOON, Clock, Gallery


def test_visits_and_throws_are_counted_by_day():
    wall = Clock()
    wall.now = MONDAY_NOON.timestamp()
    with Table(clock=wall) as table:
        gallery = Gallery(table)
        gallery.throw(3, 4, doubt="cocked")
        gallery.throw(3, 4)
        gallery.press("throw")
        gallery.press("game")
        gallery.press("game")
        gallery.throw(1, 1)
        gallery.wait(60)
        wall.advance(86_400)
        gallery.throw(1, 1)
        assert by_day(table.records) == [
            {"day": "2027-03-02", "visits": 1, "throws": 1, "on_screen": 0, "unsure": 0},
            {"day": "2027-03-01", "visits": 2, "throws": 3, "on_screen": 1, "unsure": 1},
        ]


def visit(gallery):
    gallery.throw(3, 4)
    gallery.wait(60)


def visits(table, data):
    return sum(day["visits"] for day in by_day(table.records, data))


def test_a_croupiers_sitting_is_no_visit(table):
    table.execute({"do": "open", "rules": {"stakes": "none", "main": 7}})
    table.execute({"do": "seat", "player": "Visitor"})
    assert table.execute({"do": "throw", "faces": [3, 4]}).ok
    assert by_day(table.records) == []


def test_finished_visits_are_read_from_the_books_only_once(table, tmp_path, monkeypatch):
    gallery = Gallery(table)
    visit(gallery)
    assert visits(table, tmp_path) == 1
    seq = table.state()["seq"]
    visit(gallery)
    gallery.throw(3, 4)
    starts, steps = [], table.records.steps
    monkeypatch.setattr(table.records, "steps", lambda first: starts.append(first) or steps(first))
    assert visits(table, tmp_path) == visits(table, tmp_path) == 3
    assert min(starts) > seq - 5


@pytest.mark.parametrize("damage", ["", "[]", '{"seq": 1e99}', '{"version": 2, "seq": 1, "at": 0}'])
def test_a_damaged_cache_is_made_again(table, tmp_path, damage):
    visit(Gallery(table))
    (tmp_path / FILE).write_text(damage)
    assert visits(table, tmp_path) == 1


def test_the_cache_is_not_believed_after_a_restore(table, tmp_path):
    gallery = Gallery(table)
    visit(gallery)
    backup = table.backup()
    visit(gallery)
    assert visits(table, tmp_path) == 2
    table.restore(backup)
    gallery.wait()
    assert visits(table, tmp_path) == 1
