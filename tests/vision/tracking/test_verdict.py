"""Dice that are hard to tell from the old ones, by their faces or their places."""

from dataclasses import replace

import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, TWO, Table
from vision.reading import Die
from vision.simulator.stage import Stage, Thing
from vision.simulator.thrower import together
from vision.sources.base import Frame
from vision.tracking.memory import Journey, Memory, Standing
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail
from vision.tracking.tracks import Track
from vision.tracking.verdict import judge, rolled_in_too

FRAME = Frame(Stage(np.random.default_rng(1), SMALL).draw(), 5.0, 0)


def track(x, face, doubt=None):
    return Track(Die(x, 180, 32, (), face, 1.0, doubt), FRAME)


def standing(die, hidden_s=1.0, other_thrown=True):
    """Of a die that was taken for the four at 200, after a hand had hidden that."""
    memory = Memory()
    memory.add(track(200, 4), Standing.SPENT)
    (four,) = memory.dice
    four.track = die
    four.journey = Journey(hidden_s, tumbled=other_thrown, looks=2, touches=2)
    return judge([die, track(400, 6)] if other_thrown else [die], memory, FRAME.image)[die]


def test_another_face_in_the_old_place_may_have_been_thrown():
    assert standing(track(203, 2)) is Standing.DOUBTFUL


@pytest.mark.parametrize(
    ("face", "doubt", "options"),
    [
        (4, None, {}),
        (2, "unclear_face", {}),
        (2, None, {"hidden_s": 0.2}),
        (2, None, {"other_thrown": False}),
    ],
    ids=["the same face", "an unclear face", "too soon", "nothing else thrown"],
)
def test_a_die_in_the_old_place_is_otherwise_the_old_one(face, doubt, options):
    assert standing(track(203, face, doubt), **options) is Standing.SPENT


def test_the_same_face_nearby_may_have_been_thrown_if_it_rolled_there():
    nudged, rolled = track(240, 4), track(240, 4)
    rolled.came_freely = True
    assert (standing(nudged), standing(rolled)) == (Standing.SPENT, Standing.DOUBTFUL)


@pytest.mark.parametrize(
    ("vacated", "wanted"), [(True, Standing.DOUBTFUL), (False, Standing.SPENT)]
)
def test_the_same_face_nearby_may_be_from_a_cup_if_its_place_was_seen_bare(vacated, wanted):
    memory, die = Memory(), track(235, 4)
    memory.add(track(200, 4), Standing.SPENT)
    (four,) = memory.dice
    four.track, four.journey = die, Journey(hidden_s=2.0, vacated=vacated)
    die.was_uncovered = True
    assert judge([die], memory, FRAME.image)[die] is wanted


@pytest.mark.parametrize(("x", "wanted"), [(203, Standing.DOUBTFUL), (240, Standing.THROWN)])
def test_a_shaken_die_is_surely_thrown_only_if_it_has_left_its_place(x, wanted):
    memory, die = Memory(), track(x, 4)
    memory.add(track(200, 4), Standing.SPENT)
    (four,) = memory.dice
    four.track, four.journey = die, Journey(left_the_cloth=True, turned=True, looks=2)
    assert judge([die, track(400, 6)], memory, FRAME.image)[die] is wanted


@pytest.mark.parametrize(("face", "referred"), [(6, True), (4, False)])
def test_a_new_face_that_stops_with_a_thrown_die_is_doubtful_even_if_no_roll_was_seen(
    face, referred
):
    memory = Memory()
    memory.add(track(200, 4), Standing.THROWN)
    memory.spend_as_a_throw(1.0, sure=True)
    die = track(210, face)
    standings = {die: Standing.SPENT, track(400, 1): Standing.THROWN}
    assert rolled_in_too(standings, memory) == [die] * referred


