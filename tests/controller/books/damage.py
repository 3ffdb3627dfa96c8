"""Data folders as a power cut or a failing card leaves them."""

import shutil
import sqlite3
from contextlib import closing

JOURNAL, LOG = "journal.sqlite", "journal.sqlite-wal"


def as_if_cut_off(data, copy):
    """A running table's files, with its log still beside the journal."""
    shutil.copytree(data, copy, ignore=shutil.ignore_patterns("*-shm"))
    return copy


def garble(file, at, noise):
    with file.open("rb+") as opened:
        opened.seek(at)
        opened.write(noise)


def garble_entry(file, marker):
    """Change one letter of the entry that holds `marker`, and leave its page readable."""
    raw = file.read_bytes()
    assert marker in raw
    file.write_bytes(raw.replace(marker, marker[:-1] + b"?"))


def tamper(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)
