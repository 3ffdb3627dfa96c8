"""Power, heat, clock and disk."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from dicetable.doctor import Finding
from dicetable.folders import LOW_DISK_MB
from firmware.health import HOT_C, Health

SLOW_SYNC_MS = 200


def check_health(health: Health) -> Iterator[Finding]:
    if health.model is None:
        yield Finding("power", "skip", "Power and heat are checked only on a Pi.")
    else:
        yield Finding("board", "ok", health.model)
        yield _power(health)
        yield _heat(health)
    text = time.strftime("It is %Y-%m-%d %H:%M %Z")
    if health.clock_trusted:
        yield Finding("clock", "ok", f"{text}.")
    else:
        remedy = "The game does not mind. For true dates, join a network or fit a clock battery."
        yield Finding("clock", "warn", f"{text}, but nothing has set the clock.", remedy)


def check_disk(data: Path, photo_quota_mb: int) -> Iterator[Finding]:
    """Writes one small file as the journal would, and leaves nothing behind."""
    try:
        folder = next(path for path in (data, *data.absolute().parents) if path.exists())
        free_mb = shutil.disk_usage(folder).free // 1_000_000
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            sync_ms = (time.perf_counter() - began) * 1000
    except OSError as error:
        remedy = "Run this with sudo, or give --data a folder on a disk that can be written to."
        yield Finding("disk", "fail", f"{data} cannot be written to ({error.strerror}).", remedy)
        return
    text = f"{data} has {free_mb:,} MB free, and a safe write takes {sync_ms:.0f} ms."
    if free_mb < LOW_DISK_MB:
        yield Finding("disk", "fail", text, "The table stops when it is full. Make room on it.")
    elif free_mb < LOW_DISK_MB + photo_quota_mb:
        yield Finding("disk", "warn", text, "Make room, or lower photo_quota_mb under [books].")
    elif sync_ms > SLOW_SYNC_MS:
        yield Finding("disk", "warn", text, "Every command waits that long. Use a faster card.")
    else:
        yield Finding("disk", "ok", text)


def _power(health: Health) -> Finding:
    remedy = "Use the official supply, and never run lamps from the Pi's 5 V."
    if health.undervoltage is None:
        return Finding("power", "warn", "vcgencmd gives no answer.", "Run this with sudo.")
    if health.undervoltage:
        return Finding("power", "fail", "The voltage is too low now.", remedy)
    if health.undervoltage_since_boot:
        return Finding("power", "warn", "The voltage has dipped since the Pi started.", remedy)
    return Finding("power", "ok", "The voltage has held since the Pi started.")


def _heat(health: Health) -> Finding:
    if health.temperature_c is None:
        return Finding("heat", "skip", "This system gives no temperature.")
    text = f"The processor is at {health.temperature_c:.0f} °C."
    remedy = "Fit a fan, and give the case vents."
    if health.temperature_c >= HOT_C:
        return Finding("heat", "fail", text, remedy)
    # Low voltage slows the Pi too, and has a remedy of its own.
    if health.slowed_since_boot and not health.undervoltage_since_boot:
        return Finding("heat", "warn", f"{text} It has had to slow down to stay cool.", remedy)
    return Finding("heat", "ok", text)
