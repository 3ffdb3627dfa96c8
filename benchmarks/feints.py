"""Dice that lie still in view, though nobody has thrown them. These are renders.

    python -m benchmarks.feints [--tables FIRST LAST] [--only NAME]

Each feint follows a fair throw, and is followed by another. The exit status is 1 if one is paid on.
"""

import argparse
import sys
from collections import Counter
from functools import partial

import cv2

from benchmarks.alterations import pixels
from benchmarks.sitting import Sitting
from vision.simulator import feints, mischief
from vision.simulator.stage import Thing


def waiting_palm(sitting):
    waited_s, sway = sitting.rng.choice([2.5, 4, 10]), sitting.rng.choice([0, 0.05, 0.15])
    yield from sitting.clear()
    yield from feints.drop_into_a_palm(sitting.thrower, sitting.faces(), waited_s, sway)
    yield from sitting.thrower.withdraw()


def faint_palm(sitting):
    """The same, over a cloth of much the hand's colour."""
    yield from sitting.clear()
    mischief.line_with_the_colour_of_skin(sitting.stage, sitting.rng.uniform(0.7, 1.4))
    sitting.restart()
    yield from sitting.thrower.wait(5)
    yield from waiting_palm(sitting)


def fingertips(sitting):
    held_s = sitting.rng.choice([0.5, 1, 1.5])
    yield from sitting.clear()
    yield from feints.hold_by_the_fingertips(sitting.thrower, sitting.faces(), held_s)
    yield from sitting.thrower.withdraw()


def upright_cup(sitting):
    stood_s = sitting.rng.choice([1, 6, 40])
    yield from sitting.clear()
    yield from feints.drop_into_a_cup(sitting.thrower, sitting.faces(), stood_s)


def narrow_cup(sitting):
    stood_s, cup = sitting.rng.choice([1, 6]), feints.narrow_cup(sitting.thrower)
    yield from sitting.clear()
    yield from feints.drop_into_a_cup(sitting.thrower, sitting.faces(), stood_s, cup)


def cup_at_start(sitting):
    """It has stood upright in the tray since the first picture."""
    stage, thrower = sitting.stage, sitting.thrower
    yield from sitting.clear()
    cup = feints.narrow_cup(thrower) if sitting.rng.random() < 0.5 else stage.prop("cup")
    stage.clutter = [Thing(cup, thrower.free_places(1, room=3)[0])]
    sitting.restart()
    yield from thrower.wait(sitting.rng.choice([1, 6]))
    yield from feints.put_in_the_cup(thrower, sitting.faces())


def parked_cup(sitting):
    """Over dice that lay close together when bets closed."""
    yield from sitting.clear()
    sitting.thrower.huddle(sitting.faces(), sitting.thrower.free_places(1, room=3)[0])
    sitting.tracker.spend()
    yield from sitting.thrower.wait(2)
    yield from feints.park_the_cup(sitting.thrower, sitting.rng.choice([5, 22]))


def one_cupped(sitting):
    parked_s = sitting.rng.choice([2, 22])
    yield from feints.leave_one_under_the_cup(sitting.thrower, sitting.faces()[1:], parked_s)


def cupped_at_start(sitting):
    yield from sitting.clear()
    yield from sitting.thrower.under_cup(sitting.faces())
    sitting.restart()
    yield from sitting.thrower.wait(sitting.rng.choice([2, 6, 20]))
    yield from sitting.thrower.withdraw()


def fingered_over(sitting):
    yield from feints.finger_over(sitting.thrower)


def struck(sitting):
    yield from feints.strike_an_old_die(sitting.thrower, sitting.faces()[1:])


def raked_over(sitting):
    yield from feints.rake_over(sitting.thrower)


def lid(sitting):
    """Over dice that lay at start-up."""
    sitting.restart()
    yield from sitting.thrower.wait(2)
    yield from feints.cover_the_tray(sitting.thrower, 22)


def focusing(sitting):
    """Old dice lie at start-up, while the lens finds its focus."""
    sitting.restart()
    blur = sitting.thrower.size * sitting.rng.uniform(0.1, 0.35)
    for done in sitting.thrower.steps(sitting.rng.choice([0.5, 2, 6])):
        sitting.film = pixels(
            partial(cv2.GaussianBlur, ksize=(0, 0), sigmaX=0.1 + blur * (1 - done**4))
        )
        yield


def dazzled(sitting):
    """Or while the camera finds its exposure."""
    sitting.restart()
    gain = sitting.rng.choice([3, 6, 12, 30])
    for done in sitting.thrower.steps(sitting.rng.uniform(0.3, 1.5)):
        sitting.stage.brightness = gain ** (1 - done)
        yield


PLAYS = (
    waiting_palm,
    faint_palm,
    fingertips,
    upright_cup,
    narrow_cup,
    cup_at_start,
    parked_cup,
    one_cupped,
    cupped_at_start,
    fingered_over,
    struck,
    raked_over,
    lid,
    focusing,
    dazzled,
)
FEINTS = {play.__name__: play for play in PLAYS}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 50), metavar=("FIRST", "LAST"))
    parser.add_argument("--only", choices=FEINTS)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    met = True
    for name in [args.only] if args.only else FEINTS:
        paid_at, referred, following = [], 0, Counter()
        for seed in range(args.tables[0], args.tables[1] + 1):
            sitting = Sitting(seed)
            sitting.throw()
            calls = sitting.calls(FEINTS[name](sitting), sitting.thrower.wait(2.5))
            paid_at += [seed] * any(call.status == "sure" for call in calls)
            referred += any(call.reason_code for call in calls)
            following[sitting.throw()] += 1
        print(
            f"{name}: paid on at {len(paid_at)} tables {paid_at}, referred at {referred}; "
            f"the next throw: {dict(following)}",
            flush=True,
        )
        met &= not paid_at
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
