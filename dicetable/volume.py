"""The volume that was set in the browser, kept across restarts."""

import json
import logging
import threading
from pathlib import Path

from controller.books.files import write_whole
from firmware.driver import Firmware

log = logging.getLogger(__name__)

VERSION = 1


class StoredVolume:
    """Once stored, it takes the place of the settings file's volume."""

    def __init__(self, firmware: Firmware, path: Path) -> None:
        self._firmware = firmware
        self._path = path
        self._writing = threading.Lock()
        try:
            stored = json.loads(path.read_bytes())
            if stored["version"] != VERSION:
                raise ValueError("it is from a newer Dicetable")
            firmware.set_volume(int(stored["percent"]))
        except FileNotFoundError:
            pass
        except (OSError, ValueError, LookupError, TypeError, OverflowError) as error:
            log.warning("%s is not used (%s). Set the volume again.", path, error)

    def get(self) -> int:
        return self._firmware.volume

    def set(self, percent: int) -> None:
        with self._writing:
            self._firmware.set_volume(percent)
            stored = {"version": VERSION, "percent": self.get()}
            try:
                write_whole(self._path, json.dumps(stored).encode())
            except OSError as error:
                log.warning("The volume will be forgotten at the next start: %s", error)
