"""Rendered photos and clips, and the command as a process of its own."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from contextlib import contextmanager

import cv2

from tests.controller.modes.helpers import Clock
from vision.simulator.camera import FPS, SimulatedCamera

DICETABLE = (sys.executable, "-m", "dicetable")
TOKEN = "a-token-for-the-tests"
PATIENCE_S = 60


def frames_of(throws, seed=1):
    """An empty tray, and then each throw. One given as a set lands cocked."""
    clock = Clock()
    camera = SimulatedCamera(seed, clock, clock.advance)
    camera.open()
    yield from (camera.read().image for _ in range(FPS // 3))
    for faces in throws:
        camera.throw(len(faces), sorted(faces), unsure=isinstance(faces, set))
        while camera.busy:
            yield camera.read().image


def photo_of(faces, path):
    *_, last = frames_of([faces])
    assert cv2.imwrite(str(path), last)
    return path


def clip_of(throws, path):
    """Motion JPEG in an AVI, which every build of OpenCV can write."""
    writer = None
    for image in frames_of(throws):
        size = image.shape[1::-1]
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), FPS, size)
        writer.write(image)
    writer.release()
    return path


class Served:
    """A table that is running, as another program meets it."""

    def __init__(self, process, url):
        self.process, self.url = process, url

    def get(self, path):
        with urllib.request.urlopen(self.url + path, timeout=PATIENCE_S) as reply:
            return json.load(reply)

    def do(self, name, token=TOKEN, **fields):
        return self.post("/api/v1/commands", {"do": name, **fields}, token)

    def post(self, path, body, token=TOKEN):
        """Returns the HTTP status and the reply."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        request = urllib.request.Request(self.url + path, json.dumps(body).encode(), headers)
        try:
            reply = urllib.request.urlopen(request, timeout=PATIENCE_S)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            return reply.status, json.load(reply)

    def wait_for(self, wanted):
        """Follow the event stream until the state is one that is wanted."""
        with urllib.request.urlopen(f"{self.url}/api/v1/events", timeout=PATIENCE_S) as stream:
            for line in stream:
                if line.startswith(b"data:") and wanted(state := json.loads(line[5:])["state"]):
                    return state
        raise AssertionError("The table stopped first.")

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        return self.ending()

    def ending(self):
        """Returns the exit status, and what was not yet read of the output."""
        output = self.process.stdout.read()  # `communicate` would miss what is already buffered.
        return self.process.wait(), output


@contextmanager
def serving(*arguments, program=DICETABLE, cwd=None, **environment):
    """Start a command that serves pages, and wait until it has printed their address."""
    with subprocess.Popen(
        [*program, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | {"DICETABLE_API_TOKEN": TOKEN, **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        # A table that never gets there must fail the test, and not hang it.
        limit = threading.Timer(2 * PATIENCE_S, process.kill)
        limit.start()
        try:
            said = ""
            while not (address := re.search(r"http://[\w.]+:\d+", said)):
                line = process.stdout.readline()
                assert line, said
                said += line
            yield Served(process, address[0])
        finally:
            limit.cancel()
            process.kill()
