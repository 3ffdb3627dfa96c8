"""`dicetable watch`: report each throw in a clip or before a camera."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from dicetable.api import MOST_DICE
from dicetable.arguments import Subparsers, add_command, add_json, whole_number
from dicetable.errors import CommandError

if TYPE_CHECKING:
    from vision.tracking.sighting import Sighting

TERMINAL_EVERY_S = 0.2
LOG_EVERY_S = 10.0
QUERIED = "is what the last throw now shows. A die may have toppled, or been misread."


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "watch",
        watch,
        "report each throw in a clip or before a camera",
        "A clip runs as fast as it can, and a camera until Ctrl-C. Dice that already lie in the "
        "first frame do not count. Progress and the closing counts go to standard error.",
    )
    parser.add_argument("source", metavar="SOURCE", help="a video, a USB camera's number, or pi")
    parser.add_argument(
        "--dice",
        metavar="N",
        type=whole_number(1, MOST_DICE),
        default=2,
        help=f"how many dice make a throw, from 1 to {MOST_DICE} (default: %(default)s)",
    )
    add_json(parser)


def watch(args: argparse.Namespace) -> int:
    def show(throw: "Sighting") -> None:
        print(json.dumps(throw.as_json()) if args.json else describe(throw), flush=True)

    report(args.source, args.dice, show)
    return 0


def describe(throw: "Sighting") -> str:
    faces = "-".join(map(str, throw.faces)) or "?"
    doubt = f"  unsure: {throw.reason}" if throw.reason else ""
    if throw.kind == "queried":
        doubt = f"  {QUERIED}"
    return f"frame {throw.frame.index:>6}  {faces}{doubt}"


def report(source: str, dice: int, show: Callable[["Sighting"], None]) -> None:
    """Call `show` for each throw, with progress meanwhile and the counts at the end."""
    from dicetable.cores import spare_a_core
    from vision.sources.base import SourceError
    from vision.tracking.follow import follow
    from vision.tracking.summary import Summary

    spare_a_core()
    summary, progress = Summary(), Progress()
    fault = None
    try:
        for seen in follow(source, dice, progress.show):
            progress.wipe()
            if seen.kind == "throw":
                summary.add(seen)
                show(seen)
            else:
                print(describe(seen), file=sys.stderr, flush=True)
    except SourceError as error:
        fault = error
        raise CommandError(str(error)) from error
    finally:
        progress.wipe()
        if not fault or fault.code in ("clip_broken", "camera_lost", "camera_frozen"):
            print(*summary.lines(), sep="\n", file=sys.stderr)


class Progress:
    """One line that is rewritten on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._shown_s = time.monotonic()
        self._width = 0

    def show(self, done: int, length: int) -> None:
        now = time.monotonic()
        if now - self._shown_s < (TERMINAL_EVERY_S if self._terminal else LOG_EVERY_S):
            return
        self._shown_s = now
        share = f" of {length} ({100 * done // length}%)" if done <= length else ""
        line = f"Frame {done}{share}"
        if self._terminal:
            self._width = max(self._width, len(line))
        print(line, end="\r" if self._terminal else "\n", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self._width:
            print(" " * self._width, end="\r", file=sys.stderr, flush=True)
            self._width = 0
