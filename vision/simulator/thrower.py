"""The fair ways to throw dice and pick them up.

Each is a generator that moves things on the stage, and yields once for every frame.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.render.geometry import Array
from vision.simulator.stage import Stage, Thing

Play = Iterator[None]
LONGEST_SPIN_S = 0.5
COCKED = math.radians(38)


def together(*plays: Play) -> Play:
    """Run plays side by side, until the last has ended."""
    going = list(plays)
    while going := [play for play in going if next(play, "ended") is None]:
        yield


class Thrower:
    def __init__(self, stage: Stage, rng: Generator, fps: float) -> None:
        self.stage = stage
        self.rng = rng
        self.fps = fps
        self.size = stage.look.die_size

    def steps(self, seconds: float) -> Array:
        """How far through a move of this length each frame is, up to 1."""
        count = max(round(seconds * self.fps), 1)
        return np.arange(1, count + 1) / count

    def wait(self, seconds: float) -> Play:
        for _ in self.steps(seconds):
            yield

    def move(self, things: Sequence[Thing], by: Array, seconds: float) -> Play:
        starts = [thing.at for thing in things]
        for done in self.steps(seconds):
            for thing, start in zip(things, starts, strict=True):
                thing.at = start + by * done * done * (3 - 2 * done)
            yield

    def reach(self, to: Array, seconds: float = 0.25) -> Play:
        """Bring the hand, from wherever it is, until its palm is at `to`."""
        hand = self.hand(to)
        yield from self.move([hand], to - hand.at, seconds)

    def hand(self, bound_for: Array) -> Thing:
        """The hand, or what it holds. If that is not on the stage, it comes on out of view."""
        if not self.stage.above:
            self.stage.above = [Thing(self.stage.prop("hand"), self._out_of_view(bound_for))]
        return self.stage.above[0]

    def withdraw(self, seconds: float = 0.25) -> Play:
        """Take the hand, cup or rake out of view."""
        if self.stage.above:
            at = self.stage.above[0].at
            yield from self.move(self.stage.above, self._out_of_view(at) - at, seconds)
            self.stage.above = []

    def pick_up(self, dice: Sequence[Thing] | None = None, stay: bool = False) -> Play:
        """Gather the dice in stages. With `stay`, the hand waits at the tray's edge."""
        left = list(self.stage.dice if dice is None else dice)
        while left:
            at = left[0].at
            yield from self.reach(at)
            taken = [die for die in left if math.dist(die.at, at) < 1.5 * self.size]
            left = [die for die in left if die not in taken]
            self.stage.dice = [die for die in self.stage.dice if die not in taken]
        if stay:
            yield from self.reach(self._towards_thrower(0.5))
        else:
            yield from self.withdraw()

    def throw(self, faces: Sequence[int], cocked: bool = False) -> Play:
        """Roll dice in from the thrower's side. It ends on the frame before all lie still."""
        places = self.free_places(len(faces))
        dice = [
            self.stage.die(place, face, COCKED if cocked and index == 0 else 0)
            for index, (place, face) in enumerate(zip(places, faces, strict=True))
        ]
        start = self._towards_thrower(0.55)
        rolls = [self.roll(die, start + self.rng.normal(0, self.size, 2)) for die in dice]
        yield from together(*rolls, self.withdraw())

    def roll(self, die: Thing, start: Array) -> Play:
        """Tumble from `start` to the die's own place, where it may spin flat for a while."""
        swerve, before = self.rng.normal(0, self.size, 2), start
        for done in self.steps(self.rng.uniform(0.35, 0.7)):
            rolling = self.stage.tumbling()
            rolling.at = die.at + (start - die.at) * (1 - done) ** 2 + swerve * done * (1 - done)
            rolling.drawn_at, before = before, rolling.at
            yield from self.show(rolling)
        if die.face and self.rng.random() < 0.3:
            degrees = self.rng.uniform(90, 500)
            for done in self.steps(self.rng.uniform(0.15, LONGEST_SPIN_S))[:-1]:
                yield from self.show(replace(die, body=die.body.turned(degrees * (1 - done) ** 2)))
        self.stage.dice.append(die)

    def under_cup(self, faces: Sequence[int]) -> Play:
        """Set a cup down, and leave it over the dice. `withdraw` lifts it."""
        yield from self.withdraw()
        at = self.free_places(1, room=3.0)[0]
        yield from self.set_the_cup_down(at)
        self.huddle(faces, at)
        yield from self.wait(self.rng.uniform(0.3, 0.8))

    def set_the_cup_down(self, at: Array) -> Play:
        self.stage.above = [Thing(self.stage.prop("cup"), self._out_of_view(at))]
        yield from self.reach(at, 0.3)

    def huddle(self, faces: Sequence[int], at: Array) -> None:
        """Lay dice close together, as a cup leaves them."""
        turn, spread = self.rng.uniform(0, math.tau), 0.78 / math.sin(math.pi / max(len(faces), 2))
        for index, face in enumerate(faces):
            heading = turn + math.tau * index / len(faces)
            place = at + self.size * spread * np.array([math.cos(heading), math.sin(heading)])
            self.stage.dice.append(self.stage.die(place, face))

    def free_places(self, count: int, room: float = 1.1) -> list[Array]:
        """Places in the tray, `room` dice from its walls and as clear of things as can be."""
        low, high = self.stage.within_walls(room)
        taken = [(die.at, 0.5) for die in self.stage.dice]
        taken += [(thing.at, 2.4) for thing in self.stage.clutter]
        places = []
        for _ in range(count):
            tries = np.rint(self.rng.uniform(low, high, (100, 2)))
            gaps = np.full(len(tries), room)
            for at, radius in taken:
                gaps = np.minimum(gaps, np.linalg.norm(tries - at, axis=1) / self.size - radius)
            places.append(tries[gaps.argmax()])
            taken.append((places[-1], 0.4))
        return places

    def show(self, die: Thing) -> Play:
        """For one frame."""
        self.stage.dice.append(die)
        yield
        self.stage.dice.remove(die)

    def _out_of_view(self, at: Array) -> Array:
        arm = self.stage.arm
        beyond: Array = at + arm * ((self._towards_thrower(0.6) - at) @ arm + 7 * self.size)
        return beyond

    def _towards_thrower(self, widths: float) -> Array:
        place: Array = self.stage.middle + self.stage.arm * self.stage.look.width * widths
        return place
