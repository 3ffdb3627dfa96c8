"""When a throw counts."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, TWO, Table
from vision.reading import Die
from vision.simulator import mischief
from vision.simulator.evening import MISCHIEF
from vision.simulator.slowed import Slowed
from vision.simulator.stage import Thing
from vision.tracking.memory import Standing
from vision.tracking.verdict import judge


@pytest.mark.parametrize("idle_s", [0, 4])
def test_a_throw_is_called_once_and_soon(table, idle_s):
    table.wait(idle_s)
    table.roll(*TWO)
    rest_s = table.now
    table.wait(3)
    assert table.calls == [([2, 5], None)]
    assert [sighting.kind for sighting in table.sightings] == ["landed", "throw"]
    assert table.throws[0].frame.time_s - rest_s <= 0.2


def test_dice_may_come_one_at_a_time_and_the_second_may_turn_the_first(table):
    table.roll((150, 120, 3))
    table.wait(2)
    table.stage.dice.clear()
    table.play(table.thrower.roll(table.stage.die(np.array([190, 130]), 2), np.array([150, 120])))
    table.roll((300, 220, 2))
    table.wait(0.5)
    assert table.calls == [([2, 2], None)]


def test_dice_may_come_from_under_a_cup(thrown):
    hands = thrown.thrower
    thrown.play(hands.pick_up(), hands.wait(0.3), hands.under_cup([6, 1]))
    assert thrown.calls == []
    thrown.play(hands.withdraw(), hands.wait(0.5))
    assert thrown.calls == [([1, 6], None)]


def test_dice_shown_in_the_palm_are_not_thrown(table):
    table.play(mischief.show_in_the_palm(table.thrower, [6, 6]), table.thrower.throw([1, 2]))
    table.wait(0.5)
    assert table.calls == [([1, 2], None)]


@pytest.mark.parametrize("play", MISCHIEF)
def test_mischief_makes_no_throw_and_hides_none(thrown, play):
    thrown.play(play(thrown.thrower), thrown.thrower.wait(1.2))
    assert thrown.calls == []
    thrown.throw(3, 4)
    assert thrown.calls == [([3, 4], None)]


def test_the_same_faces_after_a_pick_up_are_a_new_throw(thrown):
    thrown.throw(2, 5)
    assert thrown.calls == [([2, 5], None)]


def test_the_same_faces_may_roll_back_near_their_old_places_while_a_cup_is_in_view(thrown):
    thrown.stage.dice = []
    thrown.stage.above = [Thing(thrown.stage.prop("cup"), np.array([450.0, 40]))]
    thrown.wait(0.7)
    thrown.roll((180, 100, 2), (270, 240, 5))
    thrown.wait(0.6)
    assert thrown.calls == [([2, 5], None)]


def test_raked_dice_that_are_misread_in_their_blur_are_the_old_throw(thrown):
    thrower, dice = thrown.thrower, thrown.stage.dice
    arm, nearest = thrown.stage.arm, max(dice, key=lambda die: die.at @ thrown.stage.arm)
    thrown.play(thrower.reach(nearest.at + arm * 32 * 7.2))
    thrown.reader.meddle = lambda seen: [replace(die, face=1) for die in seen]
    thrown.play(thrower.move([*thrown.stage.above, *dice], arm * -70, 0.7))
    for die in dice:
        die.body = die.body.turned(30)
    thrown.reader.meddle = list
    thrown.play(thrower.withdraw(), thrower.wait(1.5))
    assert ([2, 5], None) not in thrown.calls


def test_dice_tossed_by_a_shaken_tray_are_a_new_throw_even_with_the_same_faces(thrown):
    for step in range(1, 7):
        thrown.stage.dice.clear()
        thrown.lay((150 + 25 * step, 120, 3 + step // 2 % 2), (300 - 25 * step, 220, 6))
        thrown.wait(0.05)
    thrown.stage.dice.clear()
    thrown.lay((330, 120, 2), (120, 220, 5))
    thrown.wait(0.6)
    assert thrown.calls == [([2, 5], None)]


def test_dice_that_come_back_as_they_lay_are_the_old_throw(thrown):
    dice, thrown.stage.dice = thrown.stage.dice, []
    thrown.wait(1)
    thrown.stage.dice = dice
    thrown.wait(1)
    assert thrown.calls == []


def test_throwing_one_die_again_is_no_throw(thrown):
    two = [die for die in thrown.stage.dice if die.face == 2]
    thrown.play(thrown.thrower.pick_up(two), thrown.thrower.wait(0.5))
    thrown.roll((120, 270, 6))
    thrown.wait(1.5)
    assert thrown.calls == []


def test_a_die_that_rolls_in_with_a_thrown_one_and_is_taken_for_an_old_one_is_referred(
    thrown, monkeypatch
):
    def mistake_the_four(tracks, *rest):
        fours = (track for track in tracks if track.die.face == 4)
        return judge(tracks, *rest) | dict.fromkeys(fours, Standing.SPENT)

    monkeypatch.setattr("vision.tracking.tracker.judge", mistake_the_four)
    thrown.throw(4, 6)
    assert thrown.calls == [([4, 6], "maybe_old")]


def test_dice_in_the_first_frame_are_spent():
    table = Table()
    table.lay(*TWO)
    table.wait(1)
    table.play(mischief.pass_a_sleeve(table.thrower), table.thrower.wait(0.5))
    assert table.sightings == []
    table.throw(1, 1)
    assert table.calls == [([1, 1], None)]


def test_a_die_that_lay_when_bets_closed_makes_no_pair(table):
    table.roll(TWO[0])
    table.wait(0.5)
    table.tracker.spend()
    table.wait(0.5)
    table.roll(TWO[1])
    table.wait(1)
    assert table.calls == []


@pytest.mark.parametrize("blurred", [False, True])
def test_dice_in_the_air_when_bets_closed_are_unsure(thrown, blurred):
    table = thrown
    table.play(table.thrower.pick_up(), table.thrower.wait(0.5))
    table.reader.meddle = lambda dice: [] if blurred else dice
    roll = table.thrower.throw([3, 4])
    table.play(next(roll) for _ in range(3))
    table.tracker.spend()
    table.play(next(roll) for _ in range(3))
    table.reader.meddle = lambda dice: dice
    table.play(roll, table.thrower.wait(0.6))
    assert table.calls == [([3, 4], "early")]


def test_a_landing_that_is_taken_back_is_cleared(table):
    table.roll(TWO[0])
    table.play(table.thrower.wait(0.5), table.thrower.pick_up(), table.thrower.wait(1))
    assert [sighting.kind for sighting in table.sightings] == ["landed", "cleared"]


def test_a_cocked_die_is_unsure_once(table):
    table.throw(3, 4, cocked=True)
    table.wait(1)
    assert [doubt for _, doubt in table.calls] == ["cocked"]


@pytest.mark.parametrize("hidden_s", [0.1, 1.5])
def test_doubtful_dice_that_are_hidden_before_their_call_are_reported_once(table, hidden_s):
    table.reader.meddle = lambda dice: [replace(die, doubt="blurred") for die in dice]
    table.roll(*TWO)
    table.wait(0.3)
    dice, table.stage.dice = table.stage.dice, []
    table.wait(hidden_s)
    table.stage.dice, table.reader.meddle = dice, lambda dice: dice
    table.wait(1.5)
    assert table.calls == [([2, 5], "blurred" if hidden_s > 1 else None)]


def test_doubtful_dice_from_a_cup_are_reported_though_they_are_taken_before_their_call(thrown):
    hands = thrown.thrower
    thrown.play(hands.pick_up(), hands.wait(0.3), hands.under_cup([6, 1]))
    thrown.reader.meddle = lambda dice: [replace(die, doubt="blurred") for die in dice]
    thrown.stage.above = []
    thrown.wait(0.3)
    assert thrown.calls == []
    thrown.stage.dice = []
    thrown.wait(1)
    assert thrown.calls == [([1, 6], "blurred")]


def test_readings_that_disagree_are_unsure(table):
    def waver(dice):
        return [replace(die, face=1 + len(table.reader.sizes) % 2) for die in dice]

    table.reader.meddle = waver
    table.throw(3, 4)
    assert [doubt for _, doubt in table.calls] == ["unclear_face"]


def test_a_die_that_rocks_is_not_called_for_looking_the_same_twice(table):
    table.roll(TWO[0])
    table.wait(0.5)
    still, at = table.stage.dice[0], np.array([300.0, 220.0])
    up, down = table.stage.die(at, 6), table.stage.die(at, 5)
    for die in [*[up, down] * 6, table.stage.die(at, 3)]:
        table.stage.dice = [still, die]
        table.wait(0.05)
    table.wait(0.6)
    assert table.calls == [([2, 3], None)]


def test_a_hand_that_shows_only_by_the_pips_it_hides_makes_no_throw_of_a_tipped_die(thrown):
    stage = thrown.stage
    stage.dice[1] = stage.die(stage.dice[1].at, 5)  # as it looks in part
    thrown.reader.meddle = lambda dice: [replace(dice[-1], doubt="covered")]
    del stage.dice[0]
    thrown.wait(0.25)
    stage.dice.insert(0, stage.die(np.array([140.0, 115.0]), 3))
    thrown.reader.meddle = lambda dice: dice
    thrown.wait(1.5)
    assert thrown.calls == []


def test_a_die_that_seemed_small_under_a_finger_is_known_again(thrown):
    dice, thrown.stage.dice = thrown.stage.dice, []
    thrown.stage.above = [Thing(thrown.stage.prop("hand"), thrown.stage.middle)]
    thrown.wait(0.2)
    thrown.stage.dice, thrown.stage.above = dice[1:] if dice[0].face == 2 else dice[:1], []
    thrown.reader.meddle = lambda seen: [replace(d, size=20, face=2, doubt="covered") for d in seen]
    thrown.wait(0.1)
    thrown.reader.meddle = list
    thrown.lay((160, 125, 3))
    thrown.wait(1.5)
    assert thrown.calls == []


def test_a_die_is_not_sure_while_its_newest_reading_doubts(table):
    table.roll(TWO[0])
    table.wait(0.6)
    table.reader.meddle = lambda dice: [
        replace(die, doubt="cocked") if die.face == 2 else die for die in dice
    ]
    table.lay(TWO[1])
    table.wait(0.25)
    assert ([2, 5], None) not in table.calls


def test_a_mark_on_the_cloth_is_never_a_die(table):
    table.reader.meddle = lambda dice: [*dice, Die(400, 290, 32, (), 1, 0.6, "unclear_face")]
    table.wait(1)
    table.roll(*TWO)
    table.wait(1)
    assert table.calls == [([2, 5], None)]


def test_nor_is_one_that_reads_as_a_sure_ace_once_a_die_lies_beside_it(table):
    table.roll(TWO[0])
    table.reader.meddle = lambda dice: [*dice, Die(150, 75, 32, (), 1, 1.0, None)]
    table.wait(1)
    table.roll(TWO[1])
    table.wait(1)
    assert table.calls == [([2, 5], None)]


@pytest.mark.parametrize(("face", "calls"), [(1, [([1, 2], None)]), (3, [])])
def test_an_ace_of_the_cloths_very_colour_counts_if_its_pip_is_new(table, face, calls):
    table.roll(TWO[0])
    table.film = lambda image: cv2.circle(image, (300, 220), 3, (255, 255, 255), -1)
    table.reader.meddle = lambda dice: [*dice, Die(300, 220, 32, (), face, 1.0, None)]
    table.wait(1)
    assert table.calls == calls


def test_the_same_faces_from_under_a_cup_are_referred_though_one_lies_near_its_old_place(thrown):
    cup = Thing(thrown.stage.prop("cup"), np.array([210.0, 160]))
    thrown.stage.above, thrown.stage.dice = [cup], []
    thrown.wait(1.6)
    thrown.lay((175, 130, 2), (225, 160, 5))
    thrown.play(thrown.thrower.withdraw(), thrown.thrower.wait(1.5))
    assert thrown.calls == [([2, 5], "maybe_old")]


def test_a_hand_that_keeps_moving_nearby_hides_nothing(table):
    table.roll(*TWO)
    for across in (0, 30):
        edge = table.stage.middle + table.stage.arm * 380 + table.stage.arm[::-1] * across
        table.play(table.thrower.reach(edge, 0.15))
    assert table.calls == [([2, 5], None)]


@pytest.mark.parametrize("unrest", [{"flicker": 0.15}, {"shake": 2}])
def test_flicker_and_a_shaking_mount_neither_hide_a_throw_nor_make_one(unrest):
    table = Table(look=replace(SMALL, **unrest))
    table.throw(3, 6)
    table.wait(1)
    table.throw(3, 6)
    assert table.calls == [([3, 6], None)] * 2


def test_a_camera_in_the_hand_calls_once(table):
    def wandering(play):
        for _ in play:
            table.stage.knock = (
                round(25 * np.sin(table.now * 2)),
                round(15 * np.sin(table.now * 3)),
            )
            yield

    table.play(wandering(table.thrower.throw([1, 4])), wandering(table.thrower.wait(3)))
    assert table.calls == [([1, 4], None)]


def test_a_picture_that_repeats_in_mid_throw_is_not_rest(table):
    shown = []

    def stutter(image):
        shown.append(shown[-1] if len(shown) % 3 else image)
        return shown[-1]

    table.reader.meddle = lambda dice: [replace(die, doubt=None) for die in dice]
    table.film = stutter
    table.throw(3, 4)
    assert table.calls == [([3, 4], None)]


def test_the_lights_going_out_make_no_throw(thrown):
    thrown.film = lambda image: cv2.convertScaleAbs(image, alpha=0.02)
    thrown.wait(2)
    thrown.film = lambda image: image
    thrown.wait(1)
    assert thrown.sightings == []


def test_dice_outside_the_tray_are_ignored():
    table = Table(die_size=32, tray=((0, 0), (340, 0), (340, 360), (0, 360)))
    read = table.reader.read
    table.wait(0.3)
    table.roll(*TWO, (365, 90, 6))
    table.wait(0.6)
    assert read(table.stage.draw()).faces == [2, 5, 6]
    assert table.calls == [([2, 5], None)]


def test_a_glass_set_down_does_not_make_the_next_throw_doubtful(thrown):
    thrown.stage.clutter = [Thing(thrown.stage.prop("glass"), np.array([370, 100]))]
    thrown.wait(0.4)
    hands = thrown.thrower
    thrown.play(hands.pick_up(), hands.wait(0.4))
    thrown.lay((100, 270, 2), (160, 270, 5))
    thrown.wait(0.6)
    assert thrown.calls == [([2, 5], None)]


def test_when_the_frames_end_dice_that_still_wait_are_reported(table):
    table.roll(TWO[0])
    table.wait(1)
    assert [(throw.faces, throw.reason_code) for throw in table.tracker.finish()] == [
        ([2], "too_few")
    ]
    assert table.tracker.finish() == []


def test_they_are_reported_though_another_die_shows_in_the_last_frames(table):
    table.roll(TWO[0])
    table.wait(1)
    table.lay(TWO[1])
    table.wait(0.1)
    assert len(table.tracker.in_view.dice) == 2
    assert [throw.reason_code for throw in table.tracker.finish()] == ["too_few"]


def test_but_not_once_they_have_been_picked_up(table):
    table.roll(TWO[0])
    table.wait(1)
    table.play(table.thrower.pick_up())
    assert table.tracker.finish() == []


def test_a_still_table_is_seldom_read(thrown):
    thrown.wait(1)
    thrown.reader.sizes.clear()
    thrown.wait(6)
    assert len(thrown.reader.sizes) <= 3


def test_a_slow_reader_loses_frames_but_no_throw_that_lies_a_second():
    table = Table()
    slowed = Slowed(table.tracker.feed, lambda: 0.15 * len(table.reader.sizes))
    table.feed, hands = slowed.feed, table.thrower
    throws = [[1, 2], [1, 2], [6, 6], [3, 6]]
    for faces in throws:
        table.play(hands.pick_up(), hands.wait(0.5), hands.throw(faces), hands.wait(1))
    assert table.calls == [(faces, None) for faces in throws]
    assert slowed.dropped > table.count / 3


def test_a_glint_on_a_die_that_lies_clear_is_referred_as_soon_as_any_other_doubt(table):
    table.reader.meddle = lambda dice: [replace(die, doubt="covered") for die in dice]
    table.roll(*TWO)
    table.wait(0.55)
    assert table.calls == [([2, 5], "covered")]
