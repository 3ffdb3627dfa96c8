"""Real photos, each also mirrored, turned, scaled, recoloured and spoilt.

    python -m benchmarks.photos FOLDER [--models DIR]

FOLDER is as `dicetable evaluate` takes it. A few hundred photos cannot tell two readers apart, and
thresholds come to suit the very pixels that they were set on. The copies show both. The exit status
is 1 if any is read wrongly.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.alterations import recompress
from vision.evaluation import VERDICTS, Label, find_file, parse_label, read_label_lines, verdict
from vision.pictures import load_picture
from vision.reader import Reader
from vision.reader.nets import MODELS


def scaled(image, by):
    manner = cv2.INTER_AREA if by < 1 else cv2.INTER_CUBIC
    return cv2.resize(image, None, fx=by, fy=by, interpolation=manner)


def darker(image):
    grain = np.random.default_rng(0).normal(0, 3, image.shape)
    return np.clip(0.35 * image + grain, 0, 255).astype(np.uint8)


ALTERATIONS = {
    "mirrored": lambda image: image[:, ::-1],
    "upside down": lambda image: image[::-1],
    "on its side": np.rot90,
    "smaller": partial(scaled, by=0.7),
    "larger": partial(scaled, by=1.25),
    "red for blue": lambda image: image[..., ::-1],
    "grey": lambda image: cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
    "darker": darker,
    "burnt out": lambda image: cv2.convertScaleAbs(image, alpha=1.6),
    "recompressed": partial(recompress, quality=25),
    "blurred": lambda image: cv2.GaussianBlur(image, (0, 0), max(image.shape) / 450),
}


@cache
def own_reader(models: Path) -> Reader:
    cv2.setNumThreads(1)
    return Reader(models)


def verdicts_on(folder: Path, models: Path, label: Label) -> list[str]:
    image = load_picture(find_file(folder, label.file))
    copies = (np.ascontiguousarray(alter(image)) for alter in ALTERATIONS.values())
    return [verdict(label, own_reader(models).read(copy)) for copy in copies]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--models", type=Path, default=MODELS, help="as training wrote them")
    args = parser.parse_args()
    labels = [parse_label(line) for _, line in read_label_lines(args.folder)]
    counts = {name: Counter() for name in ALTERATIONS}
    with ProcessPoolExecutor() as pool:
        scored = pool.map(partial(verdicts_on, args.folder, args.models), labels)
        for label, marks in zip(labels, scored, strict=True):
            for name, mark in zip(ALTERATIONS, marks, strict=True):
                counts[name][mark] += 1
                if mark in ("wrong", "miscounted"):
                    print(f"{label.file}, {name}: {mark}", flush=True)
    counts["all"] = sum(counts.values(), Counter())
    for name, count in counts.items():
        marks = ", ".join(f"{count[mark]} {mark}" for mark in VERDICTS)
        print(f"{name:13}{count['right'] / count.total():7.1%} right: {marks}")
    return 1 if counts["all"]["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