@pytest.mark.parametrize(
    ("old", "x", "unseen_s", "wanted"),
    [
        ([(120, 3), (300, 4)], 320, 0.5, Standing.SPENT),
        ([(120, 3), (300, 4)], 400, 0.5, Standing.THROWN),
        ([(120, 3), (300, 4)], 320, 2.0, Standing.THROWN),
        ([(120, 3), (200, 1), (300, 4)], 320, 2.0, Standing.SPENT),
    ],
    ids=["tipped", "too far", "time for a cup", "two lie as they did"],
)
def test_a_tipped_die_is_no_throw_even_if_the_tray_seemed_empty(old, x, unseen_s, wanted):
    stage, memory = Stage(np.random.default_rng(1), SMALL), Memory()
    stage.dice = [stage.die(np.array([at, 180.0]), face) for at, face in old]
    frame = Frame(stage.draw(), unseen_s, 0)
    *stayed, last = (Track(Die(at, 180, 32, (), face, 1.0, None), frame) for at, face in old)
    for die in (*stayed, last):
        memory.add(die, Standing.THROWN)
    memory.spend_as_a_throw(0.0, sure=True)
    memory.dice = []
    tipped = Track(Die(x, 180, 32, (), 3, 1.0, None), frame)
    assert judge([*stayed, tipped], memory, frame.image)[tipped] is wanted


@pytest.mark.parametrize(
    ("places", "wanted"),
    [((290, 370), Standing.DOUBTFUL), ((370, 290), Standing.THROWN)],
    ids=["side by side as before", "scattered"],
)
def test_the_same_faces_that_were_lost_in_their_blur_may_have_been_raked(places, wanted):
    memory = Memory()
    dice = [track(x, face) for x, face in zip(places, (1, 6), strict=True)]
    for x, die in zip((100, 160), dice, strict=True):
        memory.add(track(x, die.die.face), Standing.SPENT)
        old = memory.dice[-1]
        old.track, old.journey = die, Journey(hidden_s=0.7, none_seen_s=0.5)
        die.came_freely = True
    assert set(judge(dice, memory, FRAME.image).values()) == {wanted}


def test_a_raked_double_may_be_the_old_throw_though_each_lies_nearer_the_others_place():
    memory = Memory()
    for x in (100, 160):
        memory.add(track(x, 5), Standing.SPENT)
    memory.spend_as_a_throw(1.0, sure=True)
    for old in memory.dice:
        old.track, old.journey = None, Journey(none_seen_s=0.5)
    dice = [track(x, 5) for x in (230, 290)]
    dice[1].came_freely = True
    assert set(judge(dice, memory, FRAME.image).values()) == {Standing.DOUBTFUL}


@pytest.mark.parametrize(("gone_s", "calls"), [(0.7, []), (1.5, [([2, 5], "maybe_old")])])
def test_dice_that_show_elsewhere_as_they_lay_after_an_empty_tray(thrown, gone_s, calls):
    dice, thrown.stage.dice = thrown.stage.dice, []
    thrown.wait(gone_s)
    thrown.stage.dice = [replace(die, at=np.add(die.at, (70, 0)), drawn_at=None) for die in dice]
    thrown.wait(1)
    assert thrown.calls == calls


@pytest.mark.parametrize(("gone_s", "calls"), [(0.7, []), (1.5, [([2, 5], "maybe_old")])])
def test_dice_that_went_as_one_were_raked_unless_there_was_time_to_throw(thrown, gone_s, calls):
    dice, thrown.stage.dice, thrown.sightings = thrown.stage.dice, [], []
    thrown.wait(gone_s)
    thrown.lay(*((*(die.at + np.array([70, 0])), die.face) for die in dice))
    for die in thrown.stage.dice:
        die.body = die.body.turned(30)
    thrown.wait(1.2)
    assert thrown.calls == calls


@pytest.mark.parametrize(
    ("came_freely", "wanted"), [(True, Standing.DOUBTFUL), (False, Standing.SPENT)]
)
def test_an_old_face_near_its_old_place_may_have_been_thrown_if_it_rolled_in(came_freely, wanted):
    memory, die = Memory(), track(235, 4)
    memory.add(track(200, 4), Standing.SPENT)
    memory.dice[0].track, memory.dice[0].journey = die, Journey(hidden_s=1.6, vacated=True)
    die.came_freely = came_freely
    assert judge([die], memory, FRAME.image) == {die: wanted}


