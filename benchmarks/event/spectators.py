"""Phones that follow the table's events for a while, as its pages do, and go."""

import contextlib
import json
import socket
import threading

from benchmarks.event.process import LOST, TableProcess


class Spectator:
    """One who is not `reading` has a phone asleep in a pocket, with its stream still open."""

    def __init__(self, table: TableProcess, counters: int, reading: bool = True) -> None:
        self.complaints: list[str] = []
        self.seq = -1
        self._counters = counters
        self._link = table.connect()
        self._link.request("GET", "/")
        page = self._link.getresponse()
        page.read()
        self._link.request("GET", "/api/v1/events")
        self._socket = self._link.sock
        self._events = self._link.getresponse()
        if (page.status, self._events.status) != (200, 200):
            self.complaints.append(f"a spectator got {page.status} and {self._events.status}")
        self._thread = threading.Thread(target=self._follow if reading else None, daemon=True)
        self._thread.start()

    def leave(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._events.close()
        self._link.close()

    def _follow(self) -> None:
        with contextlib.suppress(*LOST):
            for line in self._events:
                if line.startswith(b"data: ") and line.endswith(b"\n"):
                    self._check(json.loads(line.removeprefix(b"data: "))["state"])

    def _check(self, state: dict) -> None:
        in_hand = sum(player["counters"] for player in state["players"])
        if in_hand + state["house"] + state["at_stake"] != self._counters:
            self.complaints.append(f"a spectator saw counters missing at {state['seq']}")
        if state["seq"] < self.seq:
            self.complaints.append(f"a spectator went back from {self.seq} to {state['seq']}")
        self.seq = state["seq"]
