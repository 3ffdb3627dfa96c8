"""A zip file for someone who is asked to help. It takes nothing from the data folder."""

import dataclasses
import json
import os
import platform
import re
import subprocess
import zipfile
from collections.abc import Iterable
from pathlib import Path

from dicetable.doctor import Finding
from dicetable.errors import CommandError
from dicetable.settings import TOKEN_VARIABLE, Settings

SYSTEM_FILES = (Path("/etc/os-release"), Path("/boot/firmware/config.txt"))
LOG_COMMAND = ("journalctl", "--unit=dicetable", "--lines=2000", "--no-pager", "--no-hostname")
# systemd's `code=killed` is how a crash shows, and must stay.
SECRET_WORD = r"\bPIN\b|(?i:\bcode\b(?!=(exited|killed|dumped))|token|passw|secret|bearer|cookie)"
SECRET_LINE = re.compile(rf"^.*({SECRET_WORD}).*$", re.M)
LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s]*@")
LEFT_OUT = "[left out]"


def write_bundle(path: Path, findings: Iterable[Finding], settings: Settings | None) -> None:
    """Never replaces a file. Raises CommandError."""
    texts = {
        "doctor.txt": "\n".join([platform.platform(), *map(str, findings)]),
        "log.txt": _log(),
        **{file.name: _read(file) for file in SYSTEM_FILES if file.exists()},
    }
    texts = {name: SECRET_LINE.sub(LEFT_OUT, text) for name, text in texts.items()}
    if settings is not None:
        # As they were understood, and so without whatever was noted in the file's comments.
        texts["settings.json"] = json.dumps(dataclasses.asdict(settings), indent=2, default=str)
    try:
        with zipfile.ZipFile(path, "x", zipfile.ZIP_DEFLATED) as bundle:
            for name, text in texts.items():
                bundle.writestr(name, _without_credentials(text).encode(errors="replace"))
    except OSError as error:
        raise CommandError(
            f"Cannot write {path}: {error.strerror}. Give a new name, such as /tmp/support.zip."
        ) from error


def _without_credentials(text: str) -> str:
    if token := os.environ.get(TOKEN_VARIABLE):
        text = text.replace(token, LEFT_OUT)
    return LOGIN_IN_URL.sub(f"{LEFT_OUT}@", text)


def _log() -> str:
    try:
        done = subprocess.run(LOG_COMMAND, capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"No log: {error}"
    return (done.stdout + done.stderr).decode(errors="replace")


def _read(file: Path) -> str:
    try:
        return file.read_text("utf-8", "replace")
    except OSError as error:
        return str(error)
