"""Simulated throws at varied tables, with mischief between them. These are renders.

    python -m benchmarks.throws [--tables FIRST LAST] [--slowed 10] [--calibrated] [--wide]
                                [--light NAME] [--dice N]

Each table's number is its seed, so a run can be split or one table played again. The exit status
is 1 if a throw is wrong, missed or doubled, or over 2% of the fair ones are referred.
"""

import argparse
import sys
import time
from collections import Counter
from statistics import median

import cv2
import numpy as np

from benchmarks.alterations import LIGHTS
from benchmarks.calibration import calibrate
from vision.reader import Reader
from vision.simulator.evening import Evening
from vision.simulator.marking import FAULTS, mark
from vision.simulator.mischief import stake_beside_the_tray
from vision.simulator.slowed import Slowed
from vision.tracking.tracker import Tracker

THROWS_A_TABLE = 20
MOST_REFERRED = 0.02
FRAMES_A_STAKE = 60


def with_stakes(frames, stage):
    rng = np.random.default_rng(0)
    for frame in frames:
        if frame.index % FRAMES_A_STAKE == 0:
            stake_beside_the_tray(stage, rng)
        yield frame


def play(evening, reader, slowed, calibration=None, light=None):
    """Returns all the sightings."""
    learnt = {"die_size": calibration.die_size, "tray": calibration.tray} if calibration else {}
    feed = Tracker(reader, evening.dice, **learnt).feed
    if slowed:
        feed = Slowed(feed, lambda: slowed * time.thread_time()).feed
    frames = evening.frames(THROWS_A_TABLE, (1.0, 1.0) if slowed else (0.5, 1.0))
    if learnt.get("tray") and evening.stage.look.patterned_table:
        frames = with_stakes(frames, evening.stage)
    if light:
        frames = map(LIGHTS[light], frames)
    return [each for frame in frames for each in feed(frame)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 150), metavar=("FIRST", "LAST"))
    parser.add_argument(
        "--slowed",
        type=float,
        metavar="TIMES",
        help="drop frames as a computer this much slower would; each throw then lies for 1 s",
    )
    parser.add_argument(
        "--calibrated",
        action="store_true",
        help="calibrate each table first, on other throws; one that fails plays uncalibrated",
    )
    parser.add_argument(
        "--wide",
        action="store_true",
        help="show the table around the tray; if calibrated, with counters and spare dice on it",
    )
    parser.add_argument("--light", choices=LIGHTS, help="play in a light that keeps changing")
    parser.add_argument("--dice", type=int, metavar="N", help="instead of two or three")
    args = parser.parse_args()
    first, last = args.tables
    cv2.setNumThreads(1)
    marks, doubts, delays_ms, queries = Counter(), Counter(), [], []
    for seed in range(first, last + 1):
        evening = Evening(seed, wide=args.wide, dice=args.dice)
        calibration = calibrate(seed, Reader(), args.wide)[1] if args.calibrated else None
        seen = play(evening, Reader(), args.slowed, calibration, args.light)
        calls = [each for each in seen if each.kind == "throw"]
        queries += [(seed, round(each.frame.time_s, 1)) for each in seen if each.kind == "queried"]
        for throw, (verdict, made) in zip(evening.thrown, mark(evening.thrown, calls), strict=True):
            marks[verdict] += 1
            if verdict == "right":
                delays_ms.append(1000 * (made[0].frame.time_s - throw.rest_s))
            elif verdict != "unfair_referred":
                doubts.update(call.reason_code for call in made if verdict == "referred")
                told = [(round(c.frame.time_s, 1), c.faces, c.reason_code) for c in made]
                print(
                    f"table {seed}, {throw.start_s:.1f} to {throw.rest_s:.1f} s: {verdict}: "
                    f"{throw.way} {throw.faces} {throw.then} {told}",
                    flush=True,
                )
        print(f"after table {seed}: {dict(marks)}", file=sys.stderr, flush=True)
    fair = marks.total() - marks["unfair_referred"]
    print(f"{marks.total()} rendered throws at {last - first + 1} tables")
    print(", ".join(f"{marks[fault]} {fault}" for fault in FAULTS))
    print(f"{marks['referred'] / fair:.2%} of the {fair} fair ones referred: {dict(doubts)}")
    print(f"{sum(delay < 0 for delay in delays_ms)} called rightly while a die still spun flat")
    print(f"{len(queries)} sure calls queried afterwards, at these tables and seconds: {queries}")
    print(f"median delay {median(delays_ms or [0]):.0f} ms; {time.process_time():.0f} s of CPU")
    faults = sum(marks[fault] for fault in FAULTS)
    return 1 if faults or marks["referred"] > MOST_REFERRED * fair else 0


if __name__ == "__main__":
    sys.exit(main())