def test_dice_that_went_as_one_were_raked_if_they_stayed_in_view_though_a_face_changed(thrown):
    dice = thrown.stage.dice
    five = dice[1]
    dice[1] = thrown.stage.die(five.at, 3)
    thrown.wait(1)
    thrown.play(thrown.thrower.move(dice, np.array([110, 0]), 0.5))
    dice[1] = replace(five, at=dice[1].at, body=five.body.turned(40), drawn_at=None)
    thrown.wait(1.2)
    assert thrown.calls == []


def test_dice_that_all_tumble_in_view_are_referred_though_they_land_as_one(thrown):
    dice, thrown.stage.dice = thrown.stage.dice, []
    by = np.array([120, 100])
    for done in thrown.thrower.steps(0.6):
        tumbling = (replace(thrown.stage.tumbling(), at=die.at + by * done) for die in dice)
        thrown.play(together(*map(thrown.thrower.show, tumbling)))
    thrown.lay(*((*(die.at + by), die.face) for die in dice))
    thrown.wait(2)
    assert thrown.calls == [([2, 5], "maybe_old")]


def test_dice_that_were_seen_to_tumble_are_referred_though_they_land_as_one(thrown):
    dice, thrown.stage.dice = thrown.stage.dice, []
    thrown.lay((220, 280, 6))
    thrown.wait(0.2)
    thrown.stage.dice = []
    thrown.wait(0.5)
    thrown.lay(*((*(die.at + np.array([70, 0])), die.face) for die in dice))
    for die in thrown.stage.dice:
        die.body = die.body.turned(30)
    thrown.wait(1.2)
    assert thrown.calls == [([2, 5], "maybe_old")]


@pytest.mark.parametrize(
    ("degrees", "gone_s", "calls"),
    [(40, 1.5, [([2, 5], "maybe_old")]), (0, 1.5, []), (40, 0.6, [])],
    ids=["turned", "as they lay", "too soon"],
)
def test_the_old_faces_in_the_old_places_after_an_empty_tray(thrown, degrees, gone_s, calls):
    dice, thrown.stage.dice = thrown.stage.dice, []
    thrown.wait(gone_s)
    thrown.stage.dice = [replace(die, body=die.body.turned(degrees)) for die in dice]
    thrown.wait(1)
    assert thrown.calls == calls


def test_the_old_faces_that_roll_to_the_old_places_one_at_a_time_are_referred(thrown):
    thrown.play(thrown.thrower.pick_up(), thrown.thrower.wait(1.2))
    for die in TWO:
        thrown.roll(die)
        thrown.wait(0.6)
    assert thrown.calls == [([2, 5], "maybe_old")]


def test_a_raked_die_is_known_by_its_pixels_if_its_face_was_unclear():
    stage, memory = Stage(np.random.default_rng(1), SMALL), Memory()
    stage.dice = [stage.die(np.array([100.0, 180]), 2)]
    before = Frame(stage.draw(), 0, 0)
    memory.add(Track(Die(100, 180, 32, (), 6, 1.0, "unclear_face"), before), Standing.SPENT)
    memory.dice[0].track = None
    stage.dice[0].at = stage.dice[0].drawn_at = np.array([250.0, 180])
    after = Frame(stage.draw(), 0.7, 0)
    raked = Track(Die(250, 180, 32, (), 2, 1.0, "unclear_face"), after)
    assert judge([raked], memory, after.image) == {raked: Standing.SPENT}


@pytest.mark.parametrize("turned", [True, False])
def test_an_old_face_that_stops_with_a_thrown_die_is_doubtful_if_it_has_turned(turned):
    memory, die = Memory(), track(210, 4)
    memory.add(track(200, 4), Standing.THROWN)
    memory.spend_as_a_throw(1.0, sure=True)
    memory.dice[0].track, memory.dice[0].journey = die, Journey(hidden_s=1, turned=turned)
    standings = {die: Standing.SPENT, track(400, 1): Standing.THROWN}
    assert rolled_in_too(standings, memory) == [die] * turned


