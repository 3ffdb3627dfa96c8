"""The first throws after the tracker is started in the midst of play. These are renders.

    python -m benchmarks.starts [--tables FIRST LAST]

A hand, a cup or rolling dice may then be in its first picture, as when a camera comes back. The
exit status is 1 if a throw is wrong, missed or doubled.
"""

import argparse
import sys
from collections import Counter

import cv2
import numpy as np

from vision.reader import Reader
from vision.simulator.evening import Evening
from vision.simulator.marking import FAULTS, mark
from vision.tracking.tracker import Tracker

THROWS_A_TABLE = 5
LATEST_START_S = 5.0


def play(seed):
    """Each later throw and its mark. The one that is broken into counts only if it is wrong."""
    evening, start_s = Evening(seed), np.random.default_rng(seed).uniform(0, LATEST_START_S)
    tracker = Tracker(Reader(), evening.dice)
    frames = (frame for frame in evening.frames(THROWS_A_TABLE) if frame.time_s >= start_s)
    calls = [each for frame in frames for each in tracker.feed(frame) if each.kind == "throw"]
    for throw, (verdict, _) in zip(evening.thrown, mark(evening.thrown, calls), strict=True):
        if throw.start_s >= start_s or verdict == "wrong":
            yield throw, verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 150), metavar=("FIRST", "LAST"))
    first, last = parser.parse_args().tables
    cv2.setNumThreads(1)
    marks = Counter()
    for seed in range(first, last + 1):
        for throw, verdict in play(seed):
            marks[verdict] += 1
            if verdict in FAULTS:
                print(f"table {seed}, {throw.rest_s:.1f} s: {verdict}: {throw.way}", flush=True)
    faults = ", ".join(f"{marks[fault]} {fault}" for fault in FAULTS)
    print(f"{marks.total()} throws: {faults}; {marks['referred']} fair ones referred")
    return 1 if any(marks[fault] for fault in FAULTS) else 0


if __name__ == "__main__":
    sys.exit(main())
