"""Throws of which the reader finds no die at all."""

import cv2
import numpy as np
import pytest

from tests.vision.tracking.helpers import TWO, Table
from vision.simulator import mischief

UNREAD = ([], "unread")


@pytest.fixture
def blind(table):
    table.reader.meddle = lambda dice: []
    return table


def test_each_throw_is_referred_though_no_die_is_found(blind):
    blind.roll(*TWO)
    blind.wait(0.7)
    assert blind.calls == [UNREAD]
    blind.throw(1, 4)
    assert blind.calls == [UNREAD, UNREAD]


@pytest.mark.parametrize("play", [mischief.pass_a_sleeve, mischief.rake_back])
def test_dice_that_were_not_made_out_are_referred_only_once(blind, play):
    blind.roll(*TWO)
    blind.wait(0.7)
    blind.play(play(blind.thrower), blind.thrower.wait(1))
    assert blind.calls == [UNREAD]


def test_they_are_not_paid_on_if_the_reader_finds_them_later(blind):
    blind.roll(*TWO)
    blind.wait(0.7)
    blind.reader.meddle = lambda dice: dice
    blind.wait(2.5)
    assert blind.tracker.in_view.faces == [2, 5]
    assert blind.calls == [UNREAD]
    blind.throw(1, 4)
    assert blind.calls[1:] == [([1, 4], None)]


@pytest.mark.parametrize(("radius", "calls"), [(11, []), (18, [UNREAD])], ids=["nails", "dice"])
def test_after_a_throw_was_read_the_things_must_be_of_its_size(thrown, radius, calls):
    def two_things(image):
        for x in (120, 360):
            cv2.circle(image, (x, 280), radius, (230, 230, 230), -1)
        return image

    thrown.stage.dice = []
    thrown.wait(1)
    thrown.film = two_things
    thrown.wait(1)
    assert thrown.calls == calls


def test_fewer_things_than_the_game_has_dice_are_no_throw(blind):
    blind.roll(TWO[0])
    blind.wait(1)
    assert blind.calls == []


def test_things_that_lie_when_bets_close_are_no_throw(blind):
    blind.roll(*TWO)
    blind.tracker.spend()
    blind.wait(1)
    assert blind.calls == []


def test_things_from_under_a_cup_are_referred_once(blind):
    blind.play(blind.thrower.under_cup([2, 5]), blind.thrower.withdraw(), blind.thrower.wait(0.8))
    assert blind.calls == [UNREAD]
    blind.play(mischief.nudge(blind.thrower), blind.thrower.wait(1))
    assert blind.calls == [UNREAD]


def test_nor_are_they_if_a_hand_has_moved_them_all_by_then(blind):
    blind.roll((200, 170, 2), (245, 185, 5))
    blind.wait(0.7)
    blind.play(blind.thrower.reach(np.array([220.0, 180])))
    blind.stage.dice.clear()
    blind.lay((195, 195, 3), (250, 160, 5))
    blind.reader.meddle = list
    blind.play(blind.thrower.withdraw(), blind.thrower.wait(1.5))
    assert blind.calls == [UNREAD, ([3, 5], "maybe_old")]


def test_things_where_the_old_dice_lay_are_no_throw_if_the_tray_was_never_empty(thrown):
    thrown.reader.meddle = lambda dice: []
    for _ in TWO:
        die = thrown.stage.dice.pop(0)
        thrown.wait(0.2)
        thrown.lay((die.at[0], die.at[1] + 12, 7 - die.face))
        thrown.wait(0.2)
    thrown.wait(1)
    assert thrown.calls == []


def test_fingertips_that_reach_over_a_calibrated_trays_wall_are_no_throw():
    def hand(image):
        wall = image[:, 396:402].copy()
        cv2.rectangle(image, (400, 90), (480, 270), (110, 140, 200), -1)
        for y in (110, 220):
            cv2.rectangle(image, (364, y), (400, y + 32), (110, 140, 200), -1)
        image[:, 396:402] = wall
        return image

    table = Table(die_size=32, tray=((40, 40), (398, 40), (398, 320), (40, 320)))
    table.wait(0.3)
    table.film = hand
    table.wait(1)
    assert table.calls == []


def test_nor_are_the_nails_of_a_hand_that_is_much_like_the_cloth(table):
    def hand(image):
        image[90:270, 330:] = cv2.convertScaleAbs(image[90:270, 330:], alpha=1.2)
        for y in (110, 220):
            cv2.rectangle(image, (336, y), (364, y + 28), (170, 180, 230), -1)
        return image

    table.film = hand
    table.wait(1)
    assert table.calls == []
