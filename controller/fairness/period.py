"""The camera's throws since the dice were last changed, from the books into a report."""

import json
import math
import time
from collections import Counter
from collections.abc import Hashable
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from controller.books.files import write_whole
from controller.books.records import Records
from controller.fairness.report import FACES, Report, message, report
from controller.fairness.sample import Sample
from controller.rules.events import Json
from controller.rules.games import GAMES

FILE = "fairness.json"
VERSION = 1
# Some tens of thousands of throws. Reading a year of an exhibit's books would take minutes.
MOST_ENTRIES = 100_000


class PeriodError(Exception):
    """When the dice were changed cannot be read or stored."""

    def __init__(self, code: str, **values: Any) -> None:
        self.message = message(code, **values)
        super().__init__(self.message["text"])


def report_on(records: Records, data: Path) -> Report:
    """The report on the books in `data`, a folder or a backup."""
    after, since = _read_start(data / FILE)
    latest = records.last_seq() - MOST_ENTRIES
    real, simulated = Sample(), Sample(simulated=True)
    for throw in records.camera_throws(max(after, latest) + 1):
        _add(simulated if throw["simulated"] else real, throw)
    found = report(simulated if simulated.throws and not real.throws else real, since)
    if latest > after:
        found["notes"].insert(0, message("latest_only"))
    return found


def start_afresh(records: Records, data: Path) -> None:
    """Leave every throw so far out of later reports. The books keep them."""
    start = {"version": VERSION, "after": records.last_seq(), "at": time.time()}
    try:
        write_whole(data / FILE, json.dumps(start).encode())
    except OSError as error:
        raise PeriodError("period_unsaved", file=FILE, cause=error.strerror) from error


def _read_start(path: Path) -> tuple[int, float | None]:
    try:
        start = json.loads(path.read_bytes())
        after, at = int(start["after"]), float(start["at"])
        if start["version"] != VERSION or not 0 <= after < 2**62 or not math.isfinite(at):
            raise ValueError(start)
    except (FileNotFoundError, NotADirectoryError):  # A backup has no such file.
        return 0, None
    except (OSError, ValueError, LookupError, TypeError, OverflowError) as error:
        raise PeriodError("period_unusable", file=FILE) from error
    return after, at


def _add(sample: Sample, throw: Json) -> None:
    sample.add_throw(throw["faces"])
    sample.readings["sure" if throw["status"] == "sure" else "referred"] += 1
    sample.readings["corrected"] += throw["faces"] != throw["read"]
    # Paschen's chance is a half whether or not only pairs count.
    situations = {"hazard": (throw["main"], throw["chance"]), "paschen": False}
    if throw["won"] is not None and throw["game"] in situations:
        chance = deciding_chance(throw["game"], len(throw["faces"]), situations[throw["game"]])
        sample.add_round(throw["game"], chance, throw["won"])


@cache
def deciding_chance(game: str, dice: int, situation: Hashable) -> float:
    """The chance that a throw wins, given that it decides the round.

    The whole round's chance would not do: visitors walk away from long rounds, and the short
    ones that are left are won more often.
    """
    ways = Counter(GAMES[game].judge(situation, faces).won for faces in product(FACES, repeat=dice))
    return ways[True] / (ways[True] + ways[False])
