"""`dicetable reset-pin`: for a croupier who has forgotten the PIN."""

import argparse

from dicetable.arguments import Subparsers, add_command
from dicetable.errors import CommandError
from dicetable.folders import add_data


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "reset-pin",
        reset_pin,
        "forget the croupier's PIN and sign every browser out",
        "The table may be running, and its books are not touched.",
    )
    add_data(parser)


def reset_pin(args: argparse.Namespace) -> int:
    from web.lock import forget_pin

    if not args.data.is_dir():
        raise CommandError(f"{args.data} is no folder. Give the table's data folder with --data.")
    try:
        was_set = forget_pin(args.data)
    except OSError as error:
        raise CommandError(
            f"Cannot remove the PIN in {args.data}: {error.strerror}. "
            "Run this as the user who runs the table, or with sudo."
        ) from None
    print("The PIN is forgotten." if was_set else f"No PIN is set in {args.data}.")
    print("Open the croupier's page and set one with the code on the bank display or the console.")
    return 0
