"""A die that the reader saw roll in with the rest, and lost when it stopped."""

from dataclasses import replace

import cv2

from tests.vision.tracking.helpers import TWO

LOST = TWO[1][:2]


def roll_and_lose(table, dice, shadow):
    """The last die takes on the cloth's own look as it stops."""

    def shade(image):
        image[LOST[1] - 16 : LOST[1] + 16, LOST[0] + 18 : LOST[0] + 34] //= 2
        return image

    table.roll(*dice)
    table.wait(0.1)
    table.stage.dice = [die for die in table.stage.dice if tuple(die.at) != LOST]
    if shadow:
        table.film = shade


def test_its_shadow_is_enough_to_refer_the_throw_at_once(table):
    roll_and_lose(table, TWO, shadow=True)
    table.wait(0.9)
    assert table.calls == [([2], "too_few")]


def test_a_counter_beside_it_does_not_hold_up_the_referral(table):
    table.roll(*TWO)
    table.wait(0.05)
    table.reader.meddle = lambda dice: dice[:1]
    table.film = lambda image: cv2.circle(image, (330, 100), 17, (200, 60, 220), -1)
    table.stage.dice[1] = table.stage.die(table.stage.dice[1].at, 3)  # it topples, and is lost
    table.wait(0.9)
    assert table.calls == [([2], "too_few")]


def test_with_no_trace_it_may_have_left_the_tray_and_is_waited_for(table):
    roll_and_lose(table, TWO, shadow=False)
    table.wait(2)
    table.roll((330, 110, 6))
    table.wait(0.5)
    assert table.calls == [([2, 6], None)]


def test_two_faces_of_one_tumbling_die_are_not_two_dice(table):
    table.reader.meddle = lambda dice: dice + [replace(die, x=die.x - 28) for die in dice]
    roll_and_lose(table, TWO[1:], shadow=True)
    table.reader.meddle = list
    table.roll(TWO[0])
    table.wait(2)
    assert table.calls == []


def test_a_die_that_was_never_thrown_is_waited_for(table):
    table.tracker.dice = 3
    roll_and_lose(table, TWO, shadow=True)
    table.wait(2)
    assert table.calls == []
