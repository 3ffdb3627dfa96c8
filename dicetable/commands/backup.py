"""`dicetable backup`: a checked copy of the books."""

import argparse
import json
from pathlib import Path

from dicetable.arguments import Subparsers, add_command, add_json
from dicetable.books import of_the_books
from dicetable.folders import add_data


def register(subparsers: Subparsers) -> None:
    details = "It works while the table runs. The copy is one file, and holds no photos."
    parser = add_command(subparsers, "backup", run, "copy the books, and check the copy", details)
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a new file, or a folder to put one in (default: the data folder's backups)",
    )
    add_data(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from controller.books import backups
    from controller.books.journal import locate
    from controller.books.records import Records

    with of_the_books():
        file = backups.take(locate(args.data), backups.ASKED, to=args.file)
        seq = Records(file).last_seq()
    done = {"ok": True, "file": str(file), "seq": seq}
    print(json.dumps(done) if args.json else f"The books up to entry {seq} are saved as {file}.")
    return 0
