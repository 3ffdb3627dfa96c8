"""Too many dice, too few, and dice that the reader cannot find."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, TWO, Table
from vision.settings import TrackerSettings
from vision.simulator import mischief


def test_too_many_dice_are_unsure_at_once_until_the_spare_is_taken(table):
    table.roll(*TWO, (380, 90, 6))
    table.wait(0.5)
    assert table.calls == [([2, 5, 6], "too_many")]
    spare = [die for die in table.stage.dice if die.face == 6]
    table.play(table.thrower.pick_up(spare), table.thrower.wait(1.5))
    assert table.calls[1:] == [([2, 5], None)]


def test_too_few_dice_are_unsure_after_the_set_time_until_the_rest_come():
    table = Table(settings=TrackerSettings(too_few_s=2))
    table.wait(0.3)
    table.roll(TWO[0])
    table.wait(1.6)
    assert table.calls == []
    table.wait(1.5)
    assert table.calls == [([2], "too_few")]
    table.roll(TWO[1])
    table.wait(0.5)
    assert table.calls[1:] == [([2, 5], None)]


def test_a_die_that_could_not_be_read_until_it_was_turned_over_makes_no_second_call(table):
    table.reader.meddle = lambda dice: [die for die in dice if die.face != 2]
    table.roll(*TWO)
    table.wait(1)
    table.stage.dice.sort(key=lambda die: die.face)
    table.play(mischief.tip_over(table.thrower), table.thrower.wait(1.5))
    assert table.calls == [([5], "too_few")]
    table.throw(5, 6)
    assert table.calls[1:] == [([5, 6], None)]


@pytest.mark.parametrize(("apart", "calls"), [(0, 1), (45, 2)], ids=["raked", "moved apart"])
def test_a_die_that_could_not_be_read_until_both_were_raked_makes_no_second_call(
    table, apart, calls
):
    table.reader.meddle = lambda dice: [die for die in dice if die.face != 2]
    table.roll(*TWO)
    table.wait(1)
    table.reader.meddle = list
    two, five = sorted(table.stage.dice, key=lambda die: die.face)
    two.at = two.at + np.array([0, apart])
    table.play(table.thrower.move([two, five], np.array([100, 30]), 0.4), table.thrower.wait(1.5))
    assert table.calls[0] == ([5], "too_few")
    assert len(table.calls) == calls


def test_a_thing_that_may_be_the_missing_die_is_not_reported_while_another_still_rolls(table):
    places = [die[:2] for die in TWO]
    table.reader.meddle = lambda dice: [die for die in dice if (die.x, die.y) in places]
    table.roll(TWO[0], (380, 90, 6))
    for done in table.thrower.steps(1.1):
        table.play(
            table.thrower.show(replace(table.stage.tumbling(), at=np.array([40 + 380 * done, 300])))
        )
    table.lay(TWO[1])
    table.wait(1)
    assert table.calls == [([2, 5], None)]


def test_a_missing_die_that_shows_without_rolling_in_is_not_paid_on():
    table = Table(settings=TrackerSettings(too_few_s=1))
    table.wait(0.3)
    table.roll(TWO[0])
    table.wait(1.5)
    table.play(table.thrower.reach(np.array(TWO[1][:2]), 0.3), table.thrower.wait(0.3))
    table.lay(TWO[1])
    table.play(table.thrower.withdraw(), table.thrower.wait(2))
    assert table.calls == [([2], "too_few"), ([2, 5], "maybe_old")]


@pytest.mark.parametrize("shake", [0, 2])
def test_a_die_that_the_reader_cannot_find_is_not_waited_for(shake):
    table = Table(look=replace(SMALL, shake=shake))
    table.wait(0.3)
    table.reader.meddle = lambda dice: [die for die in dice if die.face != 5]
    table.roll(*TWO)
    table.wait(0.8)
    assert table.calls == [([2], "too_few")]


def test_a_die_that_the_reader_finds_once_and_then_loses_is_referred_with_its_face(table):
    table.roll(*TWO)
    table.wait(0.1)
    table.reader.meddle = lambda dice: [die for die in dice if die.face != 5]
    table.wait(0.9)
    assert table.calls == [([2, 5], "unclear_face")]


def test_too_few_dice_twice_running_are_reported_twice_though_the_tray_is_never_seen_empty():
    table = Table(settings=TrackerSettings(too_few_s=1))
    table.wait(0.3)
    for die in TWO:
        table.stage.dice = []
        table.roll(die)
        table.wait(1.5)
    assert table.calls == [([2], "too_few"), ([5], "too_few")]


def test_a_spare_die_that_is_left_in_the_tray_is_no_part_of_the_next_throw(thrown):
    thrown.lay((380, 90, 6))
    thrown.wait(0.8)
    thrown.stage.dice = thrown.stage.dice[2:]
    thrown.wait(1.5)
    thrown.roll((120, 250, 1))
    thrown.wait(0.8)
    assert thrown.calls == [([2, 5, 6], "too_many")]
    thrown.roll((230, 160, 3))
    thrown.wait(0.8)
    assert thrown.calls[1:] == [([1, 3, 6], "too_many")]
    thrown.stage.dice = thrown.stage.dice[1:]
    thrown.wait(1.5)
    assert thrown.calls[2:] == [([1, 3], None)]


def test_a_die_that_the_reader_only_half_finds_now_and_then_is_not_waited_for(table):
    def meddle(dice):
        glimpse = len(table.reader.sizes) % 4 == 0
        faint = [replace(die, presence=0.3, doubt="unclear_face") for die in dice if die.face == 5]
        return [die for die in dice if die.face != 5] + faint * glimpse

    table.reader.meddle = meddle
    table.roll(*TWO)
    table.wait(0.9)
    assert [code for _, code in table.calls] == ["too_few"]


def test_a_die_that_is_barely_found_is_reported_when_the_other_lies_unread(table):
    def shade(image):
        image[250:, :200] //= 2  # so that more has come than dice, and the throw is not `unread`
        return image

    table.film = shade
    table.reader.meddle = lambda dice: [
        replace(die, presence=0.2, doubt="blurred") for die in dice if die.x > 280
    ]
    table.roll(*TWO)
    table.wait(1)
    assert table.calls == [([5], "too_few")]


def test_a_lone_die_that_rolled_in_is_too_few_though_it_is_not_plain():
    table = Table(settings=TrackerSettings(too_few_s=3))
    table.reader.meddle = lambda dice: [replace(d, presence=0.7, doubt="blurred") for d in dice]
    table.wait(0.3)
    table.roll(TWO[0])
    table.wait(3.5)
    assert table.calls == [([2], "too_few")]


def test_too_many_dice_are_not_reported_again_when_one_is_tipped_over(table):
    table.roll(*TWO, (380, 90, 6))
    table.wait(0.5)
    table.play(table.thrower.reach(np.array(TWO[0][:2])), table.thrower.wait(0.3))
    table.stage.dice = [die for die in table.stage.dice if die.face != 2]
    table.lay((175, 130, 3))
    table.play(table.thrower.withdraw(), table.thrower.wait(1.5))
    assert table.calls == [([2, 5, 6], "too_many")]


def test_dice_that_are_taken_one_by_one_while_in_doubt_are_still_reported(table):
    table.reader.meddle = lambda dice: [replace(die, doubt="covered") for die in dice]
    table.roll(*TWO)
    table.wait(0.3)
    assert table.calls == []
    table.stage.dice.pop()
    table.wait(0.6)
    table.stage.dice.pop()
    table.wait(1)
    assert table.calls == [([2, 5], "covered")]


def tip_a_three_beside_an_unread_two(table, two_at, hand_at, to):
    """It then shows a four, and the hand is still over it."""
    table.reader.meddle = lambda dice: [die for die in dice if die.face != 2]
    table.roll((200, 170, 3), (*two_at, 2))
    table.wait(1)
    table.play(table.thrower.reach(np.array(hand_at, float)))
    table.stage.dice.pop([die.face for die in table.stage.dice].index(3))
    table.lay((*to, 4))


def test_a_tipped_die_and_one_that_lay_unread_are_not_paid_on(table):
    tip_a_three_beside_an_unread_two(table, two_at=(255, 185), hand_at=(220, 180), to=(195, 190))
    table.reader.meddle = list
    table.play(table.thrower.withdraw(), table.thrower.wait(1.5))
    assert table.calls == [([3], "too_few"), ([2, 4], "maybe_old")]


def test_tipping_the_one_die_that_was_read_makes_no_second_referral(table):
    tip_a_three_beside_an_unread_two(table, two_at=(290, 185), hand_at=(200, 170), to=(195, 180))
    table.play(table.thrower.withdraw(), table.thrower.wait(1.5))
    assert table.calls == [([3], "too_few")]
    table.throw(2, 6)
    assert table.calls[1:] == [([6], "too_few")]


def test_raked_dice_of_which_one_is_still_unread_are_not_too_few_again(table):
    table.reader.meddle = lambda dice: [die for die in dice if die.face != 2]
    table.roll(*TWO)
    table.wait(1)
    table.play(table.thrower.move(table.stage.dice, np.array([100, 30]), 0.3))
    table.wait(1.5)
    assert table.calls == [([5], "too_few")]


def test_an_unread_die_that_is_glimpsed_just_before_the_pick_up_makes_no_second_call(table):
    table.reader.meddle = lambda dice: [die for die in dice if die.face != 2]
    table.roll(*TWO)
    table.wait(1)
    table.reader.meddle = lambda dice: [replace(die, doubt="unclear_face") for die in dice]
    two = next(die for die in table.stage.dice if die.face == 2)
    two.body = two.body.turned(30)  # so that the reader looks again
    table.wait(0.35)
    assert table.tracker.in_view.faces == [2, 5]
    table.stage.dice = []
    table.wait(1)
    assert table.calls == [([5], "too_few")]
