import pytest

from controller.rules import correction
from tests.controller.helpers import kinds, lasting


def named(steps):
    return [step["command"]["do"] for step in steps]


def test_undo_takes_back_all_that_came_of_a_throw(croupier):
    before = croupier.sit(losses_to_pass=1).bet(Ben=30).table.state()
    croupier.throw(1, 1)
    assert (croupier["thrower"], croupier["undo"]["text"]) == ("Ben", "the throw of 1-1")
    croupier.do("undo")
    assert (lasting(croupier.table.state()), croupier["seq"]) == (
        lasting(before),
        before["seq"] + 2,
    )


def test_undo_never_undoes_an_undo_and_stops_at_the_open(croupier):
    croupier.sit().sit(players=2).do("undo")
    croupier.do("undo")
    assert croupier["players"] == []
    croupier.refuse("nothing_to_undo", "undo")


def test_a_correction_pays_the_other_way_and_can_be_undone(croupier):
    wrong = croupier.sit().bet().throw(3, 4).state
    reply = croupier.do("correct", faces=[1, 2])
    assert (croupier.hands(), croupier["last_throw"]) == ([90, 110, 100], [1, 2])
    assert reply.details["gains"] == [
        {"player": "Ann", "amount": -20},
        {"player": "Ben", "amount": 20},
    ]
    assert kinds(reply) == ["corrected", "out"]
    croupier.do("undo")
    assert lasting(croupier.table.state()) == lasting(wrong)


@pytest.mark.parametrize(
    ("faces", "kept", "hands"),
    [([4, 5], ["odds", "throw"], [90, 90, 98]), ([2, 2], ["throw"], [90, 90, 100])],
)
def test_an_odds_bet_stands_only_at_the_same_odds(croupier, faces, kept, hands):
    seq = croupier.sit().bet().throw(2, 3).state["seq"]
    croupier.do("odds", player="Cy", on="chance", amount=2)
    croupier.throw(6, 6)
    reply = croupier.do("correct", throw=seq, faces=faces)
    assert (named(reply.details["kept"]), croupier.hands()) == (kept, hands)
    assert len(reply.details["taken_back"]) == 2 - len(kept)


def test_the_next_rounds_throw_never_decides_the_last_rounds_bets(croupier):
    seq = croupier.sit().bet().throw(3, 4).state["seq"]
    croupier.bet().throw(2, 2)
    reply = croupier.do("correct", throw=seq, faces=[1, 3])
    assert named(reply.details["taken_back"]) == ["main", "stake", "cover", "throw"]
    assert (croupier["chance"], croupier["at_stake"]) == (4, 20)


def test_a_stake_is_not_put_on_another_player(croupier):
    croupier.sit(losses_to_pass=1).bet().throw(3, 4)
    croupier.bet(Cy=10)
    reply = croupier.do("correct", faces=[1, 1])
    assert [step["text"] for step in reply.details["taken_back"]] == [
        "Ann's stake of 10",
        "Cy's cover of 10",
    ]
    assert (croupier["thrower"], croupier["at_stake"]) == ("Ben", 0)


def test_a_correction_can_be_corrected(croupier):
    first = croupier.sit().bet().throw(2, 2).state["seq"]
    croupier.throw(2, 3)
    croupier.do("correct", faces=[3, 3])
    croupier.do("correct", throw=first, faces=[2, 4])
    assert croupier.hands() == [110, 90, 100]
    croupier.do("correct", faces=[3, 4])
    assert croupier.hands() == [90, 110, 100]
    for _ in range(3):
        croupier.do("undo")
    assert (croupier["chance"], croupier["last_throw"]) == (4, [2, 3])


def test_what_cannot_be_corrected(croupier, monkeypatch):
    croupier.sit().refuse("nothing_to_correct", "correct", faces=[1, 1])
    old = croupier.bet().throw(3, 4).state["seq"]
    croupier.refuse("wrong_dice", "correct", faces=[1, 1, 1])
    croupier.refuse("not_correctable", "correct", throw=old - 1, faces=[1, 1])
    croupier.bet().throw(3, 4)
    croupier.refuse("not_correctable", "correct", throw=old, faces=[1, 1])
    monkeypatch.setattr(correction, "MAX_SINCE", 2)
    croupier.bet().refuse("too_late_to_correct", "correct", faces=[1, 1])
    croupier.sit().refuse("nothing_to_correct", "correct", faces=[1, 1])


def test_a_preview_changes_nothing(croupier):
    before = croupier.sit().bet().throw(3, 4).state
    reply = croupier.table.preview({"do": "correct", "faces": [1, 1], "id": "a"})
    assert reply.details["gains"][0] == {"player": "Ann", "amount": -20}
    assert croupier.table.state() == before
    assert "repeat" not in croupier.do("correct", faces=[1, 1], id="a").details
