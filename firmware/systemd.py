"""What the table says to systemd: ready, still alive, stopping, and switch off."""

import contextlib
import os
import socket
import subprocess
import time
from collections.abc import Callable, Mapping

ANSWER_WAIT_S = 15


class Notifier:
    """Speaks sd_notify. Outside a `Type=notify` service it does nothing."""

    def __init__(
        self, environ: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.monotonic
    ) -> None:
        address = environ.get("NOTIFY_SOCKET", "")
        self._address = f"\0{address[1:]}" if address.startswith("@") else address
        limit_us = environ.get("WATCHDOG_USEC", "")
        self._ping_every_s = int(limit_us) / 1e6 / 4 if limit_us.isdecimal() else None
        self._clock = clock
        self._pinged_at = float("-inf")

    def ready(self, status: str) -> None:
        """Start-up is over. `status` is the line that `systemctl status` shows."""
        self._send(f"READY=1\nSTATUS={' '.join(status.split())}")

    def alive(self) -> None:
        """Call about once a second, and only while the game loop advances."""
        now = self._clock()
        if self._ping_every_s is not None and now - self._pinged_at >= self._ping_every_s:
            self._pinged_at = now
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        # A message that is lost must not stop the game; the watchdog deals with the rest.
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as link:
            link.setblocking(False)
            link.sendto(message.encode(), self._address)


def power_off() -> None:
    """Ask systemd to shut the Pi down, which stops the table cleanly first. Raises OSError.

    The installer's polkit rule allows this to the service's user.
    """
    command = ["systemctl", "--no-ask-password", "poweroff"]
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=ANSWER_WAIT_S)
    except subprocess.CalledProcessError as error:
        raise OSError(error.stderr.decode(errors="replace").strip()) from error
    except subprocess.TimeoutExpired as error:
        raise OSError("systemd did not answer") from error


def service_running() -> bool:
    """Whether the installed table is running, and so holds the camera and the pins."""
    try:
        command = ["systemctl", "is-active", "dicetable.service"]
        answer = subprocess.run(command, capture_output=True, text=True, timeout=ANSWER_WAIT_S)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return answer.stdout.strip() == "active"
