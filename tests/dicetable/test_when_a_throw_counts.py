"""What the camera and the table settle between them, through the whole table."""

import itertools

import pytest

from vision.reader import Reader
from vision.reading import Reading
from vision.simulator import mischief

ODDS = {"player": "Ben", "on": "chance", "amount": 1}


@pytest.fixture
def chasing(rig):
    """Chance 4 against main 7."""
    rig.bet()
    rig.do("throw", faces=[1, 3])
    rig.events.clear()
    return rig


def why_not_counted(rig):
    shown = rig.state("not_counted")
    return shown and (shown["faces"], shown["why"]["code"])


def test_old_dice_are_not_a_new_throw_but_the_same_faces_thrown_again_are(chasing):
    chasing.throw(4, 6)
    for trick in (mischief.pass_a_sleeve, mischief.nudge):
        chasing.play(trick(chasing.hands))
        chasing.wait(0.5)
    assert (chasing.counted(), chasing.state("phase")) == ([[4, 6]], "throwing")
    chasing.throw(4, 6)
    assert chasing.counted() == [[4, 6], [4, 6]]


def test_a_die_that_topples_after_the_call_sounds_the_buzzer_and_is_queried(chasing):
    chasing.wait(1)
    chasing.play(chasing.hands.throw([4, 4]))
    chasing.wait(0.4)
    chasing.play(mischief.topple(chasing.hands))
    chasing.wait(1.5)
    assert (chasing.counted(), chasing.state("queried")["faces"]) == ([[4, 4]], [4, 5])
    assert any("check" in line and "BUZZ" in line for line in chasing.outputs)


def test_dice_thrown_before_the_close_are_not_counted_then_or_after_it(rig):
    rig.bet()
    rig.throw(3, 4)
    assert why_not_counted(rig) == ([3, 4], "uncounted_bets_open")
    rig.do("close")
    rig.wait(1)
    assert (rig.counted(), rig.state("phase", "not_counted")) == ([], ("throwing", None))


def test_the_croupier_may_count_early_dice_with_a_tap(rig):
    rig.bet()
    rig.throw(3, 4)
    rig.press("confirm")
    rig.wait(0.5)
    assert rig.counted() == [[3, 4]]
    assert rig.state("recent")[0]["origin"] == "camera"


def test_dice_thrown_on_hold_are_not_counted_then_or_after_it(chasing):
    chasing.do("hold")
    chasing.throw(2, 2)
    assert why_not_counted(chasing) == ([2, 2], "uncounted_held")
    chasing.do("resume")
    chasing.wait(1)
    assert chasing.counted() == []


def test_dice_that_land_on_hold_take_no_odds_and_do_not_count_if_read_after_it(chasing):
    chasing.do("hold")
    chasing.throw(2)
    assert chasing.refusal("odds", **ODDS) == "dice_landed"
    chasing.do("resume")
    chasing.add(2)
    assert why_not_counted(chasing) == ([2, 2], "uncounted_held")
    assert chasing.refusal("odds", **ODDS) == "dice_landed"
    chasing.do("count")
    assert chasing.state("recent")[0]["result"] == "win"


@pytest.mark.parametrize("frames", [5, 9])
def test_dice_still_rolling_at_the_close_are_not_counted_unasked(rig, frames):
    rig.bet()
    rolling = rig.hands.throw([3, 4])
    rig.play(itertools.islice(rolling, frames))
    rig.do("close")
    rig.play(rolling)
    rig.wait(1)
    assert (rig.counted(), rig.state("unsure")["reason_code"]) == ([], "early")


def test_dice_that_lie_there_when_the_camera_comes_back_are_spent(chasing):
    chasing.table.report_fault("camera", "camera_lost", "The camera has stopped.")
    for _ in chasing.hands.throw([2, 2]):
        chasing.camera.read()
    chasing.table.report_fault("camera", None)
    chasing.wait(1)
    assert chasing.counted() == []
    chasing.throw(4, 6)
    assert chasing.counted() == [[4, 6]]


@pytest.mark.parametrize(
    "command",
    [
        {"do": "throw", "faces": [4, 6]},
        {"do": "correct", "faces": [2, 3]},
        {"do": "undo"},
        {"do": "no_throw"},
    ],
    ids=lambda command: command["do"],
)
def test_dice_that_lie_unread_are_spent_by(chasing, command):
    chasing.play(chasing.hands.throw([3, 4]))
    chasing.step()
    assert chasing.table.execute(command).ok
    seq = chasing.state("seq")
    chasing.wait(1)
    assert [3, 4] not in chasing.counted()
    assert chasing.state("seq") == seq


def test_a_reading_still_in_the_queue_is_dropped(chasing, monkeypatch):
    queued = []
    with monkeypatch.context() as patch:
        patch.setattr(chasing.table, "sight", queued.append)
        chasing.throw(2, 2)
    chasing.do("throw", faces=[4, 6])
    assert queued[-1].faces == (2, 2)
    for sighting in queued:
        chasing.table.sight(sighting)
    assert (chasing.counted(), chasing.state("landed")) == ([[4, 6]], False)


def test_odds_are_refused_from_the_first_die_landing_until_the_throw_is_settled(chasing):
    assert chasing.refusal("odds", **ODDS) is None
    chasing.throw(4)
    assert chasing.refusal("odds", **ODDS) == "dice_landed"
    chasing.add(6)
    assert chasing.counted() == [[4, 6]]
    assert chasing.refusal("odds", **ODDS) is None


def test_an_unsure_throw_waits_for_the_croupier_and_takes_no_odds(chasing):
    chasing.throw(2, 5, cocked=True)
    assert chasing.state("phase") == "unsure"
    assert chasing.refusal("odds", **ODDS)
    chasing.throw(3, 4)
    assert (chasing.state("phase"), chasing.counted()) == ("unsure", [])
    chasing.do("no_throw")
    chasing.wait(0.5)
    assert chasing.counted() == []
    assert chasing.refusal("odds", **ODDS) is None


def test_a_die_that_lands_and_is_taken_back_lets_odds_open_again(chasing):
    chasing.throw(4)
    chasing.play(chasing.hands.pick_up())
    chasing.wait(2)
    assert chasing.refusal("odds", **ODDS) is None


def test_too_few_dice_are_unsure_after_five_seconds_until_the_rest_come(chasing):
    chasing.throw(4)
    chasing.wait(3.5)
    assert chasing.state("phase") == "throwing"
    chasing.wait(1.5)
    assert chasing.state("unsure")["reason_code"] == "too_few"
    assert chasing.table.camera_view().waiting
    chasing.add(6)
    assert (chasing.state("phase"), chasing.counted()) == ("throwing", [[4, 6]])


def test_too_many_dice_are_unsure_at_once_until_the_right_number_are_thrown(chasing):
    chasing.throw(4, 5, 6)
    assert chasing.state("unsure")["reason_code"] == "too_many"
    chasing.throw(4, 6)
    assert (chasing.state("phase"), chasing.counted()) == ("throwing", [[4, 6]])


def test_a_throw_of_which_no_die_is_found_waits_for_the_croupiers_faces(chasing, monkeypatch):
    monkeypatch.setattr(Reader, "read", lambda *given: Reading())
    chasing.throw(4, 6)
    chasing.wait(0.3)
    unsure = chasing.state("unsure")
    assert (unsure["faces"], unsure["reason_code"]) == ([], "unread")
    assert chasing.refusal("confirm")
    chasing.do("throw", faces=[4, 6])
    chasing.wait(0.6)
    assert (chasing.counted(), chasing.state("phase")) == ([[4, 6]], "throwing")
