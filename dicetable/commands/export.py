"""`dicetable export`: the books as text."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from dicetable.arguments import Subparsers, add_command, whole_number
from dicetable.books import of_the_books
from dicetable.errors import CommandError
from dicetable.folders import add_data

KINDS = {
    "journal": "every entry, as JSON Lines",
    "script": "the commands that stand, for replay",
    "csv": "every move of a counter",
    "throws": "every throw, as CSV",
    "statements": "each guest's account of a sitting, as CSV",
}


def register(subparsers: Subparsers) -> None:
    details = "It works while the table runs, and on a backup given as --data."
    parser = add_command(subparsers, "export", run, "write the books out as text", details)
    kinds = "; ".join(f"{kind}: {meaning}" for kind, meaning in KINDS.items())
    parser.add_argument(
        "kind",
        nargs="?",
        choices=KINDS,
        default="journal",
        metavar="KIND",
        help=f"{kinds} (default: %(default)s)",
    )
    parser.add_argument(
        "--sitting",
        type=whole_number(1, 10**9),
        metavar="N",
        help="that sitting alone, counting from 1 (default: all; for statements, the last)",
    )
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="a new file (default: standard output)"
    )
    add_data(parser)


def run(args: argparse.Namespace) -> int:
    from controller.books.records import Records

    with of_the_books():
        lines = (line.encode() for line in Records(args.data).export(args.kind, args.sitting))
        if args.output:
            _save(lines, args.output)
        else:
            sys.stdout.buffer.writelines(lines)
    return 0


def _save(lines: Iterable[bytes], path: Path) -> None:
    """Never over another file, and never half an export."""
    try:
        file = path.open("xb")
        try:
            with file:
                file.writelines(lines)
        except BaseException:
            path.unlink()
            raise
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}. Name another file.") from error
