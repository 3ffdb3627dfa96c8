"""A whole event in one go: `dicetable run` takes rendered throws while things go wrong.

    python -m benchmarks.soak [--throws N] [--small-disk FOLDER]

The camera drops, freezes and hangs in mid-throw, the disk fills, the date jumps, spectators come
and go, and the process is killed. After every throw the books, lamps and display are checked
against the dice that were really thrown. A restart would hide a leak, so the kills all fall in
the first and last tenth, and growth is measured between them. Ctrl-C ends the day early, with
its report. It needs Linux.
"""

import argparse
import csv
import io
import random
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from benchmarks.event.day import CAMERA_TROUBLES, Day
from benchmarks.event.pool import Pool
from benchmarks.event.process import TableProcess

FPS = 10  # A Pi, too, drops the frames that it has no time for.
POOLED_THROWS = 72  # of two dice, and as many of three
TENTHS = 10
KILLS = ("kill at bets", "kill in a throw")
OTHER_TROUBLES = (*CAMERA_TROUBLES, "full disk", "clock jump")
LARGEST_SMALL_DISK = 2**30
MOST_MEMORY_MB = 250
# What is allowed for the allocator's and the machine's own unevenness.
MOST_MEMORY_GROWTH_MB, MOST_SLOWING = 5, 1.15
FAULT_KINDS = ("wrong payment", "counted twice", "missed", "wrong lamps or display", "page failed")
# A short wait for the camera, which is in real time, and a photo quota that is soon reached.
SETTINGS = """
[camera]
timeout_s = 0.5
[books]
photo_quota_mb = 20
"""
INTERRUPTED = threading.Event()


class Tenth(NamedTuple):
    """Medians over a tenth of the throws."""

    memory_mb: float
    cpu_ms: float
    wall_ms: float
    open_files: float


def plan_troubles(rng: random.Random, throws: int, tenth: int) -> dict[int, str]:
    """Each kind once in 250 throws, and each kind of kill once in 100 where they may fall."""
    kinds = list(OTHER_TROUBLES) * max(1, throws // 250)
    if tenth in (0, TENTHS - 1):
        kinds += KILLS * max(1, throws // 100)
    return dict(zip(rng.sample(range(throws), min(throws, len(kinds))), kinds, strict=False))


def play_a_tenth(day: Day, table: TableProcess, throws: int, troubles: dict[int, str]) -> Tenth:
    samples, goal = [], len(day.truth) + throws
    while (left := goal - len(day.truth)) and not (samples and INTERRUPTED.is_set()):
        trouble = troubles.pop(throws - left, None)
        cpu_s, wall_s = table.ask("cpu_s"), time.monotonic()
        day.play_a_throw(trouble)
        if not trouble:
            cpu_ms, wall_ms = 1e3 * (table.ask("cpu_s") - cpu_s), 1e3 * (time.monotonic() - wall_s)
            samples.append((table.memory_mb(), cpu_ms, wall_ms, table.open_files()))
    return Tenth(*map(statistics.median, zip(*samples, strict=True)))


def journals_throws(table: TableProcess) -> list[list[int]]:
    text = table.request("/croupier/exports/throws")[1].decode("utf-8-sig")
    rows = csv.DictReader(io.StringIO(text))
    return [sorted(int(face) for face in row["faces"] if face.isdigit()) for row in rows]


def soak(folder: Path, throws: int, seed: int, small_disk: bool) -> dict[str, bool]:
    """Prints the figures. Returns each demand, and whether it was met."""
    began, rng = time.monotonic(), random.Random(seed)
    pool = Pool(seed, FPS, POOLED_THROWS)
    tenths = []
    with TableProcess(folder, "fast", FPS, SETTINGS) as table:
        day = Day(table, pool, seed, folder if small_disk else None)
        print("throws  minutes  memory MB  CPU ms a throw  wall ms a throw  open files")
        for tenth in range(TENTHS):
            planned = plan_troubles(rng, throws // TENTHS, tenth)
            tenths.append(play_a_tenth(day, table, throws // TENTHS, planned))
            figures = "{:11.1f}{:16.1f}{:17.1f}{:12.0f}".format(*tenths[-1])
            print(f"{len(day.truth):6}{(time.monotonic() - began) / 60:9.1f}{figures}", flush=True)
            if INTERRUPTED.is_set():
                break
        day.end()
        journal_is_true = journals_throws(table) == day.truth
        stopped_cleanly = table.stop() == 0
    verify = [sys.executable, "-m", "dicetable", "verify", "--data", table.data]
    verified = subprocess.run(verify).returncode == 0
    minutes, faults = (time.monotonic() - began) / 60, Counter(kind for kind, _ in day.faults)
    unbroken = tenths[1 : TENTHS - 1] or tenths
    grown_mb = unbroken[-1].memory_mb - unbroken[0].memory_mb
    slowing = unbroken[-1].cpu_ms / unbroken[0].cpu_ms
    print(f"Troubles: {dict(day.troubles)}, and {day.spectators_seen} spectators")
    print(f"Throws: {dict(sorted(day.marks.items()))}")
    print(f"The last start took {table.start_times_s[-1]:.1f} s")
    return {
        f"throws: {len(day.truth)}": not INTERRUPTED.is_set(),
        **{f"{kind}: {faults[kind]}": not faults[kind] for kind in FAULT_KINDS},
        "the journal holds exactly the dice that were thrown": journal_is_true,
        "the table stopped cleanly, and its books verify": stopped_cleanly and verified,
        f"tracebacks in the log: {table.tracebacks}": not table.tracebacks,
        f"memory at its peak: {table.peak_mb:.0f} MB": table.peak_mb < MOST_MEMORY_MB,
        f"memory growth between kills: {grown_mb:+.1f} MB": grown_mb <= MOST_MEMORY_GROWTH_MB,
        f"slowing between kills: {slowing - 1:+.0%}": slowing <= MOST_SLOWING,
        f"{minutes:.1f} minutes in all": minutes <= 30,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--throws", type=int, default=10_000, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument(
        "--small-disk",
        type=Path,
        metavar="FOLDER",
        help="keep the data on this file system of at most 1 GiB, and really fill it "
        "(default: a temporary folder, with the kernel refusing the table's writes for a time)",
    )
    args = parser.parse_args()
    if args.throws < 100:
        parser.error("--throws must be at least 100")
    if args.small_disk and shutil.disk_usage(args.small_disk).total > LARGEST_SMALL_DISK:
        parser.error(f"{args.small_disk} is on a file system too large to fill")
    signal.signal(signal.SIGINT, lambda *_: INTERRUPTED.set())
    with tempfile.TemporaryDirectory(dir=args.small_disk) as folder:
        demands = soak(Path(folder).absolute(), args.throws, args.seed, bool(args.small_disk))
    for demand, met in demands.items():
        print("ok  " if met else "FAIL", demand)
    return int(not all(demands.values()))


if __name__ == "__main__":
    sys.exit(main())
