"""The camera finds that the dice of a counted throw now show other faces."""

import pytest

from controller.camera import Sighting


@pytest.fixture
def nicked(croupier):
    croupier.sit().bet().do("close")
    croupier.see(3, 4)
    return croupier


def test_it_is_shown_and_moves_no_counter_until_the_throw_is_corrected(nicked, caplog):
    seq = nicked["seq"]
    nicked.see(4, 1, kind="queried")
    said = "3-4 was counted, but the dice now show 1-4. Check the tray."
    query = nicked["queried"]
    assert (query["throw"], query["was"], query["faces"]) == (seq, [3, 4], [1, 4])
    assert query["why"]["text"] == said
    assert said in caplog.text
    assert (nicked["seq"], nicked.hands()) == (seq, [110, 90, 100])
    nicked.do("correct", faces=[1, 4])
    assert (nicked["queried"], nicked["chance"]) == (None, 5)


def test_it_outlasts_bets_and_a_close_but_not_the_next_throw(nicked):
    epoch = nicked.table.camera_view().epoch
    nicked.bet().do("close")
    nicked.table.sight(Sighting("queried", epoch, faces=(1, 4)))
    assert nicked["queried"]["faces"] == [1, 4]
    nicked.see(3, 4)
    assert nicked["queried"] is None
    nicked.do("undo")
    assert nicked["queried"] is None


@pytest.mark.parametrize("doubt", [None, "cocked"], ids=["not counted", "unsure"])
def test_it_goes_once_other_dice_are_in_the_tray(nicked, doubt):
    nicked.see(1, 4, kind="queried")
    if doubt:
        nicked.bet().do("close")
    nicked.see(6, 6, doubt=doubt)
    assert nicked["queried"] is None


def test_dice_that_were_set_aside_are_then_counted_only_as_unsure(croupier):
    croupier.sit().bet().see(3, 4)
    croupier.see(1, 4, kind="queried", doubt="unclear_face")
    croupier.refuse("nothing_to_count", "count", faces=[3, 4])
    croupier.do("count")
    assert (croupier["unsure"]["faces"], croupier["recent"]) == ([1, 4], [])


@pytest.mark.parametrize("command", ["undo", "end", "open"])
def test_it_goes_with_its_throw(nicked, command):
    nicked.see(1, 4, kind="queried")
    nicked.do(command, **({"game": "hazard"} if command == "open" else {}))
    assert nicked["queried"] is None


def test_none_is_made_if_the_croupier_was_quicker(nicked):
    nicked.do("correct", faces=[1, 4])
    nicked.see(1, 4, kind="queried")
    assert nicked["queried"] is None


@pytest.mark.parametrize("epochs_late", [0, 1], ids=["set aside", "dropped"])
def test_one_about_dice_that_were_not_counted_is_not_laid_on_the_throw_before(nicked, epochs_late):
    nicked.table.sight(Sighting("throw", nicked.table.camera_view().epoch - epochs_late, "sure"))
    nicked.see(1, 4, kind="queried")
    assert nicked["queried"] is None


def test_nor_on_a_throw_that_was_entered_by_hand(nicked):
    nicked.bet().throw(2, 2)
    nicked.see(1, 4, kind="queried")
    assert nicked["queried"] is None


def test_early_dice_that_were_counted_with_a_tap_are_queried_too(croupier):
    croupier.sit().bet().see(3, 4)
    croupier.do("count")
    croupier.see(1, 4, kind="queried")
    assert croupier["queried"]["was"] == [3, 4]
