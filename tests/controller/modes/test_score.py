import pytest

from controller.modes.score import Scorer
from controller.modes.settings import ScoreSettings
from controller.table import Table
from tests.controller.modes.helpers import Cabinet, Clock, sight


class Scoring:
    def __init__(self, table, game="hazard", **settings):
        self.table, self.cabinet = table, Cabinet()
        self.mode = Scorer(table, ScoreSettings(**settings), game, self.cabinet, Clock())

    def throw(self, *faces, doubt=None):
        sight(self.table, faces, doubt)
        self.mode.tick()
        return self.mode.view()["last"]

    def press(self, action, choice=None):
        self.mode.press(action, choice)
        self.mode.tick()
        return self.table.state()


def test_hazard_is_followed_from_round_to_round_with_no_command(table):
    scoring = Scoring(table)
    throws = [(2, 2), (4, 6), (1, 3), (3, 4), (5, 6), (1, 1), (4, 4), (2, 5)]
    assert [scoring.throw(*faces)["why"]["text"] for faces in throws] == [
        "4 is the chance. It wins if it comes again before the main, 7.",
        "10 is neither the chance, 4, nor the main, 7.",
        "The chance, 4, came before the main, 7: a win.",
        "7 is the main, and on the first throw that wins: a nick.",
        "With main 7, 11 wins on the first throw: a nick.",
        "With main 7, 2 loses on the first throw: thrown out.",
        "8 is the chance. It wins if it comes again before the main, 7.",
        "The main, 7, came before the chance, 8: a loss.",
    ]
    assert table.state()["tally"] == {"throws": 8, "wins": 3, "losses": 2}


def test_paschen_names_each_result(table):
    scoring = Scoring(table, "paschen", pairs_only=True)
    throws = [(1, 5, 5), (2, 4, 4), (3, 3, 3), (4, 5, 6)]
    assert [scoring.throw(*faces)["why"]["code"] for faces in throws] == [
        "why_paschen_win",
        "why_paschen_loss",
        "why_maiden_pasch",
        "why_paschen_undecided",
    ]


@pytest.mark.parametrize("dice", [1, 6])
def test_a_free_game_scores_plain_throws(table, dice):
    last = Scoring(table, "free", dice=dice).throw(*[5] * dice)
    assert (last["result"], last["total"], table.state()["bank"]) == ("scored", 5 * dice, 5 * dice)


def test_an_unsure_throw_is_kept_but_not_tallied_and_play_goes_on(table):
    scoring = Scoring(table)
    scoring.throw(3, 4, doubt="cocked")
    assert scoring.mode.view()["doubt"]["reason_code"] == "cocked"
    assert scoring.cabinet.shows == ["unsure"]
    assert [kept["faces"] for kept in table.records.unsure_throws()] == [[3, 4]]
    assert scoring.throw(1, 1)["result"] == "out"
    assert table.state()["tally"] == {"throws": 1, "wins": 0, "losses": 1}
    assert scoring.mode.view()["doubt"] is None


def test_a_slow_second_die_still_makes_a_throw(table):
    scoring = Scoring(table)
    epoch = table.camera_view().epoch
    scoring.throw(3, doubt="too_few")
    assert table.camera_view().epoch == epoch
    assert scoring.throw(3, 4)["result"] == "nick"


def test_the_main_follows_the_setting_then_the_button_but_not_in_mid_round(table):
    scoring = Scoring(table, main=9)
    assert table.state()["main"] == 9
    scoring.throw(3, 4, doubt="cocked")
    scoring.mode.press_button(0)
    scoring.mode.tick()
    assert table.state()["main"] == 5
    assert scoring.press("main", 8)["main"] == 8
    scoring.throw(2, 2)
    assert scoring.press("main")["main"] == 8
    scoring.throw(2, 2)
    assert table.state()["main"] == 8


def test_undo_takes_back_throws_and_nothing_else(table):
    scoring = Scoring(table)
    scoring.press("main", 6)
    scoring.throw(3, 3)
    assert scoring.press("undo")["tally"]["throws"] == 0
    seq = table.state()["seq"]
    assert scoring.press("undo")["seq"] == seq


def test_the_tally_outlasts_a_restart_but_not_a_new_game_or_a_fresh_start(tmp_path):
    with Table(tmp_path) as table:
        scoring = Scoring(table)
        scoring.press("main", 6)
        scoring.throw(2, 2)
    with Table(tmp_path) as table:
        scoring = Scoring(table)
        assert scoring.throw(3, 3)["result"] == "loss"
        assert (table.state()["tally"]["throws"], table.state()["main"]) == (2, 7)
        assert scoring.press("restart")["tally"]["throws"] == 0
    with Table(tmp_path) as table:
        Scoring(table, "paschen")
        assert table.state()["game"] == "paschen"


def test_an_unknown_action_is_refused(table):
    with pytest.raises(ValueError, match="Choose from: main, undo, restart"):
        Scoring(table).press("throw")
