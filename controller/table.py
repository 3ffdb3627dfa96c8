"""The table: one queue that every command and sighting goes through."""

import logging
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from controller.books import backups
from controller.books.entry import Tip
from controller.books.photos import Album, photo_file
from controller.books.records import Records
from controller.books.store import Store
from controller.books.upkeep import StoppedError, Upkeep
from controller.camera import CameraView, Sighting
from controller.clerk import Clerk
from controller.errors import BooksError, DamageError
from controller.reply import Reply, Update
from controller.rules.events import Json
from controller.rules.refusal import RefusalError
from controller.settings import BooksSettings
from controller.texts import message
from controller.worker import ClosedError, Worker

MOST_WAITING_COMMANDS = 1000
MOST_WAITING_PHOTOS = 8
#: How often books that could not be written are tried again.
RETRY_S = 1.0
#: Rebuilding or restoring a long journal on a Pi takes minutes, and is no stall.
STALLED_S, STALLED_REBUILDING_S = 30.0, 1800.0

log = logging.getLogger(__name__)


class Table:
    """Opens the books in `data`, or scratch ones. Raises BooksError. Any thread may use it.

    After `start()`, one thread of its own changes the state. Before, each call does its work at
    once and `tick()` does what is timed, so that a test needs no thread. `clock` only labels
    entries; `timer` measures intervals.
    """

    def __init__(
        self,
        data: Path | None = None,
        settings: BooksSettings | None = None,
        clock: Callable[[], float] = time.time,
        timer: Callable[[], float] = time.monotonic,
    ) -> None:
        self._settings = settings or BooksSettings()
        self._timer = timer
        self._retry_at = timer()
        self._subscribers: tuple[Callable[[Update], None], ...] = ()
        self._durable = data is not None
        self._queue = Worker("table", self._retry)
        self._photos = Worker("photos")
        self._chores = Worker("books", self._keep_up)
        with ExitStack() as parts:
            if data is None:
                data = Path(parts.enter_context(tempfile.TemporaryDirectory(prefix="dicetable-")))
            self._data = data
            self._store = Store(data, clock, durable=self._durable)
            parts.callback(self._store.close)
            self._album = Album(data, self._settings)
            self._upkeep = Upkeep(self._store.file, self._settings, timer)
            self._clerk = Clerk(self._store, clock, self._tell, self._keep_photo)
            self.records = Records(data)
            self._parts = parts.pop_all()

    def __enter__(self) -> "Table":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def start(self) -> None:
        for worker in (self._photos, self._queue, self._chores):
            worker.start()

    def tick(self) -> None:
        """Do what is due, on a table that was not started."""
        if not self._queue.started:
            self._give(self._retry)
            self._keep_up()

    def running(self) -> bool:
        """False once the queue has stopped moving, for the watchdog."""
        patience = STALLED_REBUILDING_S if self._store.rebuilding else STALLED_S
        return not self._upkeep.stopped and self._queue.silent_s() < patience

    def close(self) -> None:
        """Answer the commands that wait, then let go of the books."""
        self._upkeep.stopped = True
        self._chores.close()
        idle = self._queue.close()
        self._photos.close()
        if idle:
            self._parts.close()

    def state(self) -> Json:
        """Never waits. The state is shared: never change it."""
        return self._clerk.state

    def camera_view(self) -> CameraView:
        return self._clerk.view

    def subscribe(self, subscriber: Callable[[Update], None]) -> Callable[[], None]:
        """`subscriber` runs on the table's thread and must only hand off. Returns its removal."""

        def unsubscribe() -> None:
            self._subscribers = tuple(s for s in self._subscribers if s is not subscriber)

        self._subscribers = (*self._subscribers, subscriber)
        return unsubscribe

    def submit(self, command: Any, source: str = "api") -> Future[Reply]:
        """Queue a command, as parsed JSON or as its text. Never waits, and never raises."""
        return self._ask(lambda: self._clerk.obey(command, source))

    def execute(self, command: Any, source: str = "api") -> Reply:
        """As `submit`, but waits. If the reply is ok, the entry is on the disk."""
        return self.submit(command, source).result()

    def preview(self, command: Any) -> Reply:
        """The refusal or the details that a command would get. Nothing changes."""
        return self._ask(lambda: self._clerk.obey(command, "preview", preview=True)).result()

    def sight(self, sighting: Sighting) -> None:
        self._give(lambda: self._clerk.see(sighting))

    def report_fault(
        self, part: str, code: str | None, text: str = "", values: Json | None = None
    ) -> None:
        """Each part has at most one fault. No code clears it."""
        said = {"code": code, "text": text, "values": values or {}} if code else None
        self._give(lambda: self._clerk.report(part, said))

    def photo(self, seq: int) -> bytes | None:
        return self.records.photo(seq)

    def backups(self) -> list[Path]:
        """Newest first."""
        return backups.listing(self._data)

    def backup(self) -> Path:
        """Play goes on meanwhile. Raises BooksError."""
        return backups.take(self._store.file, backups.ASKED)

    def restore(self, backup: Path) -> Json:
        """Check a backup, keep the present books, and go on from it. Raises BooksError."""
        with self._store.staged(backup) as staged:
            try:
                said = self._queue.give(lambda: self._clerk.restore(staged)).result()
            except ClosedError:
                raise BooksError("stopped") from None
        # Recovery goes by the newest backup, which must not be of the books just replaced.
        self._chore(self._upkeep.back_up)
        return said

    def _ask(self, job: Callable[[], Reply]) -> Future[Reply]:
        code = "busy"
        if self._queue.waiting < MOST_WAITING_COMMANDS:
            with suppress(ClosedError):
                return self._queue.give(job)
            code = "stopped"
        refused: Future[Reply] = Future()
        refused.set_result(self._clerk.refuse(RefusalError(code)))
        return refused

    def _give(self, job: Callable[[], None]) -> None:
        with suppress(ClosedError):
            self._queue.give(job).add_done_callback(_log_failure)

    def _tell(self, update: Update) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(update)
            except Exception:
                log.exception("A subscriber failed")

    def _keep_photo(self, tip: Tip, sighting: Sighting) -> None:
        photo = sighting.photo
        if photo is None or self._settings.photos == "none":
            return
        file = photo_file(self._data, tip.seq, tip.checksum)
        if self._photos.waiting < MOST_WAITING_PHOTOS:
            with suppress(ClosedError):
                self._photos.give(lambda: self._album.add(file, photo, sighting.places))
        else:
            log.warning("The photo %s was not kept: the disk is too slow", file.name)

    def _retry(self) -> None:
        if self._clerk.unwell and self._timer() >= self._retry_at:
            self._clerk.try_again()
            self._retry_at = self._timer() + RETRY_S

    def _keep_up(self) -> None:
        if not self._store.checked:
            self._store.checked = True
            self._chore(self._upkeep.check)
        if self._durable and self._upkeep.backup_is_due(self.state()["seq"]):
            self._chore(self._upkeep.back_up)

    def _chore(self, chore: Callable[[], None]) -> None:
        fault = None
        try:
            chore()
        except StoppedError:
            return
        except DamageError as error:
            log.error("%s", error)
            self._give(self._clerk.found_damage)
        except BooksError as error:
            log.warning("%s", error)
            fault = message("backup_failed")
        self._give(lambda: self._clerk.report("backups", fault))


def _log_failure(future: Future[None]) -> None:
    if error := future.exception():
        log.error("The table failed at a job", exc_info=error)
