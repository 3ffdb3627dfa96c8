"""The Pi's header: real pins and SPI, or a plain account of why there are none."""

import contextlib
import errno
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firmware.max7219 import SpiPort

SPI_DEVICE = "/dev/spidev0.0"
SPI_HZ = 500_000  # Slow enough for a level shifter and a hand-made lead.
RUN_THE_INSTALLER = "Run `sudo hardware/install.sh`, and use the dicetable that it installs."


class GpioError(Exception):
    """The pins cannot be used. `str()` gives the cause and the remedy."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(f"{cause} {remedy}")
        self.cause = cause
        self.remedy = remedy


@dataclass(frozen=True)
class Board:
    """A gpiozero pin factory, and the way to the display's SPI port."""

    pin_factory: Any
    open_spi: Callable[[], SpiPort]


def pi_model(root: Path = Path("/")) -> str | None:
    """The board's name, such as "Raspberry Pi 5 Model B Rev 1.0", or None off a Pi."""
    try:
        model = (root / "proc/device-tree/model").read_text("ascii", "replace").strip("\0\n ")
    except OSError:
        return None
    return model if model.startswith("Raspberry Pi") else None


def open_board(root: Path = Path("/")) -> Board:
    """The real header, through lgpio and nothing else. Raises GpioError."""
    if pi_model(root) is None:
        raise GpioError(
            "There is no GPIO here: this computer is not a Raspberry Pi.",
            "A table still runs here with `--pins none`, or `--pins mock` for lamps on the screen.",
        )
    try:
        # As it loads, lgpio makes a pipe in the current folder, which may not be ours to write to.
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, OSError) as error:
        raise GpioError(
            f"There is no GPIO here: lgpio cannot be loaded ({error}).", RUN_THE_INSTALLER
        ) from error
    try:
        return Board(LGPIOFactory(), open_spi)
    except Exception as error:  # lgpio.error derives from Exception alone.
        raise _closed_chip(root, error) from error


def open_spi() -> SpiPort:
    """The display's port. Raises GpioError."""
    try:
        import spidev
    except ImportError as error:
        raise GpioError("The bank display needs spidev.", RUN_THE_INSTALLER) from error
    port = spidev.SpiDev()
    try:
        port.open(0, 0)
        port.max_speed_hz = SPI_HZ
    except OSError as error:
        port.close()
        remedy = (
            _join_group("spi")
            if error.errno == errno.EACCES
            else "Put `dtoverlay=spi0-1cs` in /boot/firmware/config.txt and restart the Pi, "
            "or set `fitted = false` under [firmware.display]."
        )
        raise GpioError(f"{SPI_DEVICE} cannot be opened ({error.strerror}).", remedy) from error
    opened: SpiPort = port
    return opened


def pin_in_use(part: str, pin: int, error: Exception) -> GpioError:
    return GpioError(
        f"GPIO {pin}, for {part}, cannot be used ({error}).",
        "If the table is already running, stop it: `sudo systemctl stop dicetable`. Otherwise "
        "look in /boot/firmware/config.txt: SPI must be on through `dtoverlay=spi0-1cs` alone, "
        "and 1-Wire, I2S and SPI1 must be off.",
    )


def _closed_chip(root: Path, error: Exception) -> GpioError:
    chips = list(root.glob("dev/gpiochip*"))
    if chips and not any(os.access(chip, os.R_OK | os.W_OK) for chip in chips):
        return GpioError("This user may not use the GPIO.", _join_group("gpio"))
    return GpioError(
        f"There is no GPIO here: its chip cannot be opened ({error}).",
        "Bring the system up to date with `sudo apt update && sudo apt full-upgrade`, and restart.",
    )


def _join_group(group: str) -> str:
    return f"Run this with sudo, or run `sudo adduser $USER {group}` and log in again."
