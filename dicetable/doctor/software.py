"""Are the libraries there, and does the reader keep up on this machine?"""

import contextlib
import importlib
import platform
import re
import sqlite3
import statistics
import time
from collections.abc import Iterator
from importlib import metadata

from dicetable.doctor import Finding

REINSTALL = "On a Pi, run `sudo hardware/install.sh` again. Elsewhere, install into a new venv."
MODULES = {"opencv-python-headless": "cv2", "pillow": "PIL"}
PI_LIBRARIES = ("picamera2", "lgpio", "spidev")
# Bookworm's setuptools writes `flask (>=2.2)`, and later ones `flask>=2.2`.
REQUIREMENT = re.compile(r"([\w-]+) ?\(?>=([\d.]+)\)?")
READS = 9
DIE_PIXELS = 40.0  # A 16 mm die in the build guide's tray.
SLOW_MS = 300  # Several readings must agree, so beyond this a throw takes over a second to call.


def check_versions() -> Iterator[Finding]:
    found = [f"dicetable {metadata.version('dicetable')}", f"Python {platform.python_version()}"]
    found.append(f"SQLite {sqlite3.sqlite_version}")
    problems = []
    for requirement in metadata.requires("dicetable") or []:
        if not (needed := REQUIREMENT.fullmatch(requirement)):
            continue  # An extra's.
        name, oldest = needed.groups()
        try:
            version = _version(name)
        except (ImportError, ValueError) as error:  # ValueError: built for another numpy.
            problems.append(f"{name} cannot be loaded ({error}).")
            continue
        found.append(f"{MODULES.get(name, name)} {version}")
        if _numbers(version) < _numbers(oldest):
            problems.append(f"{name} is {version}, and must be {oldest} or later.")
    for name in PI_LIBRARIES:  # The camera's and the pins' own checks say if one is needed.
        with contextlib.suppress(metadata.PackageNotFoundError):
            found.append(f"{name} {metadata.version(name)}")
    yield Finding("versions", "ok", ", ".join(found))
    for problem in problems:
        yield Finding("versions", "fail", problem, REINSTALL)


def check_reader() -> Iterator[Finding]:
    import numpy as np

    from dicetable.cores import spare_a_core
    from vision.reader import Reader
    from vision.render.geometry import Camera
    from vision.render.scenes import render_throw

    image = render_throw(np.random.default_rng(1), Camera(1280, 720, DIE_PIXELS), 2).image
    spare_a_core()
    reader = Reader()
    times_ms = []
    for _ in range(READS):
        began = time.perf_counter()
        reader.read(image, DIE_PIXELS)
        times_ms.append((time.perf_counter() - began) * 1000)
    typical_ms = statistics.median(times_ms)
    text = f"Reading two rendered dice at 1280 by 720 takes {typical_ms:.0f} ms."
    if typical_ms > SLOW_MS:
        remedy = "Throws will be called late. Check power and heat, and close other programs."
        yield Finding("reader", "warn", text, remedy)
    else:
        yield Finding("reader", "ok", text)


def _version(name: str) -> str:
    module = importlib.import_module(MODULES.get(name, name))
    # apt's OpenCV has no metadata, and Flask is dropping `__version__`.
    return str(module.__version__) if name in MODULES else metadata.version(name)


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
