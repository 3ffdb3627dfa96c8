"""Where a table keeps its data."""

import argparse
import os
import sys
from pathlib import Path

#: With less than this free under the data, the table shows a fault.
LOW_DISK_MB = 100


def default_data() -> Path:
    """The folder for this user's application data, by the custom of the operating system."""
    system: str = sys.platform
    if system == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif system == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(os.path.expanduser(base), "dicetable")  # noqa: PTH111 (Path's raises with no home)


def add_data(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=default_data(),
        metavar="DIR",
        help="the table's data folder (default: %(default)s)",
    )
