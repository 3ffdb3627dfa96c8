"""waitress, tuned for many open streams, on threads of the process that owns the table."""

import contextlib
import logging
import socket
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from web.addresses import url_of
from web.site import site_of

# Threads that streams can never take, so that commands and pages are always answered.
FREE_THREADS = 12
SPARE_CONNECTIONS = 400
# waitress takes in a whole body before anyone is asked for a PIN, so uploads come in pieces.
LARGEST_BODY = 1024**2


class Server:
    """Binds at once, so a port in use raises OSError here. Serves between start and stop."""

    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._site = site_of(app)
        listener = _listen(host, port)
        self.host, self.port = listener.getsockname()[:2]
        self._site.host = self.host
        self._lock = threading.Lock()
        self._stopping = False
        self._channels: dict[int, Any] = {}
        # waitress warns whenever a request waits for a thread, if only for an instant.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._waitress: Any = create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=FREE_THREADS,
            connection_limit=self._site.hub.capacity + SPARE_CONNECTIONS,
            outbuf_high_watermark=131072,
            channel_timeout=20,
            cleanup_interval=5,
            max_request_header_size=16384,
            max_request_body_size=LARGEST_BODY,
            asyncore_use_poll=True,
            log_socket_errors=False,
            clear_untrusted_proxy_headers=True,
            ident="dicetable",
        )
        self._thread = threading.Thread(target=self._waitress.run, name="web", daemon=True)
        self._site.hub.on_streams_changed = self._fit_threads

    @property
    def url(self) -> str:
        """The address at which others reach the table, with no slash at the end."""
        return url_of(self.host, self.port)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """End every stream, close every connection and free the port."""
        with self._lock:
            self._stopping = True
        self._site.hub.close()
        logging.getLogger("waitress").setLevel(logging.ERROR)  # it warns of each request cut off
        self._waitress.task_dispatcher.shutdown(timeout=0.5)
        if self._thread.is_alive():
            # Only the loop's own thread may close the sockets that it is polling.
            with self._lock:
                self._waitress.trigger.pull_trigger(self._close_channels)
            self._thread.join(timeout=5)
        else:
            self._close_channels()

    def _fit_threads(self) -> None:
        """None is kept in reserve: threads take turns, and each that has served holds memory."""
        with self._lock:
            if not self._stopping:
                wanted = self._site.hub.streams + FREE_THREADS
                self._waitress.task_dispatcher.set_thread_count(wanted)

    def _close_channels(self) -> None:
        # A loop that is awake already would close the trigger's pipe before `stop` wrote to it.
        with self._lock:
            wasyncore.close_all(self._channels, ignore_all=True)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Connections inherit both, so a phone that stops reading is dropped within seconds.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65536)
    with contextlib.suppress(AttributeError):  # Linux only
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 10_000)
    return listener
