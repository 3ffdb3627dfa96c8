"""Renders single dice under things that hide a pip or mimic one, and counts the misreadings.

python -m benchmarks.hindrances

Each hindrance is aimed at the top face, so these are rates at their worst and not at a table.
The exit status is 1 if over 1% of any kind are sure and wrong.
"""

import argparse
import math
import sys
from collections import Counter

import cv2
import numpy as np

from vision.evaluation import VERDICTS, Label, verdict
from vision.reader import Reader
from vision.render.dice import draw_dice
from vision.render.geometry import Camera, Pose
from vision.render.lens import Lens
from vision.render.paint import any_colour, hsv, soften, spin
from vision.render.styles import DieStyle, Light
from vision.render.surfaces import baize

SIDE = 120
MOST_WRONG = 0.01


def mask(where, blur):
    return soften(where.astype(np.float32), blur)[..., None]


# Each takes the picture, and each pixel's place in edges of the die along two turned axes.
def nothing(rng, canvas, u, v):
    return canvas


def shadow(rng, canvas, u, v):
    return canvas * (
        1 - mask(u > rng.normal(0, 1 / 6), rng.uniform(0.5, 2)) * rng.uniform(0.5, 0.85)
    )


def blinds(rng, canvas, u, v):
    slats = np.sin(u * rng.uniform(5, 14) + rng.uniform(0, math.tau)) > 0
    return canvas * (1 - mask(slats, 1) * rng.uniform(0.4, 0.75))


def pane(rng, canvas, u, v):
    lit = np.maximum(abs(u), abs(v)) < rng.uniform(0.45, 0.7)
    return canvas + (1 - canvas) * mask(lit, 0.5) * rng.uniform(0.15, 0.5)


def highlight(rng, canvas, u, v):
    spot = np.exp(-((u - rng.uniform(0, 0.4)) ** 2 + v**2) / rng.uniform(0.06, 0.3) ** 2)
    return canvas + spot[..., None] * rng.uniform(0.4, 1.5)


def stick(rng, canvas, u, v):
    hidden = abs(u - rng.normal(0, 0.2)) < rng.uniform(0.05, 0.15)
    return canvas + (any_colour(rng) - canvas) * mask(hidden, 0.6)


def finger(rng, canvas, u, v):
    radius, tip, aside = rng.uniform(0.4, 0.6), rng.uniform(-0.05, 0.3), rng.normal(0, 0.15)
    out = np.hypot(np.minimum(u - tip - radius, 0), v - aside) / radius
    skin = hsv(rng.uniform(0.02, 0.08), rng.uniform(0.2, 0.6), rng.uniform(0.3, 1))
    rounded = skin * (1 - 0.3 * np.minimum(out, 1) ** 2)[..., None]
    return canvas + (rounded - canvas) * mask(out < 1, rng.uniform(0.5, 1.5))


def stain(rng, canvas, u, v):
    (long, broad), (du, dv) = rng.uniform(0.04, 0.15, 2), rng.normal(0, 0.04, 2)
    blot = mask(np.hypot((u - du) / long, (v - dv) / broad) < 1, rng.uniform(0.5, 1.5))
    return canvas * (1 - blot * rng.uniform(0.3, 0.8))


def coloured_lamp(rng, canvas, u, v):
    return canvas * rng.permutation([0.1, 0.2, 1])


HINDRANCES = (nothing, coloured_lamp, pane, blinds, shadow, highlight, stick, finger, stain)


def picture(rng, face, size, hindrance):
    canvas = baize(rng, (SIDE, SIDE), any_colour(rng))
    die = Pose.resting(0, 0, face, rng.uniform(0, math.tau)), DieStyle.random(rng)
    draw_dice(canvas, Camera(SIDE, SIDE, size), Light.random(rng), [die])
    places = (np.indices((SIDE, SIDE)) - SIDE / 2) / size
    u, v = np.tensordot(spin(rng.uniform(0, math.tau)), places, 1)
    return Lens().develop(np.clip(hindrance(rng, canvas, u, v), 0, 1).astype(np.float32), rng)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=int, default=1000, help="of each kind")
    parser.add_argument("--seed", type=int, default=2000)
    args = parser.parse_args()

    cv2.setNumThreads(1)
    reader, met = Reader(), True
    for hindrance in HINDRANCES:
        verdicts = Counter()
        for number in range(args.dice):
            rng = np.random.default_rng([args.seed, number])
            face, size = int(rng.integers(1, 7)), rng.uniform(30, 50)
            reading = reader.read(picture(rng, face, size, hindrance), size)
            verdicts[verdict(Label("", "", [face]), reading)] += 1
        shares = ", ".join(f"{verdicts[name] / args.dice:.1%} {name}" for name in VERDICTS)
        print(f"{hindrance.__name__:14}{shares}", flush=True)
        met &= verdicts["wrong"] <= MOST_WRONG * args.dice
    print("Met." if met else "Missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
