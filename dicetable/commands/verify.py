"""`dicetable verify`: an audit of the books."""

import argparse
import json

from dicetable.arguments import Subparsers, add_command, add_json
from dicetable.books import of_the_books
from dicetable.folders import add_data


def register(subparsers: Subparsers) -> None:
    details = (
        "It checks every page and checksum, and adds up every move of a counter from the first. "
        "It changes nothing, and works while the table runs and on a backup given as --data."
    )
    parser = add_command(subparsers, "verify", run, "audit the books", details)
    add_data(parser)
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    from controller.books.audit import verify
    from controller.errors import BooksError

    with of_the_books():
        try:
            found = verify(args.data)
        except BooksError as error:
            if args.json:
                print(json.dumps({"ok": False, "error": error.message}))
            raise
    words = (
        f"The books are sound. Entries: {found.entries}. Sittings: {found.sittings}. "
        f"Counters in the last sitting, all accounted for: {found.counters}."
    )
    print(json.dumps({"ok": True, **found._asdict()}) if args.json else words)
    return 0
