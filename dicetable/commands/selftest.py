"""`dicetable selftest`: is every part on the right pin?"""

import argparse

from dicetable.arguments import Subparsers, add_command
from dicetable.doctor import add_installed_settings
from dicetable.errors import CommandError


def register(subparsers: Subparsers) -> None:
    parser = add_command(
        subparsers,
        "selftest",
        run,
        "try every lamp, sounder, digit and button on a Pi",
        "Names each one's header pin and asks what you saw. It never touches the books.",
    )
    add_installed_settings(parser)
    parser.add_argument(
        "--all-off",
        action="store_true",
        help="only switch every output off, as after a crash (default: test them)",
    )


def run(args: argparse.Namespace) -> int:
    from dicetable.settings import load_settings
    from firmware.board import GpioError, open_board, pi_model
    from firmware.outputs import Outputs
    from firmware.selftest import SelfTest

    settings = load_settings(args.settings).firmware
    # The pins of a table that does not use them may be wired to something else.
    if settings.pins != "lgpio":
        if args.all_off:
            return 0
        if pi_model():
            raise CommandError('The pins are not in use. Set pins = "lgpio" under [firmware].')
    try:
        board = open_board()
        with board.pin_factory:
            if args.all_off:
                Outputs(settings, board).close()
                return 0
            failures = SelfTest(settings, board, _ask, print).run()
    except GpioError as error:
        raise CommandError(str(error)) from error
    print("\nTo mend:" if failures else "\nEvery part passed.", *failures, sep="\n- ")
    return int(bool(failures))


def _ask(question: str) -> bool:
    while True:
        try:
            answer = input(f"{question} [Y/n] ").strip().lower()
        except EOFError as error:
            raise CommandError("The self-test needs your answers. Run it in a terminal.") from error
        if answer in ("", "y", "yes", "n", "no"):
            return not answer.startswith("n")
