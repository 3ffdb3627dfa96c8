"""Throws staged from real photos: each photo's own dice roll to where they lie in it.

    python -m benchmarks.staged FOLDER [--altered NAME] [--seed N] [--only TEXT]

FOLDER is as `dicetable evaluate` takes it. The dice, table and light are real, and the motion and
the hand are drawn. A photo is staged if the reader finds as many dice as it has, sure or not.
The exit status is 1 if a throw is wrong, missed or doubled.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks.alterations import ALTERATIONS
from benchmarks.photos import own_reader, scaled
from vision.evaluation import Label, find_file, parse_label, read_label_lines
from vision.pictures import load_picture
from vision.reader.nets import MODELS
from vision.simulator import mischief
from vision.simulator.evening import Thrown
from vision.simulator.marking import FAULTS, mark
from vision.simulator.sprites import Sprite, to_bytes
from vision.simulator.stage import Look, Stage, Thing
from vision.simulator.thrower import Thrower, together
from vision.sources.base import Frame
from vision.tracking.tracker import Tracker

LONGEST_SIDE = 960
REACH = 1.05  # in edges from a top face's middle: its die's sides, and the nearest shadow
FPS = 30


class PhotoStage(Stage):
    """The photo with its dice painted out. `cut_outs` put them back."""

    def __init__(self, rng, photo, dice):
        self._photo = photo
        y, x = np.indices(photo.shape[:2])
        away = np.array([np.hypot(x - die.x, y - die.y) / die.size for die in dice])
        self._hole = away.min(axis=0) < REACH
        size = median(die.size for die in dice)
        super().__init__(rng, Look(*photo.shape[1::-1], size, blur=0.3))
        self.cut_outs = [
            self._cut_out(die, self._hole & (away.argmin(axis=0) == index))
            for index, die in enumerate(dice)
        ]

    def tumbling(self):
        die = self.cut_outs[self._rng.integers(len(self.cut_outs))]
        nothing = self._sprite(np.zeros_like(self._hole), die.at)
        return Thing(die.body.turned(self._rng.uniform(0, 360)), die.at, nothing)

    def _draw_tray(self):
        shrink = max(self.look.die_size / 16, 1)
        small, hole = (
            scaled(each, 1 / shrink) for each in (self._photo, self._hole * np.uint8(255))
        )
        guess = cv2.resize(cv2.inpaint(small, hole, 3, cv2.INPAINT_TELEA), self._hole.shape[::-1])
        return np.where(self._hole[..., None], guess, self._photo).astype(np.float32) / 255

    def _cut_out(self, die, around):
        at = np.rint([die.x, die.y])
        top = np.zeros(around.shape, np.uint8)
        cv2.fillConvexPoly(top, np.rint(die.corners).astype(np.int32), 1)
        return Thing(self._sprite(top > 0, at), at, self._sprite(around, at), die.face)

    def _sprite(self, where, at):
        reach = round(2 * self.look.die_size)
        through, colour = (
            cv2.warpAffine(layer, np.c_[np.eye(2), reach - at], (2 * reach + 1,) * 2)
            for layer in (np.dstack([where] * 3).astype(np.float32), self._photo * where[..., None])
        )
        return Sprite(to_bytes(1 - through), colour, np.array([reach, reach]))


def play(thrower, thrown, clock):
    """From an empty table to an empty table, with a sleeve over the dice while they lie."""
    stage, rng = thrower.stage, thrower.rng
    yield from thrower.wait(rng.uniform(0.1, 1))
    start = stage.middle + stage.arm * (0.55 * stage.look.width + thrower.size)
    rolls = [thrower.roll(die, start + rng.normal(0, thrower.size, 2)) for die in stage.cut_outs]
    if thrown.way == "one_at_a_time":
        yield from rolls.pop()
        yield from thrower.wait(rng.uniform(0.1, 0.9) if rolls else 0)
    yield from together(*rolls)
    thrown.rest_s = clock()
    yield from thrower.wait(rng.uniform(0.5, 1))
    yield from mischief.pass_a_sleeve(thrower)
    yield from thrower.wait(0.5)
    yield from thrower.pick_up()
    yield from thrower.wait(0.5)


def film(photo, dice, faces, rng):
    stage = PhotoStage(rng, photo, dice)
    way = "one_at_a_time" if len(dice) > 1 and rng.random() < 0.3 else "rolled"
    thrown, times = Thrown(way, faces, 0), [0.0]

    def frames():
        for index, _ in enumerate(play(Thrower(stage, rng, FPS), thrown, lambda: times[-1])):
            yield Frame(stage.draw(), times[-1], index)
            times.append((index + 1) / FPS)

    return thrown, frames()


def score(args, number, label: Label):
    photo, reader = load_picture(find_file(args.folder, label.file)), own_reader(MODELS)
    photo = scaled(photo, min(LONGEST_SIDE / max(photo.shape), 1))
    reading = reader.read(photo)
    if not reading.dice or len(reading.dice) != len(label.faces):
        return None
    rng = np.random.default_rng((args.seed, number))
    thrown, frames = film(photo, reading.dice, label.faces, rng)
    if args.altered:
        frames = filter(None, map(ALTERATIONS[args.altered], frames))
    tracker = Tracker(reader, len(reading.dice))
    sightings = [each for frame in frames for each in tracker.feed(frame)] + tracker.finish()
    [(given, calls)] = mark([thrown], [each for each in sightings if each.kind == "throw"])
    return given, [
        (round(1000 * (c.frame.time_s - thrown.rest_s)), c.faces, c.reason_code) for c in calls
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--altered", choices=ALTERATIONS, help="film it so")
    parser.add_argument("--seed", type=int, default=0, help="of the motion")
    parser.add_argument("--only", default="", metavar="TEXT", help="photos with this in their name")
    args = parser.parse_args()
    labels = [parse_label(line) for _, line in read_label_lines(args.folder)]
    chosen = {number: label for number, label in enumerate(labels) if args.only in label.file}
    marks, delays_ms = Counter(), []
    with ProcessPoolExecutor() as pool:
        scores = pool.map(partial(score, args), chosen, chosen.values())
        for label, scored in zip(chosen.values(), scores, strict=True):
            if not scored:
                continue
            given, calls = scored
            marks[given] += 1
            if given == "right":
                delays_ms.append(calls[0][0])
            if given != "right" or delays_ms[-1] > 400:
                print(f"{label.file}: {given}: {label.faces} {calls}", flush=True)
    counts = ", ".join(f"{marks[name]} {name}" for name in ("right", "referred", *FAULTS))
    print(f"{marks.total()} of {len(chosen)} photos staged: {counts}")
    print(f"median delay {median(delays_ms or [0]):.0f} ms")
    return 1 if any(marks[fault] for fault in FAULTS) else 0


if __name__ == "__main__":
    sys.exit(main())
