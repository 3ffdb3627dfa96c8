"""Ways to show the camera a whole set of still dice, though nobody has thrown them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.render import props
from vision.render.geometry import Array
from vision.simulator import mischief
from vision.simulator.sprites import Sprite
from vision.simulator.stage import Thing
from vision.simulator.thrower import Play, Thrower, together

SWAY_EVERY_S = 0.5


def drop_into_a_palm(
    thrower: Thrower, faces: Sequence[int], waited_s: float, sway: float = 0.0
) -> Play:
    """An open hand waits over the tray, and is given the dice. It sways by so many edges."""
    stage, size = thrower.stage, thrower.size
    yield from thrower.reach(stage.middle + stage.arm * size * 2, 0.35)
    yield from _hold(thrower, waited_s, sway)
    places = _in_a_row(stage.above[0].at, stage.arm * size, len(faces))
    for done in thrower.steps(0.25):
        falling = _across(thrower) * 2 * (1 - done)
        stage.in_palm = [replace(stage.tumbling(), at=at + falling) for at in places]
        yield
    stage.in_palm = [stage.die(at, face) for at, face in zip(places, faces, strict=True)]
    yield from _hold(thrower, 1.5, sway)
    stage.in_palm = []


def hold_by_the_fingertips(thrower: Thrower, faces: Sequence[int], held_s: float) -> Play:
    stage = thrower.stage
    yield from thrower.withdraw()
    hand = thrower.hand(stage.middle)
    tips = hand.at - stage.arm * thrower.size * thrower.rng.uniform(5, 6.5)
    places = _in_a_row(tips, _across(thrower), len(faces))
    stage.in_palm = [stage.die(at, face) for at, face in zip(places, faces, strict=True)]
    yield from thrower.move([hand, *stage.in_palm], stage.middle - tips, 0.4)
    yield from _hold(thrower, held_s, 0.1)
    stage.in_palm = []


def drop_into_a_cup(
    thrower: Thrower, faces: Sequence[int], stood_s: float, cup: Sprite | None = None
) -> Play:
    """It stands upright in the tray, and is taken away with the dice a little after they go in."""
    stage, at = thrower.stage, thrower.free_places(1, room=3)[0]
    yield from thrower.reach(at)
    stage.clutter = [Thing(cup or stage.prop("cup"), at)]
    yield from thrower.withdraw()
    yield from thrower.wait(stood_s)
    yield from put_in_the_cup(thrower, faces)


def put_in_the_cup(thrower: Thrower, faces: Sequence[int]) -> Play:
    """The one that stands in the tray already."""
    stage, at = thrower.stage, thrower.stage.clutter[0].at
    yield from thrower.reach(at)
    thrower.huddle(faces, at)
    yield from thrower.withdraw()
    yield from thrower.wait(1.2)
    yield from thrower.reach(at)
    stage.dice, stage.clutter = [], []
    yield from thrower.withdraw()


def narrow_cup(thrower: Thrower) -> Sprite:
    """Three dice all but fill it."""
    seed, size = int(thrower.rng.integers(2**31)), thrower.size

    def draw(canvas: Array, middle: Array) -> None:
        props.draw_cup(canvas, np.random.default_rng(seed), middle, 0.8 * size)

    return Sprite.of(draw, round(9 * size), thrower.stage.look.blur)


def park_the_cup(thrower: Thrower, parked_s: float) -> Play:
    """Over huddled dice. It is then slid along, which jostles them, and lifted."""
    stage = thrower.stage
    faces = [die.face or 1 for die in stage.dice]
    yield from thrower.set_the_cup_down(np.mean([die.at for die in stage.dice], axis=0))
    yield from thrower.wait(parked_s)
    stage.dice = []
    to = thrower.free_places(1, room=3)[0]
    yield from thrower.reach(to, 0.6)
    thrower.huddle(faces, to)
    yield from thrower.wait(0.3)
    yield from thrower.withdraw()


def leave_one_under_the_cup(thrower: Thrower, faces: Sequence[int], parked_s: float) -> Play:
    """The first die stays there while the others are thrown again, and is then uncovered."""
    stage, left = thrower.stage, thrower.stage.dice[0]
    yield from _take(thrower, stage.dice[1:])
    yield from thrower.set_the_cup_down(left.at)
    yield from thrower.wait(parked_s)
    # As clutter it is kept clear of, and it must be drawn over the die besides.
    stage.clutter, stage.in_palm, stage.above = stage.above, stage.above, []
    yield from thrower.throw(faces)
    yield from thrower.wait(1.2)
    stage.above, stage.clutter, stage.in_palm = stage.clutter, [], []
    yield from thrower.withdraw()


def finger_over(thrower: Thrower) -> Play:
    """A hand tips each die onto another face, and goes only when it has tipped them all."""
    stage = thrower.stage
    for index, die in enumerate(stage.dice):
        yield from thrower.reach(die.at)
        at = die.at + thrower.rng.normal(0, 0.2 * thrower.size, 2)
        stage.dice[index] = stage.die(at, (die.face or 1) % 6 + 1)
        yield from thrower.wait(thrower.rng.uniform(0.1, 0.8))
    yield from thrower.withdraw()


def strike_an_old_die(thrower: Thrower, faces: Sequence[int]) -> Play:
    """The first die is left in the tray. The others are thrown again, and knock it over."""
    yield from _take(thrower, thrower.stage.dice[1:])
    yield from thrower.wait(0.5)

    def be_struck() -> Play:
        yield from thrower.wait(thrower.rng.uniform(0.2, 0.3))
        yield from mischief.topple(thrower, thrower.rng.uniform(0.15, 0.35))

    yield from together(thrower.throw(faces), be_struck())


def rake_over(thrower: Thrower) -> Play:
    """Each die tumbles onto another face as it is raked back."""
    stage = thrower.stage
    upright = {die: die.at for die in stage.dice}
    falling: list[Thing] = []
    for _ in mischief.rake_back(thrower):
        for die in falling:
            fallen = stage.die(die.at, (die.face or 1) % 6 + 1)
            die.body, die.shadow, die.face = fallen.body, fallen.shadow, fallen.face
        falling = [die for die, at in upright.items() if math.dist(die.at, at) > thrower.size]
        for die in falling:
            die.body = stage.tumbling().body
            del upright[die]
        yield


def cover_the_tray(thrower: Thrower, seconds: float) -> Play:
    """A lid is slid over whatever lies there, and later off again."""
    stage = thrower.stage
    way = stage.arm * 2 * stage.look.width
    lid = sheet(thrower, stage.look.width - 20, stage.look.height - 20)
    stage.above = [Thing(lid, stage.middle + way)]
    yield from thrower.move(stage.above, -way, 1)
    yield from thrower.wait(seconds)
    yield from thrower.move(stage.above, way, 1)
    stage.above = []


def sheet(thrower: Thrower, width: float, height: float) -> Sprite:
    """Of card, in any one colour."""
    colour = thrower.rng.uniform(0.1, 0.95, 3)

    def draw(canvas: Array, middle: Array) -> None:
        left, top = np.rint(middle - (width / 2, height / 2)).astype(int)
        canvas[top : top + round(height), left : left + round(width)] = colour

    return Sprite.of(draw, round(max(width, height)) + 10, thrower.stage.look.blur)


def _take(thrower: Thrower, dice: Sequence[Thing]) -> Play:
    """These alone, however close the others lie."""
    for die in dice:
        yield from thrower.reach(die.at)
        thrower.stage.dice.remove(die)
    yield from thrower.withdraw()


def _hold(thrower: Thrower, seconds: float, sway: float) -> Play:
    stage = thrower.stage
    for _ in range(math.ceil(seconds / SWAY_EVERY_S)):
        by = thrower.rng.normal(0, sway * thrower.size, 2)
        yield from thrower.move([*stage.above, *stage.in_palm], by, SWAY_EVERY_S)


def _across(thrower: Thrower) -> Array:
    """One edge, at right angles to the arm."""
    step: Array = thrower.stage.arm[::-1] * (1, -1) * thrower.size
    return step


def _in_a_row(middle: Array, edge: Array, count: int) -> list[Array]:
    return [middle + edge * 1.35 * (index - (count - 1) / 2) for index in range(count)]
