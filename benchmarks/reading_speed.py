"""Times the reader on one core, against a plain blob detector on the same photos.

python -m benchmarks.reading_speed --die-size 85 PHOTO...
"""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from vision.pictures import PictureError, load_picture
from vision.reader import Reader
from vision.reading import Image

MOST_SHARE = 0.2
MOST_MS = 150
PASSES = 5


def blob_baseline() -> Callable[[Image], object]:
    parameters = cv2.SimpleBlobDetector.Params()
    parameters.filterByInertia = True
    parameters.minInertiaRatio = 0.6
    detector = cv2.SimpleBlobDetector.create(parameters)
    return lambda image: detector.detect(cv2.cvtColor(cv2.medianBlur(image, 7), cv2.COLOR_BGR2GRAY))


def milliseconds(read: Callable[[Image], object], images: list[Image]) -> list[float]:
    times = []
    for image in images:
        start = time.perf_counter()
        read(image)
        times.append(1000 * (time.perf_counter() - start))
    return times


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="+", type=Path)
    parser.add_argument("--die-size", type=float, help="also time a read that is told the size")
    args = parser.parse_args()
    try:
        images = [load_picture(path) for path in args.photos]
    except PictureError as error:
        parser.error(str(error))

    cv2.setNumThreads(1)
    reader = Reader()
    ways: dict[str, Callable[[Image], object]] = {"size unknown": reader.read}
    if args.die_size:
        ways["size known"] = lambda image: reader.read(image, args.die_size)
        ways["baseline"] = blob_baseline()
    # The ways take turns, so that a busy spell on the machine falls on all alike.
    passes = [[milliseconds(read, images) for read in ways.values()] for _ in range(PASSES)]
    times = dict(zip(ways, np.median(passes, axis=0), strict=True))

    print(f"{len(images)} photos, OpenCV {cv2.__version__}, each the median of {PASSES} passes")
    for name, each in times.items():
        print(f"{name:13} mean {each.mean():6.1f} ms, slowest {each.max():6.1f} ms")
    met = times["size unknown"].max() <= MOST_MS
    if args.die_size:
        share = times["size known"].mean() / times["baseline"].mean()
        print(f"With the size known, {share:.3f} of the baseline's time (at most {MOST_SHARE}).")
        met &= share <= MOST_SHARE
    print("Met." if met else "Missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
