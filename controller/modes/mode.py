"""What the modes share: a stand-in for the croupier, with a queue and a thread of its own."""

import logging
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from controller.reply import Update
from controller.rules.events import Json
from controller.table import Table

T = TypeVar("T")

log = logging.getLogger(__name__)

TICK_S = 0.2
RETRY_S = 1.0
STALLED_S = 20.0
# Mashed buttons must not go on acting long after the hands have gone.
MOST_WAITING_PRESSES = 4


class Cabinet(Protocol):
    """The lamps and sounders, as far as a mode has a say in them."""

    def attract(self, on: bool) -> None: ...

    def darken(self, dark: bool) -> None: ...

    def play(self, show: str) -> None: ...


class Press(NamedTuple):
    """An action and what was chosen with it. A button has no choice, and means "the next"."""

    action: str
    choice: object = None


class Mode(ABC):
    """Sends the table the commands that a croupier would.

    Either `start()` its thread, or call `tick()` as a fake clock moves. The other public methods
    may be called from any thread, and return at once.
    """

    ACTIONS: ClassVar[tuple[str, ...]]

    def __init__(self, table: Table, cabinet: Cabinet | None, clock: Callable[[], float]) -> None:
        self._table = table
        self._cabinet = cabinet
        self._clock = clock
        self._updates: deque[Update] = deque()
        self._presses: deque[Press] = deque(maxlen=MOST_WAITING_PRESSES)
        self._watchers: list[Callable[[Json], None]] = []
        self._view: Json = {}
        self._wake = threading.Event()
        self._closed = False
        self._thread: threading.Thread | None = None
        self._ticked_at = clock()
        self._retry_at = self._ticked_at
        self._unsubscribe = table.subscribe(self._queue_update)

    def view(self) -> Json:
        """What the screen shows besides the table's state. It is shared: never change it."""
        return self._view

    def subscribe(self, watcher: Callable[[Json], None]) -> None:
        """`watcher` gets each new view on the mode's thread, and must only hand it off."""
        self._watchers.append(watcher)

    def press(self, action: str, choice: object = None) -> None:
        """A tap on the screen. One that makes no sense just now is ignored."""
        if action not in self.ACTIONS:
            raise ValueError(f"There is no such action. Choose from: {', '.join(self.ACTIONS)}.")
        self._presses.append(Press(action, choice))
        self._wake.set()

    def press_button(self, number: int) -> None:
        """A tap on one of the four buttons, from 0, which are as the view's `buttons` says."""
        if button := self._view["buttons"][number]:
            self.press(button["action"])

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name="mode", daemon=True)
        self._thread.start()

    def running(self) -> bool:
        """False once the mode has stopped minding the table, for the watchdog."""
        return not self._closed and self._clock() - self._ticked_at < STALLED_S

    def close(self) -> None:
        self._closed = True
        self._unsubscribe()
        self._wake.set()
        if self._thread is not None:
            self._thread.join(timeout=2)

    def tick(self) -> None:
        """Take in what has happened, and make the table ready for what comes next."""
        self._catch_up()
        for _ in range(len(self._presses)):
            self._act(self._presses.popleft())
            self._catch_up()
        self._ticked_at = self._clock()
        view = self._describe()
        if view != self._view:
            self._view = view
            for watcher in self._watchers:
                watcher(view)

    def _catch_up(self) -> None:
        # The state is read first, so that `_serve` never acts on one whose events are unheard.
        state = self._table.state()
        while self._updates:
            update = self._updates.popleft()
            state = update.state
            self._hear(update)
        if self._clock() >= self._retry_at and not self._serve(state):
            self._retry_at = self._clock() + RETRY_S

    def _send(self, *commands: Json) -> bool:
        """Run commands in turn, stopping at a refusal, such as when the disk is full."""
        return all(self._table.execute(command, source="mode").ok for command in commands)

    def _dismiss(self, state: Json) -> bool:
        """Call the unsure throw a no throw. Its photo stays in the books."""
        if not self._send({"do": "no_throw", "seq": state["seq"]}):
            return False
        self._signal_doubt_again()
        return True

    def _signal_doubt_again(self) -> None:
        """The command that settles a doubt cuts its show short."""
        if self._cabinet:
            self._cabinet.play("unsure")

    def _queue_update(self, update: Update) -> None:
        self._updates.append(update)
        self._wake.set()

    def _run(self) -> None:
        while not self._closed:
            self._wake.clear()
            try:
                self.tick()
            except Exception:
                # If it keeps failing, `running` turns false and the service is restarted.
                log.exception("The mode could not mind the table")
            self._wake.wait(TICK_S)

    @abstractmethod
    def _hear(self, update: Update) -> None:
        """Note what happened at the table, sending no command."""

    @abstractmethod
    def _act(self, press: Press) -> None: ...

    @abstractmethod
    def _serve(self, state: Json) -> bool:
        """Send whatever the state calls for. After False, the next try waits a second."""

    @abstractmethod
    def _describe(self) -> Json: ...


def pick(options: Sequence[T], current: object, choice: object) -> T:
    """The option chosen, or else the one after the current one."""
    if choice in options:
        return options[options.index(choice)]
    return options[(options.index(current) + 1) % len(options) if current in options else 0]
