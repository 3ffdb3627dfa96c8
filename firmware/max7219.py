"""The bank display: a MAX7219 with eight digits, on SPI."""

from typing import Protocol

from firmware.segments import DIGITS, encode

DECODE_MODE = 0x09
BRIGHTNESS = 0x0A
SCAN_LIMIT = 0x0B
POWER = 0x0C
LAMP_TEST = 0x0F

REFRESH_S = 1.0


class SpiPort(Protocol):
    """The part of `spidev.SpiDev` that the display uses, once it is open."""

    def writebytes(self, values: list[int], /) -> None: ...

    def close(self) -> None: ...


class BankDisplay:
    """Sends every register again each second.

    The chip cannot be read, and a glitch or a replugged lead may leave any register wrong.
    """

    def __init__(self, port: SpiPort, brightness: int) -> None:
        self._port = port
        self._brightness = brightness
        self._text: str | None = None
        self._sent_at = 0.0

    def show(self, text: str, now: float) -> None:
        if text != self._text or now - self._sent_at >= REFRESH_S:
            self._text = None  # If the write fails, the next call must try again.
            self._send(text)
            self._text, self._sent_at = text, now

    def close(self) -> None:
        try:
            self._send("")
        finally:
            self._port.close()

    def _send(self, text: str) -> None:
        registers = [
            (SCAN_LIMIT, DIGITS - 1),
            (DECODE_MODE, 0),
            (LAMP_TEST, 0),
            (BRIGHTNESS, self._brightness),
            *enumerate(reversed(encode(text)), start=1),  # Register 1 is the rightmost digit.
            (POWER, 1),
        ]
        for register, value in registers:
            # The chip latches as its select line rises, so each register is its own transfer.
            self._port.writebytes([register, value])
