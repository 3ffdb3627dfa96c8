"""Fair throws just after the table's whole look has changed. These are renders.

    python -m benchmarks.changes [--tables FIRST LAST] [--only NAME]

The old dice are picked up 0.3 to 2 s after the change, and three throws follow, of which each lies
for 1.2 s. The exit status is 1 if one is wrong, missed or doubled.
"""

import argparse
import math
import sys
from collections import Counter
from functools import partial

import cv2
import numpy as np

from benchmarks.alterations import pixels
from benchmarks.sitting import Sitting
from vision.simulator import feints
from vision.simulator.marking import FAULTS
from vision.simulator.stage import Thing

THROWS_A_TABLE = 3
TINTS = ((0.6, 0.9, 1.2), (1.2, 1, 0.8), (1, 1, 1))


def lamps_out(sitting):
    """For 8 s."""
    sitting.stage.brightness = sitting.rng.choice([0.06, 0.1, 0.15, 0.25])
    yield from sitting.thrower.wait(8)
    sitting.stage.brightness = 1


def dusk(sitting):
    """The daylight fades, and then a lamp is lit."""
    darkest = sitting.rng.choice([0.08, 0.15, 0.25])
    for done in sitting.thrower.steps(20):
        sitting.stage.brightness = darkest**done
        yield
    sitting.stage.brightness = 1


def sunbeam(sitting):
    """Its hard edge crosses the tray."""
    rng, look = sitting.rng, sitting.stage.look
    y, x = np.indices((look.height, look.width)) - sitting.stage.middle[::-1, None, None]
    heading = rng.uniform(0, math.tau)
    beyond = x * math.cos(heading) + y * math.sin(heading) + rng.uniform(-80, 80)
    lit = (1 + np.tanh(beyond / rng.uniform(4, 16)))[..., None] / 2
    gains = rng.uniform(0.5, 0.8) + rng.uniform(0.3, 0.7) * lit * rng.choice(TINTS)
    gains = gains.astype(np.float32)
    sitting.film = pixels(lambda image: cv2.convertScaleAbs(image * gains))
    yield


def pushed(sitting):
    """The tray, or the camera."""
    by, degrees = (
        sitting.rng.uniform(-0.7, 0.7, 2) * sitting.thrower.size,
        sitting.rng.uniform(-4, 4),
    )
    for done in sitting.thrower.steps(0.3):
        warp = cv2.getRotationMatrix2D(sitting.stage.middle.tolist(), degrees * done, 1)
        warp[:, 2] += by * done
        sitting.film = pixels(
            partial(cv2.warpAffine, M=warp, dsize=None, borderMode=cv2.BORDER_REPLICATE)
        )
        yield


def card(sitting):
    """One is left lying in the tray."""
    thrower = sitting.thrower
    yield from sitting.clear()
    at = thrower.free_places(1, room=3)[0]
    yield from thrower.reach(at)
    sitting.stage.beside = [Thing(feints.sheet(thrower, 5 * thrower.size, 3.5 * thrower.size), at)]
    yield from thrower.withdraw()


def cup_taken(sitting):
    """It has stood in the tray since start-up."""
    stage, thrower = sitting.stage, sitting.thrower
    yield from sitting.clear()
    stage.clutter = [Thing(stage.prop("cup"), thrower.free_places(1, room=3)[0])]
    sitting.restart()
    yield from thrower.wait(6)
    yield from thrower.reach(stage.clutter[0].at)
    stage.clutter = []
    yield from thrower.withdraw()


def flashes(sitting):
    """From now on, a photographer's flash burns out one frame in ten."""

    def flash(image):
        lit = sitting.rng.random() < 0.1
        return cv2.convertScaleAbs(image, alpha=sitting.rng.uniform(2, 8)) if lit else image

    sitting.film = pixels(flash)
    yield


PLAYS = (lamps_out, dusk, sunbeam, pushed, card, cup_taken, flashes)
CHANGES = {play.__name__: play for play in PLAYS}


def play(seed, change):
    sitting = Sitting(seed)
    sitting.throw()
    calls = sitting.calls(change(sitting), sitting.thrower.wait(sitting.rng.uniform(0.3, 2)))
    yield from ("wrong" if call.status == "sure" else "doubled" for call in calls)
    for _ in range(THROWS_A_TABLE):
        yield sitting.throw()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 50), metavar=("FIRST", "LAST"))
    parser.add_argument("--only", choices=CHANGES)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    seeds, met = range(args.tables[0], args.tables[1] + 1), True
    for name in [args.only] if args.only else CHANGES:
        played = [(seed, mark) for seed in seeds for mark in play(seed, CHANGES[name])]
        amiss = [seed for seed, mark in played if mark in FAULTS]
        print(f"{name}: {dict(Counter(mark for _, mark in played))}; faults at {amiss}", flush=True)
        met &= not amiss
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
