"""Real clips: the calls, their delay after rest, and the speed on one core, decoding aside.

    python -m benchmarks.clips FOLDER [--altered] [--slowed 10]

FOLDER holds the clips and a labels.jsonl, with `file`, `dice`, `mounted` and `throws`, each of
those with its `faces` and `rest_frame`. The exit status is 1 if a target is missed.
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks.alterations import ALTERATIONS, Alteration
from vision.reader import Reader
from vision.simulator.slowed import Slowed
from vision.sources.base import EndOfClip, Frame
from vision.sources.clip import Clip
from vision.tracking.tracker import Tracker

EARLY_S, LATE_S = 0.2, 1.5  # about its rest, a call belongs to a throw
MOST_DELAY_MS = 200
LEAST_SPEED = 5


@dataclass
class Score:
    throws: int = 0
    right: int = 0
    unsure: int = 0
    unsure_mounted: int = 0
    faults: list[str] = field(default_factory=list)  # wrong, missed or false
    delays_ms: list[float] = field(default_factory=list)  # under mounted cameras
    played_s: float = 0
    cpu_s: float = 0


def frames_of(path: Path) -> Iterator[Frame]:
    with closing(Clip(path)) as clip, suppress(EndOfClip):
        clip.open()
        while True:
            yield clip.read()


def run(folder: Path, label: dict, alter: Alteration, slowed: float, score: Score) -> str:
    tracker, times, sightings, cpu_s = Tracker(Reader(), label["dice"]), [], [], 0.0
    feed = (
        Slowed(tracker.feed, lambda: slowed * time.thread_time()).feed if slowed else tracker.feed
    )
    for original in frames_of(folder / label["file"]):
        frame = alter(original)
        times.append((frame or original).time_s)
        if frame:
            start = time.thread_time()
            sightings += feed(frame)
            cpu_s += time.thread_time() - start
    # A query of a right call is a false alarm, so it is marked as a call of its own.
    calls = [each for each in sightings + tracker.finish() if each.kind in ("throw", "queried")]
    notes = []
    for throw in label["throws"]:
        score.throws += 1
        rest_s = times[throw["rest_frame"]]
        call = next((c for c in calls if -EARLY_S <= c.frame.time_s - rest_s <= LATE_S), None)
        if not call:
            score.faults.append(f"{label['file']}: missed {throw['faces']}")
            continue
        calls.remove(call)
        delay_ms = 1000 * (call.frame.time_s - rest_s)
        notes.append(f"{call.reason_code or 'sure'} {delay_ms:.0f} ms")
        if label["mounted"]:
            score.delays_ms.append(delay_ms)
        if call.reason_code:
            score.unsure += 1
            score.unsure_mounted += label["mounted"]
        elif call.faces == throw["faces"]:
            score.right += 1
        else:
            score.faults.append(f"{label['file']}: {call.faces} for {throw['faces']}")
    score.faults += [f"{label['file']}: false call {call.as_json()}" for call in calls]
    score.played_s += times[-1]
    score.cpu_s += cpu_s
    return f"  {label['file']:24}{times[-1] / cpu_s:5.1f} x real time  {', '.join(notes)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--altered", nargs="*", choices=ALTERATIONS, help="also run such copies")
    parser.add_argument(
        "--slowed", type=float, metavar="TIMES", help="drop frames as a slower computer would"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    lines = (args.folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    runs: dict[str, Alteration] = {"as filmed": lambda frame: frame}
    if args.altered is not None:
        runs |= {name: ALTERATIONS[name] for name in args.altered or ALTERATIONS}
    met = True
    for name, alter in runs.items():
        score = Score()
        rows = [run(args.folder, json.loads(line), alter, args.slowed, score) for line in lines]
        delay_ms, speed = median(score.delays_ms or [np.inf]), score.played_s / score.cpu_s
        print(
            f"{name}: {score.right} of {score.throws} sure and right, {score.unsure} unsure "
            f"({score.unsure_mounted} under a mounted camera), {len(score.faults)} wrong, missed "
            f"or false; median delay {delay_ms:.0f} ms; {speed:.1f} x real time"
        )
        met &= not score.faults
        print(*rows, sep="\n", flush=True)
        if name == "as filmed":
            met &= not score.unsure_mounted and delay_ms <= MOST_DELAY_MS and speed >= LEAST_SPEED
        for fault in score.faults:
            print(f"  {fault}", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
