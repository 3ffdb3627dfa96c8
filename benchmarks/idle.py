"""What a 1280 by 720 frame costs when nothing changes, on one core and decoding aside.

    python -m benchmarks.idle

The frames are renders with sensor noise, and the cost includes the reader's look every 2 s.
The exit status is 1 if the mean is over 2 ms.
"""

import sys
import time

import cv2
import numpy as np

from vision.reader import Reader
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Thrower
from vision.sources.base import Frame
from vision.tracking.tracker import Tracker

FPS = 30
SETTLE_S, TIMED_S = 3, 20
MOST_MS = 2


def main() -> int:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(1)
    stage = Stage(rng, Look(width=1280, height=720, die_size=50, grain=3))
    thrower, tracker = Thrower(stage, rng, FPS), Tracker(Reader(), 2)
    count = 0

    def cost_ms(play):
        nonlocal count
        costs = []
        for _ in play:
            frame = Frame(stage.draw(), count / FPS, count)
            count += 1
            start = time.thread_time()
            tracker.feed(frame)
            costs.append(1000 * (time.thread_time() - start))
        return np.mean(costs)

    means = []
    scenes = {
        "an empty tray, before any throw": thrower.wait(0),
        "dice lying": thrower.throw([2, 5]),
        "an empty tray, after a throw": thrower.pick_up(),
    }
    for name, play in scenes.items():
        cost_ms(play)
        cost_ms(thrower.wait(SETTLE_S))
        means.append(cost_ms(thrower.wait(TIMED_S)))
        print(f"{name}: {means[-1]:.2f} ms a frame, {len(tracker.in_view.dice)} dice in view")
    return 0 if max(means) <= MOST_MS else 1


if __name__ == "__main__":
    sys.exit(main())
