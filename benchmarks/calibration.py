"""Calibrates simulated tables, and then knocks each one's camera. These are renders.

    python -m benchmarks.calibration [--tables FIRST LAST] [--wide]

The tables are those of benchmarks.throws. The exit status is 1 if most fail, an outline leaves out
a place where a die can lie, a knock goes unnoticed, or a sag is taken for one.
"""

import argparse
import sys
from collections import Counter
from itertools import product

import cv2
import numpy as np

from vision.calibration.guide import Guide
from vision.calibration.knock import KnockWatch
from vision.reader import Reader
from vision.render.paint import spin
from vision.simulator.evening import Evening
from vision.simulator.thrower import Thrower
from vision.sources.base import Frame
from vision.sources.supervisor import Supervisor

FPS = 15
NOTICED_WITHIN_S = 15
# How far each moves the picture's corners, in edges.
KNOCKS = {"shifted": 0.5, "turned": 1.0, "lowered": 1.0, "sagged": 0.15}


def trial_throws(thrower, dice, guide):
    while guide.status().instruction == "keep_still":
        yield
    while True:
        yield from thrower.throw(thrower.rng.integers(1, 7, dice).tolist())
        yield from thrower.wait(1.2)
        yield from thrower.pick_up()
        yield from thrower.wait(0.5)


def calibrate(seed, reader, wide):
    """What the croupier is told in the end at that table, and the calibration if it passed."""
    evening, kept = Evening(seed, wide=wide), []
    guide = Guide(Supervisor(None, 0, None, None, None), kept.append, calibrated=False)
    guide.start()
    guide.advance()
    thrower = Thrower(evening.stage, np.random.default_rng(seed), FPS)
    for index, _ in enumerate(trial_throws(thrower, evening.dice, guide)):
        guide.feed(Frame(evening.stage.draw(), index / FPS, index), reader, evening.dice)
        if not guide.running or guide.status().needs_tap:
            break
    return guide.status(), kept[0] if kept else None


def loses_floor(calibration, stage):
    tray = np.array(calibration.tray, np.float32)
    places = product(*np.linspace(*stage.within_walls(0.5), 20).T)
    return bool(tray.size) and any(cv2.pointPolygonTest(tray, at, False) < 0 for at in places)


def notices(calibration, stage, knock, rng):
    reach = KNOCKS[knock] * stage.look.die_size
    share = reach / np.hypot(*stage.middle)
    degrees = np.degrees(share) * rng.choice([-1, 1]) if knock == "turned" else 0
    warp = cv2.getRotationMatrix2D(stage.middle, degrees, 1 + share * (knock == "lowered"))
    if knock in ("shifted", "sagged"):
        warp[:, 2] += reach * spin(rng.uniform(0, 2 * np.pi))[:, 0]
    watch = KnockWatch(calibration)
    for second in range(NOTICED_WITHIN_S):
        image = cv2.warpAffine(
            stage.draw(), warp, calibration.frame_size, borderMode=cv2.BORDER_REPLICATE
        )
        watch.see(Frame(image, second, second))
        if watch.moved:
            return True
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 150), metavar=("FIRST", "LAST"))
    parser.add_argument("--wide", action="store_true", help="show the table around the tray")
    args = parser.parse_args()
    first, last = args.tables
    cv2.setNumThreads(1)
    reader, ends, faults, errors = Reader(), Counter(), Counter(), []
    for seed in range(first, last + 1):
        status, calibration = calibrate(seed, reader, args.wide)
        end, found = " ".join((status.instruction, *status.advice)), []
        if calibration:
            stage, rng = Evening(seed, wide=args.wide).stage, np.random.default_rng(seed)
            errors.append(abs(calibration.die_size / stage.look.die_size - 1))
            found = [
                f"{knock} misjudged"
                for knock in KNOCKS
                if notices(calibration, stage, knock, rng) == (knock == "sagged")
            ]
            found += ["floor left out"] * loses_floor(calibration, stage)
        ends[end] += 1
        faults.update(found)
        print(f"table {seed}: {', '.join((end, *found))}", file=sys.stderr, flush=True)
    print(f"{ends.total()} rendered tables: {dict(ends.most_common())}")
    print(f"of those that passed, a die's size is at most {max(errors, default=0):.0%} out")
    print(f"faults: {dict(faults) or 'none'}")
    return 1 if faults or 2 * len(errors) < ends.total() else 0


if __name__ == "__main__":
    sys.exit(main())
