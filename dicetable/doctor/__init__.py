"""Checks that a machine can run a table, and says how to mend what cannot."""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

INSTALLED_SETTINGS = Path("/etc/dicetable/settings.toml")


@dataclass(frozen=True)
class Finding:
    """A `warn` or a `fail` always has a remedy. Only a `fail` makes the doctor exit with 1."""

    check: str
    status: Literal["ok", "warn", "fail", "skip"]
    text: str
    remedy: str | None = None

    def __str__(self) -> str:
        status = self.status.upper() if self.remedy else self.status
        remedy = f"\n{'':15}{self.remedy}" if self.remedy else ""
        return f"{status:5}{self.check:10}{self.text}{remedy}"


def add_installed_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--settings",
        type=Path,
        default=INSTALLED_SETTINGS if INSTALLED_SETTINGS.is_file() else None,
        metavar="FILE",
        help=f"the table's settings (default: {INSTALLED_SETTINGS} if it is there, else none)",
    )