@pytest.mark.parametrize(("face", "doubt"), [(2, None), (3, "maybe_old")])
def test_a_die_that_a_hand_turns_over_before_the_other_is_thrown_is_referred(table, face, doubt):
    table.roll(TWO[0])
    table.wait(0.5)
    table.play(table.thrower.reach(np.array(TWO[0][:2], float)))
    table.stage.dice.clear()
    table.lay((160, 130, face))
    table.play(table.thrower.withdraw(), table.thrower.wait(0.3))
    table.roll(TWO[1])
    table.wait(1.2)
    assert table.calls == [([face, 5], doubt)]


@pytest.mark.parametrize(
    ("faces", "unseen_s", "wanted"),
    [((2, 2), 0.1, Standing.SPENT), ((2, 2), 2, Standing.THROWN), ((3, 2), 0.1, Standing.THROWN)],
    ids=["a stick", "time for a cup", "no face as it was"],
)
def test_dice_that_never_left_their_places_are_old_though_one_is_misread(faces, unseen_s, wanted):
    stage, memory = Stage(np.random.default_rng(1), SMALL), Memory()
    stage.dice = [stage.die(np.array([at, 180.0]), face) for at, face in ((130, 2), (180, 4))]
    before = Frame(stage.draw(), 0, 0)
    for at, face in ((130, 2), (180, 4)):
        memory.add(Track(Die(at, 180, 32, (), face, 1.0), before), Standing.THROWN)
    memory.spend_as_a_throw(0.0, sure=True)
    memory.dice = []
    after = Frame(FRAME.image, unseen_s, 0)
    dice = [
        Track(Die(at, 180, 32, (), face, 1.0), after)
        for at, face in zip((132, 182), faces, strict=True)
    ]
    assert judge(dice, memory, after.image)[dice[1]] is wanted


def test_raked_dice_are_not_paid_on_again_after_they_were_misread_and_referred(thrown):
    def misread(dice):
        return [replace(die, face=6, doubt="unclear_face") for die in dice]

    def move(by, degrees):
        dice, thrown.stage.dice = thrown.stage.dice, []
        thrown.wait(0.6)
        thrown.lay(*((*(die.at + by), die.face) for die in dice))
        for die in thrown.stage.dice:
            die.body = die.body.turned(degrees)
        thrown.wait(1.2)

    thrown.reader.meddle = misread
    move((50, 0), 20)
    thrown.reader.meddle = list
    move((60, 0), 40)
    assert thrown.calls == [([6, 6], "unclear_face"), ([2, 5], "maybe_old")]


@pytest.mark.parametrize(("face", "doubt"), [(2, None), (3, "maybe_old")])
def test_a_die_that_a_hand_turns_over_while_the_call_is_awaited_is_referred(patient, face, doubt):
    patient.roll(*TWO)
    patient.wait(0.3)
    patient.play(patient.thrower.reach(np.array(TWO[0][:2], float), 0.1))
    del patient.stage.dice[0]
    patient.lay((160, 130, face))
    patient.play(patient.thrower.withdraw(0.1), patient.thrower.wait(1.5))
    assert patient.calls == [([face, 5], doubt)]


@pytest.mark.parametrize(("face", "doubt"), [(2, None), (3, "maybe_old")])
def test_a_face_that_changes_after_all_have_landed_is_referred_with_no_hand_seen(
    patient, face, doubt
):
    patient.roll(*TWO)
    patient.wait(0.4)
    del patient.stage.dice[0]
    patient.lay((160, 130, face))
    patient.wait(1.5)
    assert patient.calls == [([face, 5], doubt)]


def test_a_face_that_changes_under_a_stick_is_not_called_until_the_stick_has_gone(table):
    table.reader.meddle = lambda dice: [replace(die, doubt="covered") for die in dice]
    table.roll(*TWO)
    table.wait(0.3)
    five = table.stage.dice[1]
    table.stage.above = [Thing(table.stage.prop("rake"), five.at - table.stage.arm * 30)]
    table.reader.meddle = lambda dice: [replace(die, face=2, doubt=None) for die in dice]
    table.wait(0.6)
    assert table.calls == []
    table.stage.above, table.reader.meddle = [], list
    table.wait(0.6)
    assert table.calls == [([2, 5], None)]


