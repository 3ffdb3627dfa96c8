"""Hands each update of the table to every open stream, without ever waiting for one."""

import json
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

HEARTBEAT_S = 3.0  # a dead client is noticed only on a write
HEARTBEAT = b": still here\n\n"
BACKLOG = 64  # a stream further behind than this skips ahead; every event holds the whole state
CROUPIER_STREAMS = 12


def encode(state: Mapping[str, Any], events: Sequence[Mapping[str, Any]]) -> bytes:
    data = json.dumps({"state": state, "events": events}, separators=(",", ":"))
    return f"id: {state['seq']}\ndata: {data}\n\n".encode()


class _Message:
    """One update. The first stream to send it encodes it, so the table's thread never does."""

    def __init__(self, state: Mapping[str, Any], events: Sequence[Mapping[str, Any]]) -> None:
        self._state = state
        self._events = events
        self._bytes: bytes | None = None

    def encoded(self) -> bytes:
        if self._bytes is None:
            self._bytes = encode(self._state, self._events)
        return self._bytes


class _Listener:
    """One stream's unsent updates, and the bell that it sleeps on."""

    def __init__(self) -> None:
        self.unsent: deque[_Message] = deque(maxlen=BACKLOG)
        # A shared condition would make a hundred waking threads queue for its one lock.
        self._bell: SimpleQueue[None] = SimpleQueue()

    def ring(self) -> None:
        if self._bell.empty():
            self._bell.put(None)

    def take(self, patience_s: float) -> bytes:
        with suppress(Empty):
            self._bell.get(timeout=patience_s)
        return b"".join([self.unsent.popleft().encoded() for _ in range(len(self.unsent))])


class Hub:
    """Each stream takes a thread, so their number is capped, with some kept for croupiers."""

    def __init__(self, state: Mapping[str, Any], spectators: int) -> None:
        self.capacity = spectators + CROUPIER_STREAMS
        self.spectator_slots = threading.Semaphore(spectators)
        self.croupier_slots = threading.Semaphore(CROUPIER_STREAMS)
        #: Called on a stream's own thread, as it opens and as it ends.
        self.on_streams_changed: Callable[[], None] = lambda: None
        self._guard = threading.RLock()
        self._listeners: set[_Listener] = set()
        self._state = state
        self._published = False
        self._answering = 0
        self._closed = False
        self._mode: dict[str, Any] = {}

    @property
    def streams(self) -> int:
        return len(self._listeners)

    def publish(self, state: Mapping[str, Any], events: Sequence[Mapping[str, Any]]) -> None:
        with self._guard:
            self._state, self._published = self.with_mode(state), True
            message = _Message(self._state, events)
            for listener in self._listeners:
                listener.unsent.append(message)
            if not self._answering:
                self._ring()

    def catch_up(self, state: Mapping[str, Any]) -> None:
        """For a state read just after subscribing, which an update may have overtaken."""
        with self._guard:
            if not self._published:
                self.publish(state, [])

    def publish_mode(self, view: Mapping[str, Any]) -> None:
        """What the exhibit or the scorer shows. It travels in the state, as `mode`."""
        with self._guard:
            self._mode = {"mode": view}
            self.publish(self._state, [])

    def with_mode(self, state: Mapping[str, Any]) -> dict[str, Any]:
        return {**state, **self._mode}

    def give_way(self) -> None:
        """Let the streams sleep until `go_on`, so that a command's answer is not one in a crowd."""
        with self._guard:
            self._answering += 1

    def go_on(self) -> None:
        with self._guard:
            self._answering -= 1
            self._ring()

    def close(self) -> None:
        with self._guard:
            self._closed = True
            for listener in self._listeners:
                listener.ring()

    def stream(self, heartbeat_s: float = HEARTBEAT_S) -> Iterator[bytes]:
        """The current state, then every update, as server-sent events."""
        listener = _Listener()
        with self._guard:
            self._listeners.add(listener)
            current = self._state
        try:
            self.on_streams_changed()
            yield encode(current, [])
            while not self._closed:
                yield listener.take(heartbeat_s) or HEARTBEAT
        finally:
            with self._guard:
                self._listeners.remove(listener)
            self.on_streams_changed()

    def _ring(self) -> None:
        for listener in self._listeners:
            if listener.unsent:
                listener.ring()
