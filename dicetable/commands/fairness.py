"""`dicetable fairness`: are the dice fair?"""

import argparse
import json
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from dicetable.arguments import Subparsers, add_command, add_json
from dicetable.errors import CommandError
from dicetable.folders import add_data

if TYPE_CHECKING:
    from controller.fairness.report import Bar, Report

WIDTH = 79
BAR_WIDTH = 28


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "fairness",
        run,
        "test whether the dice that the camera has read are fair",
        "It works while the table runs, and on a backup given as --data.",
    )
    add_data(parser)
    parser.add_argument(
        "--afresh",
        action="store_true",
        help="the dice were changed: from now on, leave out all earlier throws (default: go on)",
    )
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from controller.books.records import Records
    from controller.errors import BooksError
    from controller.fairness.period import PeriodError, report_on, start_afresh

    try:
        records = Records(args.data)
        if args.afresh:
            start_afresh(records, args.data)
        report = report_on(records, args.data)
    except (BooksError, PeriodError) as error:
        raise CommandError(str(error)) from error
    print(json.dumps(report) if args.json else "\n".join(_lines(report)))
    return 0


def _lines(report: "Report") -> Iterator[str]:
    yield textwrap.fill(report["summary"]["text"], WIDTH)
    yield "\nReadings: {sure} sure, {referred} referred, {corrected} corrected.".format_map(
        report["readings"]
    )
    if report["throws"]:
        yield from _chart("Faces", [(str(bar["value"]), bar) for bar in report["faces"]])
    for totals in report["totals"]:
        bars = [(str(bar["value"]), bar) for bar in totals["bars"]]
        yield from _chart(f"Totals of {totals['dice']}", bars)
    if report["wins"]:
        yield from _chart("Wins", [(bar["game"].title(), bar) for bar in report["wins"]])
    if report["tests"]:
        yield f"\n{'Test':<63}{'p':>7}"
    for test in report["tests"]:
        p = "<0.001" if test["adjusted_p"] < 0.001 else f"{test['adjusted_p']:.3f}"
        yield f"{test['text']:<63}{p:>7}{'  FLAGGED' if test['flagged'] else ''}"
    for note in report["notes"]:
        yield f"\n{textwrap.fill(note['text'], WIDTH)}"


def _chart(title: str, bars: Sequence[tuple[str, "Bar"]]) -> Iterator[str]:
    """A bar of # for each share, with | where the exact share lies."""
    yield f"\n{title:<11}{'count':>8}{'share':>8}{'range':>14}{'exact |':>9}"
    longest = max(max(bar["share"], bar["expected"]) for _, bar in bars)
    for label, bar in bars:
        cells = list(("#" * round(BAR_WIDTH * bar["share"] / longest)).ljust(BAR_WIDTH + 1))
        cells[round(BAR_WIDTH * bar["expected"] / longest)] = "|"
        span = f"{100 * bar['low']:.1f}-{bar['high']:.1%}"
        figures = f"{bar['count']:>8}{bar['share']:>8.1%}{span:>14}{bar['expected']:>7.1%}"
        yield f"{label:<11}{figures} {''.join(cells).rstrip()}"