@pytest.mark.parametrize(("gone_s", "calls"), [(1.5, [([2, 5, 6], "maybe_old")]), (0, [])])
def test_dice_that_roll_to_the_old_places_with_one_new_face_were_not_tipped(gone_s, calls):
    table = Table(dice=3)
    table.wait(0.3)
    table.roll(*TWO, (380, 90, 3))
    table.wait(0.6)
    dice, table.stage.dice = table.stage.dice, []
    table.wait(gone_s)
    again = [table.stage.die(die.at, 6) if die.face == 3 else die for die in dice]
    table.play(together(*(table.thrower.roll(die, die.at * (0, 1) - 40) for die in again)))
    table.wait(1)
    assert table.calls == [([2, 3, 5], None), *calls]


def rake(table, by, seconds):
    table.play(table.thrower.move([*table.stage.above, *table.stage.dice], np.array(by), seconds))


def test_doubtful_dice_that_are_raked_and_read_otherwise_are_referred_only_once(table):
    def read_as(face):
        return lambda dice: [replace(die, face=face, doubt="unclear_face") for die in dice]

    table.reader.meddle = read_as(3)
    table.roll(*TWO)
    table.wait(1)
    table.reader.meddle = lambda dice: []
    rake(table, (120, 0), 0.5)
    table.reader.meddle = read_as(4)
    table.wait(1.5)
    assert table.calls == [([3, 3], "unclear_face")]


def test_a_die_that_is_misread_under_the_stick_that_drags_it_makes_no_throw(thrown):
    five = next(die for die in thrown.stage.dice if die.face == 5)
    thrown.stage.above = [Thing(thrown.stage.prop("rake"), five.at - thrown.stage.arm * 30)]
    thrown.reader.meddle = lambda dice: [replace(die, face=2, doubt=None) for die in dice]
    rake(thrown, (-90, 0), 0.4)
    thrown.wait(0.5)
    thrown.stage.above, thrown.reader.meddle = [], list
    thrown.wait(2)
    assert thrown.calls == []


def test_a_dozen_dice_with_many_faces_alike_are_known_when_all_have_moved_one_way():
    places = [(40 + 35 * index, 1 + index // 6) for index in range(12)]
    memory = Memory()
    memory.hold(FRAME.time_s)
    for x, face in places:
        memory.add(track(x, face), Standing.THROWN)
    memory.spend_as_a_throw(5.0, sure=True)
    memory.dice = []
    moved = [track(x + 50, face) for x, face in reversed(places)]
    assert set(judge(moved, memory, FRAME.image).values()) == {Standing.SPENT}


@pytest.mark.parametrize(("rolls", "calls"), [(True, [([2, 6], "maybe_old")]), (False, [])])
def test_a_die_that_rolls_from_under_the_hand_to_an_old_one_s_place_is_referred(
    thrown, rolls, calls
):
    stage, thrower, two = thrown.stage, thrown.thrower, thrown.stage.dice[0]
    thrown.play(thrower.reach(two.at, 0.1))
    stage.dice = [two]
    thrown.wait(1)
    stage.above = []

    def tumble():
        for _ in thrower.steps(0.6):
            stage.dice[0] = stage.die(two.at, 2, lean=0.3) if rolls else two
            yield
        stage.dice[0] = two

    six = stage.die(np.array([380.0, 100.0]), 6)
    thrown.play(together(tumble(), thrower.roll(six, six.at + 200)), thrower.wait(1))
    assert thrown.calls == calls


@pytest.mark.parametrize(("x", "by_itself"), [(215, True), (400, False)], ids=["there", "far off"])
def test_a_lost_die_is_on_the_move_while_other_faces_come_and_go_in_its_place(x, by_itself):
    memory, surface = Memory(), Surface(Thumbnail.of(FRAME.image), 0)
    memory.add(track(200, 4), Standing.SPENT)
    memory.observe([], surface, FRAME.image, 1)
    for face in (1, 2, 6):
        tumbling = track(x, face)
        tumbling.since_s = 2 + face / 10
        memory.observe([tumbling], surface, FRAME.image, tumbling.since_s)
    assert memory.lost[0].journey.moved_by_itself is by_itself
