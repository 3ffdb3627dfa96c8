"""Hands each update of the table to every open stream, without ever waiting for one."""

import json
import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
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
        self.state = state
        self._events = events
        self._bytes: bytes | None = None

    def encoded(self) -> bytes:
        if self._bytes is None:
            self._bytes = encode(self.state, self._events)
        return self._bytes


class Hub:
    """Each stream takes a thread, so their number is capped, with some kept for croupiers."""

    def __init__(self, state: Mapping[str, Any], spectators: int) -> None:
        self.capacity = spectators + CROUPIER_STREAMS
        self.spectator_slots = threading.Semaphore(spectators)
        self.croupier_slots = threading.Semaphore(CROUPIER_STREAMS)
        self._changed = threading.Condition()
        self._messages = deque([_Message(state, [])], maxlen=BACKLOG)
        self._count = 0
        self._closed = False
        self._mode: dict[str, Any] = {}

    def publish(self, state: Mapping[str, Any], events: Sequence[Mapping[str, Any]]) -> None:
        with self._changed:
            self._messages.append(_Message(self.with_mode(state), events))
            self._count += 1
            self._changed.notify_all()

    def catch_up(self, state: Mapping[str, Any]) -> None:
        """For a state read just after subscribing, which an update may have overtaken."""
        with self._changed:
            if self._count == 0:
                self.publish(state, [])

    def publish_mode(self, view: Mapping[str, Any]) -> None:
        """What the exhibit or the scorer shows. It travels in the state, as `mode`."""
        with self._changed:
            self._mode = {"mode": view}
            self.publish(self._messages[-1].state, [])

    def with_mode(self, state: Mapping[str, Any]) -> dict[str, Any]:
        return {**state, **self._mode}

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def stream(self, heartbeat_s: float = HEARTBEAT_S) -> Iterator[bytes]:
        """The current state, then every update, as server-sent events."""
        with self._changed:
            seen, current = self._count, self._messages[-1].state
        yield encode(current, [])
        while True:
            with self._changed:
                if seen == self._count and not self._closed:
                    self._changed.wait(heartbeat_s)
                if self._closed:
                    return
                missed = min(self._count - seen, len(self._messages))
                fresh = [self._messages[index] for index in range(-missed, 0)]
                seen = self._count
            yield b"".join(message.encoded() for message in fresh) or HEARTBEAT
