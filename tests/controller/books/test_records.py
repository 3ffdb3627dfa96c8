import csv
import json
import random

import pytest

from controller.errors import BooksError
from tests.controller import moves


def sheet(croupier, kind, sitting=None):
    text = "".join(croupier.records.export(kind, sitting)).removeprefix("\ufeff")
    return list(csv.DictReader(text.splitlines()))


def test_a_round_shows_what_stands_and_what_does_not(croupier):
    croupier.sit(players=2).bet().do("stake", amount=50)
    croupier.do("undo")
    croupier.throw(3, 4)
    croupier.do("correct", faces=[1, 1])
    croupier.bet().do("close")
    croupier.do("void")
    croupier.do("main", number=5)
    present, void, first = croupier.records.rounds()
    assert [past["outcome"] for past in (present, void, first)] == [None, "void", "lost"]
    assert (present["game"], first["thrower"]) == ("hazard", "Ann")
    assert [step["text"] for step in first["undone"]] == ["Ann's stake of 50"]
    assert (first["stake"], first["covers"]) == (10, [{"player": "Ben", "amount": 10}])
    assert first["steps"][-1]["text"] == "the throw of 1-1"
    assert {p["player"]: p["amount"] for p in first["payments"]} == {"Ann": -10, "Ben": 10}
    assert first["throws"][0]["correctable"] is False


def test_pages_of_rounds_join_up(croupier):
    moves.play(croupier.table, random.Random(11), 300)
    paged = []
    while page := croupier.records.rounds(paged[-1]["first_seq"] if paged else None, 3):
        paged += page
    assert len(paged) > 20
    assert paged == croupier.records.rounds(most=1000)


def test_a_statement_leads_to_the_purse(croupier):
    croupier.sit().bet().throw(3, 4)
    croupier.do("transfer", **{"from": "Ann"}, to="Ben", amount=3, reason="a slip")
    croupier.do("buy_in", player="Ann", amount=50)
    croupier.bet().sit(players=1)
    ann = croupier.records.statements(1)[0]
    assert [(line["kind"], line["amount"], line["balance"]) for line in ann["lines"]] == [
        ("buy_in", 100, 100),
        ("round", 10, 110),
        ("transfer", -3, 107),
        ("buy_in", 50, 157),
    ]
    assert (ann["won"], len(croupier.records.statements())) == (7, 1)
    with pytest.raises(BooksError, match="no sitting 3"):
        croupier.records.statements(3)


def test_only_camera_throws_that_stand_are_given_for_fairness(croupier):
    croupier.do("open", game="free")
    croupier.see(1, 1)
    croupier.throw(2, 2)
    croupier.see(3, 3)
    croupier.do("undo")
    croupier.see(4, 4, doubt="cocked", simulated=True)
    croupier.do("confirm")
    croupier.do("correct", faces=[4, 5])
    croupier.see(6, 6, doubt="stacked")
    croupier.do("no_throw")
    seen = [
        (t["faces"], t["read"], t["status"], t["simulated"])
        for t in croupier.records.camera_throws()
    ]
    assert seen == [([1, 1], [1, 1], "sure", False), ([4, 5], [4, 4], "unsure", True)]
    assert [doubt["reason_code"] for doubt in croupier.records.unsure_throws()] == [
        "stacked",
        "cocked",
    ]


def test_the_script_writes_out_every_rule_and_the_journal_erases_nothing(croupier):
    croupier.do("open", id="\ud800")
    croupier.do("hold")
    croupier.do("undo")
    (opening,) = map(json.loads, croupier.records.export("script"))
    assert opening == {"do": "open", "game": "hazard", "rules": croupier["rules"], "house": 1000}
    whole = [json.loads(line.encode()) for line in croupier.records.export("journal")]
    assert [entry["command"]["do"] for entry in whole] == ["open", "hold", "undo"]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-2+3", "@SUM(A1)", '=a,"b";c'])
def test_a_name_stays_text_in_a_spreadsheet(croupier, name):
    croupier.sit().do("rename", player="Ann", name=name)
    croupier.bet().throw(1, 1)
    croupier.do("transfer", **{"from": "Ben"}, to="Cy", amount=1, reason=name)
    for kind in "csv", "throws", "statements":
        cells = [cell for row in sheet(croupier, kind) for cell in row.values()]
        assert f"'{name}" in cells and name not in cells


@pytest.mark.parametrize("name", ["a;=1+1;", 'a;"=1+1";', "a; @b"])
def test_a_name_stays_text_where_semicolons_part_the_cells(croupier, name):
    croupier.sit().do("seat", player=name, counters=5)
    cells = list(csv.reader(croupier.records.export("csv"), delimiter=";"))[-1]
    assert cells[1].startswith("'")


def test_the_moves_of_counters_add_up_to_the_purses(croupier):
    croupier.sit().bet().sit(setter="house").bet(Ben=4).throw(3, 4)
    held = dict.fromkeys(["", "(house)", "Ann", "Ben", "Cy"], 0)
    for row in sheet(croupier, "csv", 2):
        held[row["from"]] -= int(row["amount"])
        held[row["to"]] += int(row["amount"])
    assert list(held.values()) == [-1300, 994, 110, 96, 100]
    assert {row["sitting"] for row in sheet(croupier, "csv")} == {"1", "2"}
