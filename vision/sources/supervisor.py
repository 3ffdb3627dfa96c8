"""Keeps a camera going: a lost, frozen or hung one is a fault, and is opened again."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import numpy as np

from vision.sources.base import Controls, EndOfClip, Frame, FrameSource, Lockable, SourceError

log = logging.getLogger(__name__)

FIRST_RETRY_S, LONGEST_RETRY_S = 1.0, 15.0
SLOW_CALL_S = 15.0  # to open, focus or close
HUNG_S = 30.0  # a call that is this long overdue will not come back
MOST_STUCK = 2
CHECK_EVERY_S = 0.25
LIT = (8, 247)  # a picture all outside these levels may well repeat exactly


class Connection:
    """One thread's dealings with the source. Once abandoned, it touches nothing more."""

    def __init__(self) -> None:
        self.due_s: float | None = None  # when the call in progress must be back
        self.abandoned = False
        self.is_open = False
        self.held: Controls = {}
        self.last: Frame | None = None
        self.changed_s = 0.0


class Supervisor:
    """`on_frame` also gets whether the frame is the first after a break.

    `start` runs `step` and `check` on a thread each. A test on a fake clock calls them itself.
    """

    def __init__(
        self,
        source: FrameSource,
        timeout_s: float,
        on_frame: Callable[[Frame, bool], None],
        on_fault: Callable[[SourceError | None], None],
        on_end: Callable[[], None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.controls: Controls = {}  # held by a camera that can, from its next frame on
        self.connection = Connection()
        self._source = source
        self._timeout_s = timeout_s
        self._on_frame = on_frame
        self._on_fault = on_fault
        self._on_end = on_end
        self._clock = clock
        self._retry_s = FIRST_RETRY_S
        self._fault: str | None = None
        self._fault_lock = threading.Lock()
        self._stuck: list[Connection] = []
        self._locking: Future[Controls] | None = None
        self._stopping = threading.Event()
        self._capturer: threading.Thread | None = None

    def start(self) -> None:
        self._start_capturing()
        threading.Thread(target=self._keep_checking, name="camera-check", daemon=True).start()

    def stop(self, timeout_s: float = 2.0) -> None:
        self._stopping.set()
        if self._capturer:
            self._capturer.join(timeout_s)

    def lock(self) -> Future[Controls]:
        """Have the camera hold its exposure, colour and focus. One that cannot gives nothing."""
        locking: Future[Controls] = Future()
        if isinstance(self._source, Lockable):
            self._locking = locking
        else:
            locking.set_result({})
        return locking

    def step(self, connection: Connection) -> float | None:
        """Open the source or read a frame. Returns the wait until the next step, if any."""
        try:
            if connection.is_open:
                self._hold_controls(connection)
                self._read(connection)
            else:
                with self._deadline(connection, SLOW_CALL_S):
                    self._source.open()
                connection.is_open, connection.held, connection.last = True, {}, None
        except EndOfClip:
            self._on_end()
            return None
        except SourceError as error:
            return self._give_up(connection, error)
        except Exception:
            log.exception("The camera failed")
            return self._give_up(connection, SourceError("camera_lost"))
        return None if connection.abandoned else 0

    def check(self) -> bool:
        """Abandon a call that is overdue. Returns whether there is a new `connection` to run."""
        now, connection = self._clock(), self.connection
        due_s = connection.due_s
        if not connection.abandoned and due_s is not None and now > due_s:
            connection.abandoned = True
            self._stuck.append(connection)
            self._report(SourceError("camera_lost"))
        self._stuck = [stuck for stuck in self._stuck if stuck.due_s is not None]
        if self._fault and any(now > (stuck.due_s or now) + HUNG_S for stuck in self._stuck):
            self._report(SourceError("camera_hung"))
        if not connection.abandoned or len(self._stuck) >= MOST_STUCK:
            return False
        self.connection = Connection()
        return True

    def _read(self, connection: Connection) -> None:
        with self._deadline(connection, self._timeout_s + 1):
            frame = self._source.read(self._timeout_s)
        if frame is None or connection.abandoned:
            return
        now, last = self._clock(), connection.last
        connection.last = frame
        repeated = last is not None and self._source.live and _repeats(frame, last)
        if not (repeated and _is_lit(frame)):
            connection.changed_s = now
            # A frozen camera gives one good frame each time that it is opened.
            if last is not None or self._fault != "camera_frozen":
                self._retry_s = FIRST_RETRY_S
                self._report(None)
        elif now - connection.changed_s >= self._timeout_s:
            raise SourceError("camera_frozen")
        # Dice that were tumbling when the picture froze would seem to lie at rest.
        if not repeated:
            self._on_frame(frame, last is None)

    def _hold_controls(self, connection: Connection) -> None:
        source, locking, controls = self._source, self._locking, self.controls
        if not (locking or controls != connection.held) or not isinstance(source, Lockable):
            return
        with self._deadline(connection, SLOW_CALL_S):
            if locking:
                self.controls = connection.held = source.lock()
                self._locking = None
                locking.set_result(connection.held)
            else:
                source.restore(controls)
                connection.held = controls

    def _give_up(self, connection: Connection, error: SourceError) -> float | None:
        if connection.abandoned:
            return None
        self._report(error)
        self._close(connection)
        if error.code.startswith("clip_") or connection.abandoned:
            return None  # a clip played again would call its throws again
        wait_s, self._retry_s = self._retry_s, min(2 * self._retry_s, LONGEST_RETRY_S)
        return wait_s

    def _close(self, connection: Connection) -> None:
        connection.is_open = False
        try:
            with self._deadline(connection, SLOW_CALL_S):
                self._source.close()
        except Exception:
            log.exception("The camera did not close")

    def _report(self, error: SourceError | None) -> None:
        code = error.code if error else None
        with self._fault_lock:
            still_hung = code and self._fault == "camera_hung" and self._stuck
            if code != self._fault and not still_hung:
                self._fault = code
                self._on_fault(error)

    @contextmanager
    def _deadline(self, connection: Connection, seconds: float) -> Iterator[None]:
        connection.due_s = self._clock() + seconds
        try:
            yield
        finally:
            connection.due_s = None

    def _start_capturing(self) -> None:
        self._capturer = threading.Thread(
            target=self._keep_capturing, args=(self.connection,), name="camera", daemon=True
        )
        self._capturer.start()

    def _keep_capturing(self, connection: Connection) -> None:
        while (wait_s := self.step(connection)) is not None and not self._stopping.wait(wait_s):
            pass
        if not connection.abandoned:
            self._close(connection)

    def _keep_checking(self) -> None:
        while not self._stopping.wait(CHECK_EVERY_S):
            if self.check():
                self._start_capturing()


def _repeats(frame: Frame, last: Frame) -> bool:
    return np.array_equal(frame.image[::8], last.image[::8])


def _is_lit(frame: Frame) -> bool:
    return bool(LIT[0] < frame.image[::8, ::8].mean() < LIT[1])
