"""When a throw that the camera saw counts."""

import pytest

from controller.camera import Sighting
from tests.controller.helpers import Croupier

ODDS = {"player": "Cy", "on": "chance", "amount": 5}


@pytest.fixture
def chance_of_four(croupier):
    croupier.sit().bet().do("close")
    croupier.see(3, 1)
    assert (croupier["chance"], croupier["recent"][0]["origin"]) == (4, "camera")
    return croupier


def test_dice_thrown_before_the_close_are_shown_and_may_be_counted(croupier):
    croupier.sit().bet().see(3, 4)
    assert croupier["not_counted"]["why"]["code"] == "uncounted_bets_open"
    assert not croupier.table.camera_view().waiting
    croupier.refuse("nothing_to_count", "count", faces=[1, 1])
    croupier.do("count", faces=[4, 3])
    assert (croupier.hands(), croupier["not_counted"]) == ([110, 90, 100], None)


@pytest.mark.parametrize("kind", ["landed", "throw"])
def test_dice_cannot_be_counted_once_a_bet_was_made_on_them(croupier, kind):
    epoch = croupier.sit().bet().table.camera_view().epoch
    croupier.see(1, 1, kind=kind)
    croupier.do("cover", player="Cy", amount=10)
    if kind == "landed":
        croupier.table.sight(Sighting("throw", epoch, "sure", (1, 1)))
    croupier.refuse("nothing_to_count", "count")


def test_odds_are_refused_from_the_landing_until_the_throw_is_settled(chance_of_four):
    croupier = chance_of_four
    for sighting in ({"kind": "landed"}, {"doubt": "cocked"}):
        croupier.see(6, 6, **sighting)
        croupier.refuse("dice_landed", "odds", **ODDS)
        assert "odds" not in croupier["legal"]
    croupier.do("confirm")
    croupier.see(kind="landed")
    croupier.see(kind="cleared")
    croupier.do("odds", **ODDS)


def test_dice_that_land_on_hold_do_not_count_though_play_resumes(chance_of_four):
    croupier = chance_of_four
    croupier.do("hold")
    croupier.see(kind="landed")
    croupier.do("resume")
    croupier.see(2, 2)
    assert (croupier["chance"], croupier["not_counted"]["why"]["code"]) == (4, "uncounted_held")
    croupier.refuse("dice_landed", "odds", **ODDS)
    croupier.do("no_throw")
    croupier.do("odds", **ODDS)


@pytest.mark.parametrize(("faces", "doubt"), [((2,), "too_few"), ((2, 2, 5), "too_many")])
def test_a_miscount_on_hold_does_not_count_when_it_is_put_right(chance_of_four, faces, doubt):
    croupier = chance_of_four
    croupier.do("hold")
    croupier.see(*faces, doubt=doubt)
    croupier.do("resume")
    croupier.see(2, 2)
    assert (croupier["chance"], croupier["not_counted"]["why"]["code"]) == (4, "uncounted_held")
    croupier.see(kind="landed")
    croupier.see(2, 2)
    assert croupier.hands() == [110, 90, 100]


@pytest.mark.parametrize("confirmed", [False, True])
def test_an_unsure_throw_goes_back_with_the_bets_it_was_thrown_for(croupier, confirmed):
    croupier.sit().bet().throw(3, 4)
    croupier.bet().do("close")
    croupier.see(2, 2, doubt="blurred")
    if confirmed:
        croupier.do("confirm")
    reply = croupier.do("correct", faces=[1, 3], throw=croupier["recent"][-1]["seq"])
    assert (reply.details["kept"], croupier["phase"], croupier["chance"]) == ([], "throwing", 4)


def test_an_unsure_throw_outlasts_a_correction_that_leaves_its_bets(chance_of_four):
    chance_of_four.see(2, 2, doubt="blurred")
    chance_of_four.do("correct", faces=[1, 4])
    assert (chance_of_four["phase"], chance_of_four["chance"]) == ("unsure", 5)


@pytest.mark.parametrize(
    "command",
    [
        {"do": "throw", "faces": [6, 6]},
        {"do": "correct", "faces": [2, 2]},
        {"do": "undo"},
        {"do": "no_throw"},
        "the camera comes back",
    ],
)
def test_a_reading_of_spent_dice_is_dropped(chance_of_four, command):
    table = chance_of_four.table
    in_the_queue = Sighting("throw", table.camera_view().epoch, "sure", (3, 4))
    if isinstance(command, dict):
        assert table.execute(command).ok
    else:
        table.report_fault("camera", "camera_lost", "Lost.")
        table.report_fault("camera", None)
    before = table.state()
    table.sight(in_the_queue)
    assert table.state() == before


def test_dice_lying_at_the_close_are_spent(croupier):
    epoch = croupier.sit().bet().table.camera_view().epoch
    croupier.do("close")
    croupier.table.sight(Sighting("throw", epoch, "sure", (3, 4)))
    assert (croupier["last_throw"], croupier["not_counted"]) == (None, None)


def test_an_unsure_throw_pays_nothing_and_waits_through_a_restart(tmp_path):
    with Croupier(tmp_path) as croupier:
        croupier.sit().bet().do("close")
        croupier.see(3, 4, doubt="cocked")
        croupier.see(1, 1)
        assert croupier["not_counted"]["why"]["code"] == "uncounted_unsure"
        croupier.refuse("settle_first", "count")
    with Croupier(tmp_path) as croupier:
        assert (croupier["phase"], croupier.hands()) == ("unsure", [90, 90, 100])
        croupier.do("confirm")
        assert croupier.hands() == [110, 90, 100]
        croupier.refuse("nothing_unsure", "confirm")
        assert croupier.do("undo").state["unsure"]["faces"] == [3, 4]


def test_a_doubt_about_the_number_of_dice_clears_itself(chance_of_four):
    croupier = chance_of_four
    croupier.see(2, doubt="too_few")
    croupier.refuse("no_guess", "confirm")
    assert croupier.table.camera_view().waiting
    croupier.see(kind="cleared")
    assert croupier["phase"] == "throwing"
    croupier.see(2, 2, 5)
    assert croupier["unsure"]["reason_code"] == "too_many"
    croupier.see(2, 2)
    assert croupier.hands() == [110, 90, 100]


def test_a_cocked_die_does_not(chance_of_four):
    chance_of_four.see(2, 2, doubt="cocked")
    chance_of_four.see(kind="cleared")
    assert chance_of_four["phase"] == "unsure"
