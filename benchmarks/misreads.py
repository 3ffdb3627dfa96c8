"""How often a fair die is surely misread, which is too seldom for the other benchmarks to show.

    python -m benchmarks.misreads [--tables FIRST LAST] [--save FOLDER]

At each of the simulator's tables, six dice lie flat and apart, one of each face, and the reader is
told their size roughly. These are renders. There is no aim, so the exit status is 0.
"""

import argparse
import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.photos import own_reader
from vision.annotate import annotate
from vision.evaluation import upper_bound
from vision.reader.nets import MODELS
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Thrower

THROWS_A_TABLE = 2
SAME_DIE = 0.6  # in edges


def mark(die, things):
    faces = [
        each.face for each in things if math.dist(each.at, (die.x, die.y)) < SAME_DIE * die.size
    ]
    if die.doubt:
        return "unsure" if faces else "doubted and no die"
    if not faces:
        return "sure and no die"
    return "right" if die.face in faces else "wrong"


def score(folder, seed):
    rng = np.random.default_rng(seed)
    stage, marks = Stage(rng, Look.random(rng)), Counter()
    for throw in range(THROWS_A_TABLE):
        stage.dice = []
        places = Thrower(stage, rng, 1).free_places(6)
        stage.dice = [stage.die(place, face) for face, place in enumerate(places, 1)]
        picture, size = stage.draw(), stage.look.die_size * rng.uniform(0.87, 1.15)
        reading = own_reader(MODELS).read(picture, size)
        given = [mark(die, stage.dice) for die in reading.dice]
        marks.update(given)
        if folder and {"wrong", "sure and no die"} & set(given):
            cv2.imwrite(str(folder / f"{seed}-{throw}.png"), annotate(picture, reading))
    return marks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", nargs=2, type=int, default=(1, 5000), metavar=("FIRST", "LAST"))
    parser.add_argument("--save", type=Path, metavar="FOLDER", help="for pictures of the misreads")
    args = parser.parse_args()
    if args.save:
        args.save.mkdir(parents=True, exist_ok=True)
    seeds = range(args.tables[0], args.tables[1] + 1)
    with ProcessPoolExecutor() as pool:
        marks = sum(pool.map(partial(score, args.save), seeds, chunksize=20), Counter())
    dice = 6 * THROWS_A_TABLE * len(seeds)
    marks["not found"] = dice - sum(marks[name] for name in ("right", "unsure", "wrong"))
    print(f"{dice} rendered dice at {len(seeds)} tables: {dict(marks)}")
    print(
        f"At most one in {1 / upper_bound(marks['wrong'], dice):.0f} is wrong, at 95% confidence."
    )


if __name__ == "__main__":
    main()
