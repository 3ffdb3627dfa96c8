"""Fair throws, among others in which one die comes to rest on a lean. These are renders.

    python -m benchmarks.leans [--tables FIRST LAST]

The die leans on nothing that shows, so only its angle gives it away. A table has one, two or three
dice. The exit status is 1 if over 5% of the leaning throws are surely called.
"""

import argparse
import math
import sys
from collections import Counter

import cv2
import numpy as np

from vision.reader import Reader
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Thrower, together
from vision.sources.base import Frame
from vision.tracking.tracker import Tracker

FPS = 20
LEANING = (False, False, True, False, True, True)  # each throw at a table
DEGREES = (25, 44)
MOST_SURE = 0.05


def throw(thrower, count, leaning):
    rng, stage = thrower.rng, thrower.stage
    yield from thrower.pick_up()
    yield from thrower.wait(0.5)
    leans = [math.radians(rng.uniform(*DEGREES)) * leaning] + [0] * (count - 1)
    places = zip(thrower.free_places(count), leans, strict=True)
    dice = [stage.die(at, int(rng.integers(1, 7)), lean) for at, lean in places]
    yield from together(*(thrower.roll(die, die.at * (0, 1) - 40) for die in dice))
    yield from thrower.wait(1.2)


def play(seed):
    """Whether each throw leaned, and what was made of it."""
    rng = np.random.default_rng(seed)
    stage, count = Stage(rng, Look.random(rng)), int(rng.integers(1, 4))
    thrower, tracker, index = Thrower(stage, rng, FPS), Tracker(Reader(), count), 0
    for leaning in LEANING:
        sightings = []
        for _ in throw(thrower, count, leaning):
            sightings += tracker.feed(Frame(stage.draw(), index / FPS, index))
            index += 1
        calls = [each.status for each in sightings if each.kind == "throw"]
        yield leaning, min(calls, default="not called")  # a sure call comes before an unsure one


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 100), metavar=("FIRST", "LAST"))
    first, last = parser.parse_args().tables
    cv2.setNumThreads(1)
    played = [each for seed in range(first, last + 1) for each in play(seed)]
    fair, leaning = (Counter(call for leans, call in played if leans == kind) for kind in (0, 1))
    print(f"fair: {dict(fair)}\nleaning: {dict(leaning)}")
    return 1 if leaning["sure"] > MOST_SURE * leaning.total() else 0


if __name__ == "__main__":
    sys.exit(main())
