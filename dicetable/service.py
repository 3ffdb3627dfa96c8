"""Runs a whole table as a process: its port, its signals, and systemd's watchdog."""

import contextlib
import errno
import logging
import os
import queue
import signal
import sys
import time
from collections.abc import Callable, Iterator

from flask import Flask

from dicetable.errors import CommandError
from dicetable.heap import give_back_memory
from dicetable.settings import TOKEN_VARIABLE
from dicetable.wiring import WholeTable
from firmware.systemd import Notifier
from web.addresses import network_address
from web.server import Server

log = logging.getLogger(__name__)

EVERYWHERE = ("0.0.0.0", "::")
LOOPBACK = "127.0.0.1"
BEAT_S = 1.0
POLL_S = 5.0
# Only a new process frees a hung camera. Hand entry gets this long between restarts.
HUNG_CAMERA_S = 120.0
STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")


class Service:
    """Enter it before the table is built, so that a signal during start-up is a clean stop too."""

    def __init__(self) -> None:
        # Unlike an Event, this queue is safe to touch from a signal handler.
        self._chores: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._notifier = Notifier()
        self._camera_hung = False
        self._handlers = contextlib.ExitStack()

    def __enter__(self) -> "Service":
        logging.basicConfig(format="%(message)s", level=logging.WARNING)
        logging.getLogger("dicetable").setLevel(logging.INFO)
        for name in STOP_SIGNALS:
            number = getattr(signal, name, None)
            if number and not (name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN):
                before = signal.signal(number, lambda *_: self.stop())
                self._handlers.callback(signal.signal, number, before)
        return self

    def __exit__(self, *_: object) -> None:
        self._handlers.close()
        if self._camera_hung:
            # The books are closed and the outputs off. picamera2's exit hook would hang.
            sys.stdout.flush()
            os._exit(1)

    def stop(self) -> None:
        self._chores.put(None)

    def later(self, chore: Callable[[], None]) -> None:
        """From any thread: have `serve` do something that may be slow, such as printing."""
        self._chores.put(chore)

    def serve(
        self, whole: WholeTable, on_ready: Callable[[str], None], *, private: bool = False
    ) -> None:
        """Run until stopped. `on_ready` gets the pages' address.

        A `private` table is one person's: it asks for no PIN, and if the usual port is busy it
        takes any other.
        """
        app = whole.app(os.environ.get(TOKEN_VARIABLE) or None, unlocked=private)
        with _listening(app, whole, private) as server:
            whole.start()
            server.start()
            self._notifier.ready(f"Serving {server.url}")
            on_ready(server.url)
            try:
                self._mind(whole, server)
            finally:
                self._notifier.stopping()
                self._camera_hung = bool(whole.eye and whole.eye.hung)

    def _mind(self, whole: WholeTable, server: Server) -> None:
        poll_at = well_at = time.monotonic()
        while True:
            now = time.monotonic()
            if whole.running():
                self._notifier.alive()
            if now >= poll_at:
                poll_at = now + POLL_S
                whole.monitor.poll()
                give_back_memory()
                _show_address(whole, server)
            if not (whole.eye and whole.eye.hung):
                well_at = now
            elif now - well_at > HUNG_CAMERA_S and "NOTIFY_SOCKET" in os.environ:
                log.error("Stopping, so that systemd starts the table and its camera afresh.")
                return
            with contextlib.suppress(queue.Empty):
                chore = self._chores.get(timeout=BEAT_S)
                if chore is None:
                    return
                chore()


def _show_address(whole: WholeTable, server: Server) -> None:
    # Asked again and again, since a Pi often gets its address after the table has started.
    if whole.firmware and server.host not in (LOOPBACK, "::1"):
        host = network_address() if server.host in EVERYWHERE else server.host
        whole.firmware.show_address(host, server.port)


@contextlib.contextmanager
def _listening(app: Flask, whole: WholeTable, private: bool) -> Iterator[Server]:
    web = whole.settings.web
    host = web.host
    if host.lower() in ("auto", ""):
        host = EVERYWHERE[0] if whole.settings.mode == "croupier" and not private else LOOPBACK
    try:
        server = _bind(app, host, web.port, or_any=private and web.port == type(web)().port)
    except (OSError, TypeError, UnicodeError) as error:
        raise CommandError(_why_not(error, host, web.port)) from error
    try:
        yield server
    finally:
        server.stop()


def _bind(app: Flask, host: str, port: int, or_any: bool) -> Server:
    try:
        return Server(app, host, port)
    except OSError as error:
        if or_any and error.errno == errno.EADDRINUSE:
            return Server(app, host, 0)
        raise


def _why_not(error: Exception, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use. Stop the program that has it, or choose another --port."
    if number == errno.EACCES:
        return f"This user may not listen on port {port}. Choose a --port above 1023."
    return (
        f"Cannot listen on {host!r}. Give --host an address of this machine, {LOOPBACK} for "
        f"this machine alone, or {EVERYWHERE[0]} for the whole network."
    )
