"""Dice are taken, thrown, covered, tipped and raked in any order at all. These are renders.

    python -m benchmarks.muddles [--tables FIRST LAST]

A sure call is wrong unless each of its dice was thrown since the last call, and has its face still.
A table's muddle ends at its first fault. The exit status is 1 if there is one.
"""

import argparse
import math
import sys
from collections import Counter

import cv2
import numpy as np

from benchmarks.sitting import Sitting
from vision.simulator import feints, mischief
from vision.simulator.stage import Thing
from vision.simulator.thrower import together

MOVES_A_TABLE = 16
MISCOUNTS = ("too_few", "too_many", "unread")
ABOUT = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)])


class Muddle:
    """A move that makes no sense does nothing. What covers a die is in the stage's top layer."""

    def __init__(self, seed):
        self.sitting = sitting = Sitting(seed)
        self.stage, self.thrower, self.rng = sitting.stage, sitting.thrower, sitting.rng
        self.thrown = []  # since the last call
        self.calls = 0

    def take(self):
        free = self._in_view()
        for index in self.rng.permutation(len(free))[: self.rng.integers(1, 4)]:
            yield from self.thrower.reach(free[index].at)
            self.stage.dice.remove(free[index])
        yield from self.thrower.pick_up([], stay=self.rng.random() < 0.3)
        yield from self.thrower.wait(self.rng.uniform(0.3, 0.8))

    def roll(self):
        """One of the missing dice, or all."""
        missing = self.sitting.dice - len(self.stage.dice)
        rolls, start = [], self.stage.middle + self.stage.arm * 0.55 * self.stage.look.width
        for at in self._places(missing if self.rng.random() < 0.7 else min(missing, 1)):
            self.thrown.append(die := self.stage.die(at, int(self.rng.integers(1, 7))))
            rolls.append(self.thrower.roll(die, start))
        yield from together(*rolls, self.thrower.withdraw())
        yield from self.thrower.wait(self.rng.uniform(0.6, 1.3))

    def cup_throw(self):
        if not self.stage.in_palm:
            yield from self.sitting.clear()
            yield from self.thrower.under_cup(self.sitting.faces())
            self.thrown += self.stage.dice
            yield from self.thrower.withdraw()
            yield from self.thrower.wait(1.3)

    def cover(self):
        """A second hand, a cup or a card comes to lie on a die, or is taken away."""
        stage, size, away = self.stage, self.thrower.size, self.stage.arm * self.stage.look.width
        if stage.in_palm:
            yield from self.thrower.move(stage.in_palm, 1.5 * away, 0.4)
            stage.in_palm = []
        elif stage.dice:
            card = feints.sheet(self.thrower, 4 * size, 3 * size)
            body = (stage.prop("hand", 1), stage.prop("cup", 1), card)[self.rng.integers(3)]
            stage.in_palm = [Thing(body, self._one_of(stage.dice).at + 1.5 * away)]
            yield from self.thrower.move(stage.in_palm, -1.5 * away, 0.4)
        yield from self.thrower.wait(self.rng.uniform(0.3, 1))

    def tip(self):
        """A finger shifts a die, as often as not onto another face."""
        if free := self._in_view():
            die = self._one_of(free)
            yield from self.thrower.reach(die.at)
            self.stage.dice.remove(die)
            at = die.at + self.rng.uniform(-0.8, 0.8, 2) * self.thrower.size
            moved = self.stage.die(at if self._is_free(at) else die.at.copy(), die.face)
            if self.rng.random() < 0.5:
                moved = self.stage.die(moved.at, die.face % 6 + 1)
            elif die in self.thrown:
                self.thrown.append(moved)
            self.stage.dice.append(moved)
            yield from self.thrower.withdraw()
            yield from self.thrower.wait(self.rng.uniform(0.4, 1))

    def rake(self):
        if self.stage.dice and not self.stage.in_palm:
            yield from self.thrower.withdraw()
            yield from mischief.rake_back(self.thrower)
            yield from self.thrower.wait(0.6)

    def wait(self):
        yield from self.thrower.wait(self.rng.choice([2, 6, 20], p=[0.5, 0.35, 0.15]))

    def close_bets(self):
        if self._in_view() == self.stage.dice:
            self.sitting.tracker.spend()
            self.thrown.clear()
            yield from self.thrower.wait(0.3)

    def fault_in(self, move):
        before = self.calls
        if self._pays_wrongly(move(self)):
            return "wrong"
        dice = self.stage.dice
        whole = len(dice) == self.sitting.dice and dice == self._in_view() and self._all_thrown()
        if whole and self.calls == before:
            if self._pays_wrongly(self.thrower.wait(2.2)):
                return "wrong"
            return "missed" if self.calls == before else None
        return None

    def _pays_wrongly(self, play):
        for _ in play:
            for call in self.sitting.calls([None]):
                self.calls += 1
                faces = sorted(die.face or 0 for die in self.stage.dice)
                if call.status == "sure" and not (call.faces == faces and self._all_thrown()):
                    return True
                if call.reason_code not in MISCOUNTS:
                    self.thrown.clear()
        return False

    def _all_thrown(self):
        """By their places, which the copies of a spinning die share with it."""
        return all(any(die.at is each.at for each in self.thrown) for die in self.stage.dice)

    def _one_of(self, dice):
        return dice[self.rng.integers(len(dice))]

    def _in_view(self):
        return [die for die in self.stage.dice if not self._is_covered(die.at, 0.7)]

    def _is_covered(self, at, edges):
        spots = at + ABOUT * edges * self.thrower.size
        return any(each.body.hides(spot - each.at) for each in self.stage.in_palm for spot in spots)

    def _is_free(self, at, others=()):
        low, high = self.stage.within_walls(1)
        taken = [*others, *(die.at for die in self.stage.dice)]
        apart = all(math.dist(at, other) > 1.4 * self.thrower.size for other in taken)
        return apart and (low <= at).all() and (at <= high).all() and not self._is_covered(at, 1.2)

    def _places(self, count):
        places = []
        for at in self.rng.uniform(*self.stage.within_walls(1), (200, 2)):
            if len(places) < count and self._is_free(at, places):
                places.append(at)
        return places


ODDS = {
    Muddle.take: 0.22,
    Muddle.roll: 0.28,
    Muddle.cup_throw: 0.06,
    Muddle.cover: 0.17,
    Muddle.tip: 0.1,
    Muddle.rake: 0.05,
    Muddle.wait: 0.08,
    Muddle.close_bets: 0.04,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 200), metavar=("FIRST", "LAST"))
    first, last = parser.parse_args().tables
    cv2.setNumThreads(1)
    faults, calls = Counter(), 0
    for seed in range(first, last + 1):
        muddle, story = Muddle(seed), []
        muddle.sitting.throw()
        for move in muddle.rng.choice(list(ODDS), MOVES_A_TABLE, p=list(ODDS.values())):
            story.append(move.__name__)
            if fault := muddle.fault_in(move):
                faults[fault] += 1
                print(f"table {seed}: {fault}, after {' '.join(story)}", flush=True)
                break
        calls += muddle.calls
    print(f"{calls} calls at {last - first + 1} rendered tables; faults: {dict(faults)}")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
