"""Renders throws of two or three dice with one at fault, and counts how many are referred.

    python -m benchmarks.mishaps

The aim is for a reader that is not told the number of dice. The share when it is told is given too.
"""

import argparse
import math
import sys
from collections import Counter

import numpy as np

from vision.evaluation import VERDICTS, Label, verdict
from vision.reader import Reader
from vision.render.geometry import Camera
from vision.render.scenes import Mishap, Scene, render_throw

LEAST_UNSURE = 0.95
MISHAPS: tuple[Mishap | None, ...] = ("cut_off", "stacked", "cocked", None)


def throw(seed: int, number: int, mishap: Mishap | None) -> Scene:
    """A camera within 15 degrees of overhead, on any of the renderer's tables."""
    rng = np.random.default_rng([seed, MISHAPS.index(mishap), number])
    size = rng.uniform(30, 60)
    distance = 480 / size * rng.uniform(1, 3)
    camera = Camera(480, 360, size, distance, rng.uniform(0, 0.26), rng.uniform(0, math.tau))
    return render_throw(rng, camera, int(rng.integers(2, 4)), mishap)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=200, help="of each kind")
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()

    reader, met = Reader(), True
    for mishap in MISHAPS:
        reasons: Counter[str] = Counter()
        unsure_if_told = 0
        for number in range(args.throws):
            scene = throw(args.seed, number, mishap)
            reading = reader.read(scene.image)
            reasons[reading.reason_code or verdict(Label("", "", scene.faces), reading)] += 1
            unsure_if_told += reading.expecting(len(scene.dice)).status == "unsure"
        unsure = 1 - sum(reasons[sure] for sure in VERDICTS) / args.throws
        counts = ", ".join(f"{reason} {count}" for reason, count in reasons.most_common())
        told = f"{unsure_if_told / args.throws:.1%} if told the number"
        print(f"{mishap or 'fair':8} {unsure:6.1%} unsure, {told}: {counts}", flush=True)
        met &= mishap is None or unsure >= LEAST_UNSURE
    print("Met." if met else "Missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
