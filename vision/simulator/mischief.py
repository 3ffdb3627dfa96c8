"""What people do at a table that is not a throw."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from vision.render.geometry import Array
from vision.render.surfaces import wood
from vision.simulator.sprites import Sprite
from vision.simulator.stage import RIM, Stage, Thing
from vision.simulator.thrower import Play, Thrower

LINING = 500  # pixels a side


def pass_a_sleeve(thrower: Thrower) -> Play:
    """Reach right across the tray, and perhaps linger."""
    stage = thrower.stage
    over = stage.dice[0].at if stage.dice else stage.middle
    yield from thrower.reach(over - stage.arm * thrower.size * thrower.rng.uniform(0, 9), 0.3)
    yield from thrower.wait(thrower.rng.choice([0.05, 0.3, 1.5]))
    yield from thrower.withdraw(0.3)


def nudge(thrower: Thrower) -> Play:
    """Shift and turn each die a little, under the hand."""
    stage, rng = thrower.stage, thrower.rng
    for die in stage.dice[: rng.integers(1, len(stage.dice) + 1)]:
        yield from thrower.reach(die.at)
        _shift(thrower, die, 0.9)
        die.body = die.body.turned(rng.uniform(-30, 30))
    yield from thrower.withdraw()


def tip_over(thrower: Thrower) -> Play:
    """Knock one die onto another face. Another must lie untouched, or it would be a throw."""
    stage = thrower.stage
    die = stage.dice[0]
    yield from thrower.reach(die.at)
    _shift(thrower, die, 1.1)
    stage.dice[0] = stage.die(die.at, (die.face or 1) % 6 + 1)
    yield from thrower.withdraw()


def topple(thrower: Thrower, seconds: float = 0.2) -> Play:
    """One die had not quite settled, and falls over an edge by itself."""
    stage = thrower.stage
    die = stage.dice.pop(0)
    headings = thrower.rng.uniform(0, math.tau, 20)
    places = die.at + thrower.size * np.column_stack([np.cos(headings), np.sin(headings)])
    places = np.clip(places, *stage.within_walls(1))
    to = max(places, key=lambda at: min((math.dist(at, each.at) for each in stage.dice), default=0))
    for done in thrower.steps(seconds)[:-1]:
        falling = stage.tumbling()
        falling.at = die.at + (to - die.at) * done**2
        yield from thrower.show(falling)
    stage.dice.insert(0, stage.die(to, (die.face or 1) % 6 + 1))


def rake_back(thrower: Thrower) -> Play:
    """Draw the dice towards the thrower, in view, with a rake or with the fingertips."""
    stage, size = thrower.stage, thrower.size
    by_hand = thrower.rng.random() < 0.4
    farthest = min(stage.dice, key=lambda die: float(die.at @ stage.arm))
    low, high = stage.within_walls(1)
    way = stage.arm * (-1 if by_hand else 1)
    for length in np.arange(7, -0.5, -0.5):
        ends = [die.at + way * length * size for die in stage.dice]
        if all((low <= end).all() and (end <= high).all() and _clear(thrower, end) for end in ends):
            break
    if by_hand:
        nearest = max(stage.dice, key=lambda die: float(die.at @ stage.arm))
        yield from thrower.reach(nearest.at + stage.arm * size * 7.4)
    else:
        stage.above = [Thing(stage.prop("rake"), farthest.at - stage.arm * size * 0.95)]
        yield from thrower.wait(0.1)
    seconds = thrower.rng.uniform(0.4, 1.0)
    yield from thrower.move([*stage.above, *stage.dice], way * length * size, seconds)
    yield from thrower.withdraw()


def set_something_down(thrower: Thrower) -> Play:
    """Leave a counter or a glass in the tray, taking away what was left before."""
    stage, rng = thrower.stage, thrower.rng
    at = thrower.free_places(1, room=2.9)[0]
    yield from thrower.reach(at)
    if all(math.dist(at, die.at) > 3.3 * thrower.size for die in stage.dice):
        prop = stage.prop("glass" if rng.random() < 0.4 else "counter", int(rng.integers(4)))
        stage.clutter = [Thing(prop, at)]
    yield from thrower.withdraw()


def change_the_light(thrower: Thrower) -> Play:
    """A lamp is switched, or a cloud passes."""
    before, after = thrower.stage.brightness, thrower.rng.uniform(0.55, 1.15)
    for done in thrower.steps(thrower.rng.choice([0.03, 0.6])):
        thrower.stage.brightness = before + (after - before) * done
        yield


def show_in_the_palm(
    thrower: Thrower, faces: list[int], held_s: float = 0.6, at: Array | None = None
) -> Play:
    """Hold the dice out on an open hand before throwing them, by default near the middle."""
    stage = thrower.stage
    yield from thrower.withdraw()
    hand = thrower.hand(stage.middle if at is None else at)
    for index, face in enumerate(faces):
        along = stage.arm * (index - (len(faces) - 1) / 2) * 1.4 * thrower.size
        stage.in_palm.append(stage.die(hand.at + along, face))
    to = stage.middle + stage.arm * thrower.size * 2 if at is None else at
    yield from thrower.move([hand, *stage.in_palm], to - hand.at, 0.35)
    sway = thrower.rng.normal(0, thrower.size * 0.15, 2)
    yield from thrower.move([hand, *stage.in_palm], sway, held_s)
    stage.in_palm = []


def line_with_the_colour_of_skin(stage: Stage, tone: float = 1.0, grain: Array | float = 1) -> None:
    """All that is in view gets the hand's own colour, this many times as light."""
    picture = stage.draw()
    stage.prop("hand").lay(picture, stage.middle)
    skin = cv2.getRectSubPix(picture, (20, 20), stage.middle).mean((0, 1)) * tone / 255
    lining = Sprite.of(
        lambda canvas, _: np.copyto(canvas, np.minimum(skin * grain, 1)), LINING, 0.5
    )
    stage.clutter.append(Thing(lining, stage.middle))


def grain_of_wood(thrower: Thrower) -> Array:
    """For such a lining. It is 1 on average."""
    grey: Array = wood(thrower.rng, (LINING, LINING), thrower.size).mean(axis=2, keepdims=True)
    return grey / float(grey.mean())


def stake_beside_the_tray(stage: Stage, rng: Generator) -> None:
    """A counter or a spare die comes to lie just beyond the wall, and the oldest there goes."""
    low, high = stage.within_walls(-RIM / stage.look.die_size - rng.uniform(0.7, 1.2))
    at, axis = rng.uniform(low, high), int(rng.integers(2))
    at[axis] = (low, high)[rng.integers(2)][axis]
    if rng.random() < 0.5:
        thing = stage.die(at, int(rng.integers(1, 7)))
    else:
        thing = Thing(stage.prop("counter", int(rng.integers(4))), at)
    stage.beside = [*stage.beside[-3:], thing]


def _shift(thrower: Thrower, die: Thing, most: float) -> None:
    size = thrower.size
    for step in thrower.rng.uniform(-most, most, (20, 2)) * size / math.sqrt(2):
        to = np.clip(die.at + step, *thrower.stage.within_walls(1))
        others = [other.at for other in thrower.stage.dice if other is not die]
        if _clear(thrower, to) and all(math.dist(to, at) > 1.45 * size for at in others):
            die.at = to
            return


def _clear(thrower: Thrower, at: Array) -> bool:
    return all(math.dist(at, thing.at) > 3 * thrower.size for thing in thrower.stage.clutter)
