"""A table's wiring with no Pi: gpiozero's mock pins and a model of the display chip.

The bench knows nothing of the game. It reads levels and bytes, as a lamp or a chip would.
"""

from typing import Any, TypedDict

from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware import max7219, segments
from firmware.board import Board
from firmware.settings import BUTTONS, LAMPS, FirmwareSettings

PI_5 = "d04170"
ALL_SEGMENTS = 0xFF
GARBLED = 0x49  # Three bars: what the model shows when the chip is set up wrongly.


class Panel(TypedDict):
    """What a person at the bench would see and hear, as JSON. Parts left out are off."""

    lamps: dict[str, bool]
    light: bool
    buzzer: bool
    tone_hz: int | None
    display: str
    segments: list[int]  # Leftmost first. Bit 7 is the point; bits 6 to 0 are A to G.


class MockMax7219:
    """Takes the place of the SPI port, and keeps the chip's registers."""

    def __init__(self) -> None:
        self.registers = dict.fromkeys(range(16), 0)
        self._lit = self._light_up()

    def writebytes(self, values: list[int], /) -> None:
        register, value = values[-2:]  # The chip latches the last sixteen bits.
        self.registers[register & 0x0F] = value
        # The eye never catches the half millisecond in which digits are part old, part new.
        if register > segments.DIGITS:
            self._lit = self._light_up()

    def close(self) -> None:
        """The chip goes on showing what it was last sent."""

    def shapes(self) -> list[int]:
        return list(self._lit)

    def _light_up(self) -> list[int]:
        registers = self.registers
        if registers[max7219.LAMP_TEST] & 1:
            return [ALL_SEGMENTS] * segments.DIGITS
        if not registers[max7219.POWER] & 1:
            return [0] * segments.DIGITS
        shapes = []
        for digit in reversed(range(segments.DIGITS)):
            if digit > registers[max7219.SCAN_LIMIT] & 7:
                shapes.append(0)
            elif registers[max7219.DECODE_MODE] >> digit & 1:
                shapes.append(GARBLED)
            else:
                shapes.append(registers[digit + 1])
        return shapes


class _ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    """gpiozero's mock keeps every change for ever, which a table on all day cannot afford."""

    def _change_state(self, value: float) -> bool:
        del self.states[:-1]
        return bool(super()._change_state(value))


class MockBench:
    """Hand `board` to the firmware, then watch `panel()` and `press()` the buttons."""

    def __init__(self, settings: FirmwareSettings) -> None:
        self._settings = settings
        self._wired = settings.wired()
        self.chip = MockMax7219()
        self.board = Board(MockFactory(PI_5, _ForgetfulPin), lambda: self.chip)

    def panel(self) -> Panel:
        shapes = self.chip.shapes()
        piezo = self._pin("sound.piezo")
        hertz = piezo.frequency if piezo is not None and 0 < piezo.state < 1 else None
        return {
            "lamps": {name: self._is_on(f"lamps.{name}") for name in LAMPS},
            "light": self._is_on("light.tray"),
            "buzzer": self._is_on("sound.buzzer"),
            "tone_hz": hertz,
            "display": segments.decode(shapes),
            "segments": shapes,
        }

    def press(self, button: str) -> None:
        """Push a button and let it go. Raises ValueError for one that is not fitted."""
        self.push(button)
        self.release(button)

    def push(self, button: str) -> None:
        self._drive(button, high=self._settings.buttons.active_high)

    def release(self, button: str) -> None:
        self._drive(button, high=not self._settings.buttons.active_high)

    def _drive(self, button: str, high: bool) -> None:
        pin = self._pin(f"buttons.{button}")
        if pin is None:
            fitted = [name for name in BUTTONS if f"buttons.{name}" in self._wired]
            raise ValueError(f"There is no {button} button. Fitted: {', '.join(fitted)}.")
        if high:
            pin.drive_high()
        else:
            pin.drive_low()

    def _is_on(self, part: str) -> bool:
        pin = self._pin(part)
        if pin is None or pin.function != "output":
            return False
        return bool(pin.state) == self._settings.active_high(part)

    def _pin(self, part: str) -> Any:
        return self.board.pin_factory.pin(self._wired[part]) if part in self._wired else None
