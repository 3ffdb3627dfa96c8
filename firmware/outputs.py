"""Lamps, sounders, tray light and display, on a board's pins."""

import contextlib
import math
from dataclasses import dataclass
from typing import Any

from gpiozero import OutputDevice, PWMOutputDevice

from firmware.board import Board, pin_in_use
from firmware.limits import BuzzerLimit, FlashLimit
from firmware.max7219 import BankDisplay
from firmware.settings import FirmwareSettings

BUZZER = "sound.buzzer"
PIEZO = "sound.piezo"
LIGHT = "light.tray"


@dataclass(frozen=True)
class Signals:
    """Everything that the outputs should show at one moment. The default is all off."""

    lamps: frozenset[str] = frozenset()
    light: bool = False
    buzz: bool = False
    tone_hz: int | None = None
    volume: int = 100
    text: str = ""


class Outputs:
    """Claims the pins of the parts that are fitted, all off. Raises GpioError."""

    def __init__(self, settings: FirmwareSettings, board: Board) -> None:
        self._switches: dict[str, Any] = {}
        self._levels: dict[str, bool] = {}
        self._piezo: Any = None
        self._note: tuple[int, float] | None = None
        self._display: BankDisplay | None = None
        self._buzzer_limit = BuzzerLimit(settings.sound.buzzer_max_s)
        self._flash_limits = {part: FlashLimit() for part in settings.wired()}
        try:
            for part, pin in settings.wired().items():
                if not part.startswith("buttons."):
                    self._claim(part, pin, settings.active_high(part), board)
            if settings.display.fitted:
                self._display = BankDisplay(board.open_spi(), settings.display.brightness)
        except BaseException:
            self.close()
            raise

    @property
    def buzzing(self) -> bool:
        return self._levels.get(BUZZER, False)

    def apply(self, signals: Signals, now: float) -> list[str]:
        """Set every output, within the limits. Returns the parts that could not be set.

        One that fails does not keep the others from being set, and is tried again next time.
        """
        failed = []
        for part in [*self._switches, PIEZO, "display"]:
            try:
                self._set(part, signals, now)
            except Exception:  # lgpio.error derives from Exception alone.
                failed.append(part)
        return failed

    def close(self) -> None:
        """Switch everything off and free the pins, going on past any that fails."""
        self.apply(Signals(), math.inf)
        for device in [*self._switches.values(), self._piezo, self._display]:
            if device is not None:
                with contextlib.suppress(Exception):
                    device.close()
        self._switches, self._piezo, self._display = {}, None, None

    def _claim(self, part: str, pin: int, active_high: bool, board: Board) -> None:
        try:
            if part == PIEZO:
                self._piezo = PWMOutputDevice(pin, pin_factory=board.pin_factory)
                self._piezo.frequency, self._piezo.value = None, 0
            else:
                self._switches[part] = OutputDevice(
                    pin, active_high=active_high, pin_factory=board.pin_factory
                )
                self._levels[part] = False
        except Exception as error:
            raise pin_in_use(part, pin, error) from error

    def _set(self, part: str, signals: Signals, now: float) -> None:
        if part == "display":
            if self._display is not None:
                self._display.show(signals.text, now)
        elif part == PIEZO:
            self._sound(signals)
        elif part == BUZZER:
            # With no piezo, the buzzer beats out the tune's rhythm.
            wanted = signals.buzz or (self._piezo is None and signals.tone_hz is not None)
            self._switch(part, self._buzzer_limit.allow(wanted and signals.volume > 0, now))
        else:
            wanted = signals.light if part == LIGHT else part.partition(".")[2] in signals.lamps
            self._switch(part, self._flash_limits[part].allow(wanted, now))

    def _switch(self, part: str, on: bool) -> None:
        if self._levels[part] != on:
            self._switches[part].value = on
            self._levels[part] = on

    def _sound(self, signals: Signals) -> None:
        note = None
        if signals.tone_hz is not None and signals.volume > 0:
            note = (signals.tone_hz, duty_for(signals.volume))
        if self._piezo is None or note == self._note:
            return
        # lgpio times its pulses in software, so stop them altogether between notes.
        self._piezo.frequency, self._piezo.value = note or (None, 0)
        self._note = note


def duty_for(volume: int) -> float:
    """A square wave's loudness goes with the sine of its duty, and is greatest at a half."""
    amplitude = (volume / 100) ** 2
    return max(0.01, round(math.asin(amplitude) / math.pi, 2))  # lgpio takes whole percents.
