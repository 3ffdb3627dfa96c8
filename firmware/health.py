"""The Pi's power, heat and clock. Off a Pi, what cannot be known is None."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from firmware.board import pi_model

UNDERVOLTAGE = 1 << 0
SLOWED = 1 << 1 | 1 << 2 | 1 << 3
SINCE_BOOT_SHIFT = 16
HOT_C = 80.0
# A clock chip that lost its battery starts from 1970 or 2000.
EARLIEST_TRUE_TIME = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
CLOCKS_AGREE_S = 300

FAULT_TEXTS = {
    "undervoltage": "The Pi is short of power. Use the official supply and a short cable.",
    "too_hot": "The Pi is too hot. Check its fan and clear its vents.",
}


@dataclass(frozen=True)
class Health:
    model: str | None
    temperature_c: float | None
    undervoltage: bool | None
    undervoltage_since_boot: bool | None
    slowed_since_boot: bool | None
    clock_trusted: bool

    def faults(self) -> dict[str, str | None]:
        """For the parts `power` and `heat`: a code of FAULT_TEXTS, or None if all is well."""
        hot = self.temperature_c is not None and self.temperature_c >= HOT_C
        return {
            "power": "undervoltage" if self.undervoltage else None,
            "heat": "too_hot" if hot else None,
        }


def ask_throttled() -> str:
    """What `vcgencmd get_throttled` prints, or nothing."""
    try:
        command = ["vcgencmd", "get_throttled"]
        return subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""


def read_health(root: Path = Path("/"), throttled: Callable[[], str] = ask_throttled) -> Health:
    """Never raises. On a Pi it starts a program, so call it every few seconds at most."""
    model = pi_model(root)
    flags = _flags(throttled()) if model else None
    millidegrees = _number(root / "sys/class/thermal/thermal_zone0/temp") if model else None

    def flag(mask: int) -> bool | None:
        return None if flags is None else bool(flags & mask)

    return Health(
        model=model,
        temperature_c=None if millidegrees is None else round(millidegrees / 1000, 1),
        undervoltage=flag(UNDERVOLTAGE),
        undervoltage_since_boot=flag(UNDERVOLTAGE << SINCE_BOOT_SHIFT),
        slowed_since_boot=flag(SLOWED << SINCE_BOOT_SHIFT),
        clock_trusted=clock_trusted(root),
    )


def clock_trusted(root: Path = Path("/"), now: Callable[[], float] = time.time) -> bool:
    """Whether the date can be believed. Other computers than a Pi have a clock battery.

    A Pi's date is good once the network has set it, or a clock chip that kept running has.
    """
    if pi_model(root) is None or (root / "run/systemd/timesync/synchronized").exists():
        return True
    kept = [_number(chip / "since_epoch") or 0 for chip in root.glob("sys/class/rtc/rtc*")]
    return any(at >= EARLIEST_TRUE_TIME and abs(at - now()) <= CLOCKS_AGREE_S for at in kept)


def _flags(answer: str) -> int | None:
    try:
        return int(answer.partition("throttled=")[2], 16)
    except ValueError:
        return None


def _number(path: Path) -> int | None:
    try:
        return int(path.read_text("ascii"))
    except (OSError, ValueError):
        return None
