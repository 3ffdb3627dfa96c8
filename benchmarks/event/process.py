"""The table's process from outside: starting it, killing it, and talking to it."""

import http.client
import json
import os
import re
import secrets
import socket
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from multiprocessing import Pipe
from pathlib import Path

ROOT = Path(__file__).parents[2]
UNIT = (ROOT / "hardware/system/dicetable.service").read_text("utf-8")
SERVICES_ENVIRONMENT = dict(re.findall(r"^Environment=(\w+)=(.*)", UNIT, re.M))
PATIENCE_S = 60
LOST = (OSError, EOFError, http.client.HTTPException)


class StuckError(Exception):
    """The table would need a restart by hand."""


class TableProcess:
    """After `kill`, `revive` plays systemd's part. An exit that nobody asked for is StuckError."""

    def __init__(self, folder: Path, pace: str, fps: int, settings: str = "") -> None:
        self.data = folder / "data"
        self.killed = False
        self.start_times_s: list[float] = []
        self.log: deque[str] = deque(maxlen=60)
        self.tracebacks = 0
        self.peak_mb = 0.0
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        (folder / "settings.toml").write_text(settings)
        self._token = secrets.token_hex(16)
        self._arguments = [
            *(pace, str(fps), "--pins", "mock", "--host", "127.0.0.1", "--port", str(self.port)),
            *("--data", str(self.data), "--settings", str(folder / "settings.toml")),
        ]

    def __enter__(self) -> "TableProcess":
        try:
            self.start()
        except BaseException as error:
            self.__exit__(type(error))
            raise
        return self

    def __exit__(self, error_type, *_) -> None:
        if error_type:
            print("The table's log:", *self.log, sep="\n  ", file=sys.stderr)
            self._process.kill()
        self.stop()

    def start(self, first: tuple = ()) -> None:
        """Returns once it answers on its port. It is asked `first` as early as can be."""
        began = time.monotonic()
        self._link, theirs = Pipe()
        command = [sys.executable, "-m", "benchmarks.event.inside", str(theirs.fileno())]
        # The log goes through a pipe, which a full disk cannot refuse.
        self._process = subprocess.Popen(
            command + self._arguments,
            cwd=ROOT,
            env=os.environ | SERVICES_ENVIRONMENT | {"DICETABLE_API_TOKEN": self._token},
            pass_fds=[theirs.fileno()],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,  # Ctrl-C is for the benchmark alone.
        )
        theirs.close()
        threading.Thread(target=self._keep_log, args=(self._process.stdout,), daemon=True).start()
        self.killed = False
        self._http = self.connect()
        if first:
            self.ask(*first)
        self.await_true(self._answers, "answer")
        self.start_times_s.append(time.monotonic() - began)

    def stop(self) -> int:
        self._http.close()
        self._note_peak()
        self._process.terminate()
        try:
            return self._process.wait(PATIENCE_S)
        finally:
            self._process.kill()
            self._link.close()

    def kill(self) -> None:
        self.killed = True
        self._note_peak()
        self._process.kill()

    def revive(self) -> None:
        if not self.killed:
            raise StuckError(f"The table stopped answering. Exit status: {self._process.poll()}")
        self.stop()
        self.start()

    def ask(self, *message):
        """Call a method of `inside.Hands`."""
        self._link.send(message)
        return self._link.recv()

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)

    def request(self, path: str, body: dict | None = None) -> tuple[int, bytes]:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        method, sent = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        # The server may have closed a kept connection. Every command that is sent has an id.
        for last_try in (False, True):
            try:
                self._http.request(method, path, sent, headers)
                response = self._http.getresponse()
                return response.status, response.read()
            except LOST:
                self._http.close()
                if last_try:
                    raise
        raise AssertionError

    def state(self) -> dict:
        return json.loads(self.request("/api/v1/state")[1])

    def await_true(self, check: Callable[[], object], what: str):
        give_up_at, pause_s = time.monotonic() + PATIENCE_S, 0.001
        while not (found := check()):
            if time.monotonic() > give_up_at or not (self.killed or self._process.poll() is None):
                raise StuckError(f"The table did not {what}.")
            time.sleep(pause_s)
            pause_s = min(2 * pause_s, 0.02)
        return found

    def memory_mb(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        found = re.search(rf"{field}:\s*(\d+)", status)  # A dead process has no such line.
        return int(found[1]) * 1024 / 1e6 if found else 0.0

    def open_files(self) -> int:
        return len(list(Path(f"/proc/{self._process.pid}/fd").iterdir()))

    def _note_peak(self) -> None:
        if self._process.returncode is None:
            self.peak_mb = max(self.peak_mb, self.memory_mb("VmHWM"))

    def _answers(self) -> bool:
        try:
            return self.request("/healthz")[0] == 200
        except LOST:
            return False

    def _keep_log(self, lines) -> None:
        with lines:
            for line in lines:
                self.tracebacks += line.startswith("Traceback")
                self.log.append(line.rstrip())
