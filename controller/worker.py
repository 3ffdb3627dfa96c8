"""A queue of jobs and the one thread that does them."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

TICK_S = 0.5
CLOSE_WAIT_S = 10

log = logging.getLogger(__name__)


class ClosedError(Exception):
    """The worker takes no more jobs."""


class Worker:
    """Until `start()`, a job is done at once by whoever gives it, still one at a time."""

    def __init__(self, name: str, tick: Callable[[], None] = lambda: None) -> None:
        self._name = name
        self._tick = tick
        self._jobs: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._working = False
        self._closed = False
        self._seen_at = time.monotonic()

    @property
    def started(self) -> bool:
        return self._thread is not None

    @property
    def waiting(self) -> int:
        return len(self._jobs)

    def silent_s(self) -> float:
        """How long since its thread last finished a job or found none."""
        return time.monotonic() - self._seen_at if self._thread else 0.0

    def give(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        with self._changed:
            if self._closed:
                raise ClosedError
            self._jobs.append((job, future))
            self._changed.notify()
            # A job that gives another must finish first.
            if self._thread is None and not self._working:
                self._working = True
                try:
                    while self._jobs:
                        _do(*self._jobs.popleft())
                finally:
                    self._working = False
        return future

    def start(self) -> None:
        with self._changed:
            if self._thread is None:
                self._seen_at = time.monotonic()
                self._thread = threading.Thread(target=self._run, name=self._name, daemon=True)
                self._thread.start()

    def close(self) -> bool:
        """Do the jobs that wait, and stop. False if one is stuck."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread:
            self._thread.join(CLOSE_WAIT_S)
        return not (self._thread and self._thread.is_alive())

    def _run(self) -> None:
        tick_at = 0.0
        while not self._closed or self._jobs:
            self._seen_at = time.monotonic()
            if self._seen_at >= tick_at:
                tick_at = self._seen_at + TICK_S
                try:
                    self._tick()
                except Exception:
                    log.exception("The %s's upkeep failed", self._name)
            with self._changed:
                self._changed.wait_for(lambda: self._jobs or self._closed, TICK_S)
            if self._jobs:
                _do(*self._jobs.popleft())


def _do(job: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)
