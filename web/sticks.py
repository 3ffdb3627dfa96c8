"""A USB stick: the way in and out of an exhibit with no network."""

import itertools
import os
from collections.abc import Iterable, Mapping
from datetime import date
from pathlib import Path

# Where Linux and macOS mount a stick. Desktops put the user's name in between.
MOUNT_FOLDERS = (Path("/media"), Path("/run/media"), Path("/Volumes"))


def find_stick() -> Path | None:
    for folder, pattern in itertools.product(MOUNT_FOLDERS, ("*", "*/*")):
        for path in sorted(folder.glob(pattern)):
            if os.path.ismount(path) and os.access(path, os.W_OK):
                return path
    return None


def find_logo(stick: Path) -> Path | None:
    """A file called logo, with any ending, at the top of the stick."""
    named = (path for path in sorted(stick.iterdir()) if path.stem.lower() == "logo")
    return next((path for path in named if path.is_file()), None)


def write_folder(stick: Path, files: Mapping[str, Iterable[str]]) -> Path:
    """Write to a new folder, and return only once the stick can be pulled out."""
    names = (f"dicetable-{date.today()}-{number}" for number in itertools.count(1))
    folder = next(stick / name for name in names if not (stick / name).exists())
    folder.mkdir()
    for name, lines in files.items():
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            file.writelines(lines)
    os.sync()
    return folder
