"""`dicetable restore`: going on from a backup."""

import argparse
import json
from pathlib import Path

from dicetable.arguments import Subparsers, add_command, add_json
from dicetable.books import of_the_books
from dicetable.folders import add_data


def register(subparsers: Subparsers) -> None:
    details = (
        "The backup is audited first, and the books that it replaces are kept. "
        "Stop the table first, or restore from its set-up page."
    )
    parser = add_command(subparsers, "restore", run, "replace the books with a backup", details)
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup")
    add_data(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from controller.books.journal import Journal, locate
    from controller.table import Table

    with of_the_books():
        # A slip in the name must not leave a new data folder behind.
        Journal.to_read(locate(args.file)).close()
        with Table(args.data) as table:
            said = table.restore(args.file)
            kept = next(file for file in table.backups() if file.name == said["values"]["file"])
    done = {"ok": True, "seq": said["values"]["seq"], "replaced": str(kept)}
    print(json.dumps(done) if args.json else said["text"].replace(kept.name, str(kept)))
    return 0
