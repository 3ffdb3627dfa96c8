"""The croupier's PIN, and the browsers that have given it."""

import hashlib
import json
import logging
import re
import secrets
import threading
from pathlib import Path

from werkzeug.security import check_password_hash, generate_password_hash

from controller.books.files import write_whole

FILE_NAME = "pin.json"
FORMAT = 1
PIN = re.compile(r"[0-9]{6,12}")
HASH_METHOD = "pbkdf2:sha256:200000"  # Werkzeug 2.2 has no scrypt
KEPT_BROWSERS = 32

log = logging.getLogger(__name__)


class LockError(Exception):
    """The PIN's file cannot be used. The text gives the remedy."""


def forget_pin(data: Path) -> bool:
    """Remove the PIN and sign every browser out, on a running table too. False if none was set."""
    try:
        (data / FILE_NAME).unlink()
    except FileNotFoundError:
        return False
    return True


class Lock:
    """A browser that gives the PIN gets a random key. Only hashes of either are stored.

    Keys carry no date, since a Pi's clock cannot be trusted, and they outlast a restart.
    """

    def __init__(self, data: Path) -> None:
        self._path = data / FILE_NAME
        self._guard = threading.RLock()
        self._pin_hash: str | None = None
        self._keys: list[str] = []
        self._known: list[str] = []  # keys since signed out: their browsers are not strangers
        self._on_disk = False
        self.code = _new_code()
        self._load()

    @property
    def has_pin(self) -> bool:
        self._notice_reset()
        return self._pin_hash is not None

    def is_code(self, guess: str) -> bool:
        return secrets.compare_digest(guess.encode(errors="replace"), self.code.encode())

    def is_pin(self, guess: str) -> bool:
        stored = self._pin_hash
        return bool(stored and PIN.fullmatch(guess) and check_password_hash(stored, guess))

    def set_pin(self, pin: str) -> None:
        """Signs every browser out, and spends the set-up code."""
        pin_hash = generate_password_hash(pin, HASH_METHOD)
        with self._guard:
            self._pin_hash = pin_hash
            self._known = (self._known + self._keys)[-KEPT_BROWSERS:]
            self._keys = []
            self.code = _new_code()
            self._save()

    def issue_key(self) -> str:
        key = secrets.token_urlsafe(32)
        with self._guard:
            self._keys = [*self._keys, _digest(key)][-KEPT_BROWSERS:]
            self._save()
        return key

    def revoke(self, key: str) -> None:
        with self._guard:
            if _digest(key) in self._keys:
                self._keys.remove(_digest(key))
                self._known = [*self._known, _digest(key)][-KEPT_BROWSERS:]
                self._save()

    def opens(self, key: str) -> bool:
        self._notice_reset()
        return _digest(key) in self._keys

    def knows(self, key: str) -> bool:
        return _digest(key) in self._known

    def _notice_reset(self) -> None:
        with self._guard:
            if self._on_disk and not self._path.exists():
                self._pin_hash, self._keys, self._known, self._on_disk = None, [], [], False

    def _load(self) -> None:
        remedy = "Run `dicetable reset-pin` and set a new PIN."
        try:
            stored = json.loads(self._path.read_bytes())
            if stored["format"] > FORMAT:
                raise LockError(f"{self._path} is from a newer Dicetable. Upgrade. Or: {remedy}")
            self._pin_hash = stored["pin"] and str(stored["pin"])
            self._keys, self._known = list(stored["keys"]), list(stored["known"])
        except FileNotFoundError:
            return
        except (OSError, ValueError, KeyError, TypeError) as error:
            # The table must still start. The set-up code guards the new PIN as it did the first.
            log.warning("%s cannot be read (%s), so the PIN must be set again.", self._path, error)
            self._pin_hash = None
            return
        self._on_disk = True

    def _save(self) -> None:
        stored = {"format": FORMAT, "pin": self._pin_hash, "keys": self._keys, "known": self._known}
        try:
            write_whole(self._path, json.dumps(stored).encode(), mode=0o600)
        except OSError as error:
            # The croupier must be able to get in to see that the disk is full.
            log.warning("%s cannot be written (%s). It holds until a restart.", self._path, error)
            return
        self._on_disk = True


def _new_code() -> str:
    return f"{secrets.randbelow(10**6):06d}"


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
