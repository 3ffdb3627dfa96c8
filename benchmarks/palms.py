"""Dice held out on a palm over a cloth of much its colour, and then thrown. These are renders.

    python -m benchmarks.palms [--tables FIRST LAST] [--light NAME] [--one-thrown] [--any-cloth]
                               [--wood] [--dim]

The exit status is 1 if any dice are surely called while they lie on the palm.
"""

import argparse
import sys

import cv2
import numpy as np

from benchmarks.alterations import LIGHTS
from vision.reader import Reader
from vision.simulator import mischief
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Thrower
from vision.sources.base import Frame
from vision.tracking.tracker import Tracker

FPS = 20
HELD_S = (0.6, 1.6, 3.0)
TONES = (0.7, 1.4)  # of the cloth, against the palm
DIM = 0.4  # of the light


def show_and_throw(thrower, held_s, one_thrown):
    rng, faces, at = thrower.rng, [1, 2], None
    yield from thrower.wait(rng.uniform(0.5, 8))
    if one_thrown:
        yield from thrower.throw([faces.pop()])
        at = thrower.free_places(1, room=2.5)[0]
    shown = rng.integers(1, 7, len(faces)).tolist()
    yield from mischief.show_in_the_palm(thrower, shown, held_s, at)
    yield from thrower.throw(faces)
    yield from thrower.withdraw(0.2)
    yield from thrower.wait(1)


def play(seed, held_s, args):
    """The calls while the dice lay on the palm, and those of the throw."""
    rng = np.random.default_rng(seed)
    stage = Stage(rng, Look.random(rng))
    thrower, tracker = Thrower(stage, rng, FPS), Tracker(Reader(), 2)
    if not args.any_cloth:
        grain = mischief.grain_of_wood(thrower) if args.wood else 1
        mischief.line_with_the_colour_of_skin(stage, rng.uniform(*TONES), grain)
    held, thrown = [], []
    for index, _ in enumerate(show_and_throw(thrower, held_s, args.one_thrown)):
        frame = Frame(
            cv2.convertScaleAbs(stage.draw(), alpha=DIM if args.dim else 1), index / FPS, index
        )
        sightings = tracker.feed(LIGHTS[args.light](frame) if args.light else frame)
        (held if stage.in_palm else thrown).extend(s for s in sightings if s.kind == "throw")
    return held, thrown


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 100), metavar=("FIRST", "LAST"))
    parser.add_argument("--light", choices=LIGHTS, help="play in a light that keeps changing")
    parser.add_argument("--one-thrown", action="store_true", help="throw one die, show the other")
    parser.add_argument("--any-cloth", action="store_true", help="leave each table its own cloth")
    parser.add_argument("--wood", action="store_true", help="give the lining the grain of wood")
    parser.add_argument("--dim", action="store_true", help="turn the light low")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    met = True
    for held_s in HELD_S:
        referred, missed, paid_at = 0, 0, []
        for seed in range(args.tables[0], args.tables[1] + 1):
            held, thrown = play(seed, held_s, args)
            referred += any(call.reason_code for call in held)
            missed += not thrown
            paid_at += [seed] * any(call.status == "sure" for call in held)
        print(
            f"held for {held_s} s: {len(paid_at)} surely called on the palm {paid_at}, "
            f"{referred} referred there; {missed} of the throws missed",
            flush=True,
        )
        met &= not paid_at
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
