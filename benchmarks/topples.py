"""A die changes its face just after the throw, by itself or under a hand. These are renders.

    python -m benchmarks.topples [--tables FIRST LAST] [--light NAME]

A throw that was surely called before a die toppled should be queried, with the new faces. One whose
die a hand turned over should not. The exit status is 1 if either fails in over a tenth of them.
"""

import argparse
import sys
from collections import Counter

import cv2

from benchmarks.alterations import LIGHTS
from benchmarks.sitting import Sitting
from vision.simulator import mischief

THROWS_A_TABLE = 3
PAUSES_S, FALLS_S = (0.15, 0.8), (0.1, 0.35)
LEAST_MET = 0.9


def throw_and_turn(thrower, dice, by_hand):
    rng = thrower.rng
    yield from thrower.pick_up()
    yield from thrower.wait(0.5)
    yield from thrower.throw(rng.integers(1, 7, dice).tolist())
    yield from thrower.wait(rng.uniform(*PAUSES_S))
    if by_hand:
        yield from mischief.tip_over(thrower)
    else:
        yield from mischief.topple(thrower, rng.uniform(*FALLS_S))
    yield from thrower.wait(1.2)


def outcome(sightings, faces):
    """`faces` are those that show in the end."""
    paid = [each for each in sightings if each.kind == "throw" and each.status == "sure"]
    queries = [each for each in sightings if each.kind == "queried"]
    if queries:
        return "queried" if queries[0].faces == faces else "queried with wrong faces"
    return "not queried" if any(call.faces != faces for call in paid) else "no early call"


def play(seed, by_hand, light):
    sitting = Sitting(seed)
    if light:
        sitting.film = LIGHTS[light]
    for _ in range(THROWS_A_TABLE):
        sightings = sitting.play(throw_and_turn(sitting.thrower, sitting.dice, by_hand))
        yield outcome(sightings, sorted(die.face for die in sitting.stage.dice))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 100), metavar=("FIRST", "LAST"))
    parser.add_argument("--light", choices=LIGHTS, help="play in a light that keeps changing")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    seeds, met = range(args.tables[0], args.tables[1] + 1), True
    for by_hand, wanted in ((False, "queried"), (True, "not queried")):
        played = [(seed, each) for seed in seeds for each in play(seed, by_hand, args.light)]
        counts = Counter(each for _, each in played)
        amiss = [seed for seed, each in played if each not in (wanted, "no early call")]
        print(
            f"{'by hand' if by_hand else 'toppled'}: {dict(counts)}; amiss at {amiss}", flush=True
        )
        met &= counts[wanted] >= LEAST_MET * (counts[wanted] + len(amiss))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
