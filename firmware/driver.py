"""State in, signals out: the one object that drives a table's lamps, sound, display and buttons."""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from firmware import meaning
from firmware.board import Board
from firmware.buttons import ButtonPins, Gestures
from firmware.notices import Notices
from firmware.outputs import Outputs, Signals
from firmware.settings import FirmwareSettings
from firmware.shows import SHOWS, Player, Step

if TYPE_CHECKING:
    from controller.reply import Reply, Update
    from controller.table import Table

log = logging.getLogger(__name__)

SHORTEST_TICK_S = 0.01
STEADY_TICK_S = 0.1
STALLED_S = 20.0
FAREWELL_S = 1.0

FAULT_TEXTS = {
    "outputs_failed": "A lamp, a sounder or the bank display cannot be set. Restart the table.",
    "shutdown_failed": "The table could not switch the Pi off. Run the installer again.",
}


class Firmware:
    """Follows a table. Raises GpioError if a pin cannot be claimed.

    Either `start()` its thread, or call `tick()` as a fake clock moves. Every other method may be
    called from any thread, and returns at once. Without `shut_down`, no hold switches anything off.
    """

    def __init__(
        self,
        settings: FirmwareSettings,
        board: Board,
        table: "Table",
        clock: Callable[[], float] = time.monotonic,
        shut_down: Callable[[], None] | None = None,
    ) -> None:
        self._settings = settings
        self._table = table
        self._clock = clock
        self._shut_down = shut_down
        # Presses and updates share one queue, so a press meets the state that was showing.
        self._inbox: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._wake = threading.Event()
        self._closed = False
        self._thread: threading.Thread | None = None
        self._ticked_at = clock()
        self._player = Player()
        self._notices = Notices()
        self._gestures = Gestures(settings.buttons)
        self._on_tap: Callable[[str], None] | None = None
        self._may_shut_down = shut_down is not None
        self._shut_down_at: float | None = None
        self._attracting = False
        self._dark = False
        self._volume = settings.sound.volume
        self._faults: dict[str, str | None] = {}
        self._outputs = Outputs(settings, board)
        try:
            self._buttons = ButtonPins(settings, board, self._queue_edge)
        except BaseException:
            self._outputs.close()
            raise
        self._unsubscribe = table.subscribe(lambda update: self._later(lambda: self._hear(update)))
        self._state: meaning.State = table.state()

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name="firmware", daemon=True)
        self._thread.start()

    def running(self) -> bool:
        """False once the outputs have stopped following the table, for the watchdog."""
        return not self._closed and self._clock() - self._ticked_at < STALLED_S

    def close(self) -> None:
        """Switch every output off and free the pins."""
        if self._closed:
            return
        self._closed = True
        self._unsubscribe()
        self._wake.set()
        if self._thread is not None and self._thread is not threading.current_thread():
            self._thread.join(timeout=2)
        self._buttons.close()
        self._outputs.close()

    @property
    def volume(self) -> int:
        return self._volume

    def set_volume(self, percent: int) -> None:
        """0 mutes both sounders. The buzzer has only one loudness."""
        self._volume = min(100, max(0, percent))

    def show_address(self, host: str, port: int) -> None:
        """Show where the pages are. The same address again changes nothing."""
        self._later(lambda: self._notices.set_address(host, port, self._clock()))

    def show_code(self, code: str | None) -> None:
        """Show a set-up code of up to eight digits, or with None take it down."""
        self._later(lambda: self._notices.set_code(code, self._clock()))

    def play(self, show: str) -> None:
        if show not in SHOWS:
            raise ValueError(f"There is no show {show!r}. Choose from: {', '.join(SHOWS)}.")
        self._later(lambda: self._player.start(show, self._clock()))

    def take_buttons(self, on_tap: Callable[[str], None] | None) -> None:
        """Send taps to `on_tap(button)`, which must not block. None gives them back."""
        self._on_tap = on_tap

    def allow_shutdown(self, allowed: bool) -> None:
        self._may_shut_down = allowed and self._shut_down is not None

    def attract(self, on: bool) -> None:
        """Loop the silent attract show whenever no other show plays."""
        self._attracting = on
        self._wake.set()

    def darken(self, dark: bool) -> None:
        """Keep every output off, the tray light too. The buttons still work."""
        self._dark = dark
        self._wake.set()

    def tick(self) -> None:
        """Take in what has happened, and set the outputs for this moment."""
        if self._closed:
            return
        while not self._inbox.empty():
            self._inbox.get()()
        now = self._ticked_at = self._clock()
        self._follow_hold(now)
        failed = self._outputs.apply(Signals() if self._dark else self._signals(now), now)
        if self._report("outputs", "outputs_failed" if failed else None) and failed:
            log.error("Cannot set %s", ", ".join(failed))

    def next_tick_s(self) -> float:
        """How long the outputs may be left. An exhibit plays all day, so shows are not polled."""
        longest_s = SHORTEST_TICK_S if self._outputs.buzzing else STEADY_TICK_S
        # From the last tick, or a step that has ended since would be slept through.
        step_s = self._player.next_change_s(self._ticked_at) - (self._clock() - self._ticked_at)
        return min(longest_s, max(step_s, SHORTEST_TICK_S))

    def _run(self) -> None:
        try:
            while not self._closed:
                self._wake.clear()
                self.tick()
                self._wake.wait(self.next_tick_s())
        finally:
            self.close()

    def _later(self, action: Callable[[], None]) -> None:
        self._inbox.put(action)
        self._wake.set()

    def _hear(self, update: "Update") -> None:
        if update.state["seq"] != self._state["seq"]:
            self._notices.dismiss()
        self._state = update.state
        for event in update.events:
            if event["type"] in meaning.OUTDATING_EVENTS:
                self._player.stop_below("fault")
            if event["type"] in meaning.EVENT_SHOWS:
                self._player.start(meaning.EVENT_SHOWS[event["type"]], self._clock())
        if not self._state["faults"]:
            self._player.stop("fault")

    def _signals(self, now: float) -> Signals:
        lamps = meaning.steady_lamps(self._state, now)
        if not self._attracting:
            self._player.stop("attract")
        elif self._player.on_stage(now) is None:
            self._player.start("attract", now)
        step = Step(0)
        if scene := self._player.on_stage(now):
            show, step = scene
            lamps = lamps.difference(show.lamps).union(step.lit)
        return Signals(lamps, True, step.buzz, step.tone_hz, self._volume, self._text(now))

    def _text(self, now: float) -> str:
        if self._shut_down_at is not None:
            return "byE"
        if (left_s := self._gestures.hold_left_s(now)) is not None:
            return f"oFF {math.ceil(left_s):2}"
        idle = self._state["phase"] == "idle" and not self._attracting
        notice = self._notices.page(now, idle)
        return notice or ("PLAy" if self._attracting else meaning.bank_text(self._state))

    def _queue_edge(self, button: str, pressed: bool) -> None:
        at = self._clock()
        self._later(lambda: self._take_edge(button, pressed, at))

    def _take_edge(self, button: str, pressed: bool, at: float) -> None:
        if not self._gestures.is_tap(button, pressed, at, self._may_shut_down):
            return
        self._report("shutdown", None)
        if (on_tap := self._on_tap) is None:
            command = meaning.command_for(button, self._state)
            self._table.submit(command, source="button").add_done_callback(self._hear_reply)
            return
        try:
            on_tap(button)
        except Exception:
            log.exception("The mode could not act on the %s button", button)

    def _hear_reply(self, reply: "Future[Reply]") -> None:
        if not reply.result().ok:
            self.play("refused")

    def _follow_hold(self, now: float) -> None:
        if (left_s := self._gestures.hold_left_s(now)) is not None:
            # Ask the pin itself: an edge can be lost, and that must not switch the table off.
            button = self._settings.buttons.shutdown_button
            if not (self._may_shut_down and self._buttons.is_down(button)):
                self._gestures.end_hold()
            elif left_s <= 0:
                self._gestures.end_hold()
                self._player.start("shutdown", now)
                self._shut_down_at = now + FAREWELL_S
        if self._shut_down and self._shut_down_at is not None and now >= self._shut_down_at:
            self._shut_down_at = math.inf
            try:
                self._shut_down()
            except OSError as error:
                log.error("Cannot shut down: %s", error)
                self._shut_down_at = None
                self._report("shutdown", "shutdown_failed")

    def _report(self, part: str, code: str | None) -> bool:
        """Tell the table of a fault or its end, once. Returns whether this was news."""
        if self._faults.get(part) == code:
            return False
        self._faults[part] = code
        self._table.report_fault(part, code, FAULT_TEXTS[code] if code else "")
        return True
