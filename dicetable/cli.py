"""The `dicetable` command."""

import argparse
import importlib
import io
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version

from dicetable import commands
from dicetable.errors import CommandError

INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="dicetable",
        description="A camera-scored table for Hazard and Paschen. Try: dicetable demo",
    )
    parser.add_argument("--version", action="version", version=version("dicetable"))
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(subparsers)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Exit with 0 when done, 1 when some input was refused, and 2 for wrong usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name may be in any alphabet.
        sys.stdout.reconfigure(errors="backslashreplace")
    args = build_parser().parse_args(argv)
    try:
        status: int = args.handler(args)
        sys.stdout.flush()
    except CommandError as error:
        print(f"dicetable: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # which `| head` causes, and is no fault
            place = f" ({error.filename})" if error.filename else ""
            remedy = "Check the disk's free space and your permissions."
            print(f"dicetable: {error.strerror or error}{place}. {remedy}", file=sys.stderr)
        # Python flushes again on exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
