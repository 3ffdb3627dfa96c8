"""Which parts are fitted, on which pins, and how they behave. Pins are BCM numbers."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

LEFT_OUT = 0
"""The pin of a part that is not fitted. GPIO 0 itself belongs to the HAT's EEPROM."""

STATUS_LAMPS = ("bets", "throw", "win", "lose", "check", "fault")
MAIN_LAMPS = ("main_5", "main_6", "main_7", "main_8", "main_9")
LAMPS = STATUS_LAMPS + MAIN_LAMPS
BUTTONS = ("close", "confirm", "no_throw", "undo")

DISPLAY_PINS = {"din": 10, "clk": 11, "cs": 8}
SPI_INPUT_PIN = 9  # The display sends nothing back, but the kernel holds this pin too.
EEPROM_CLOCK_PIN = 1
PULLED_UP_ON_THE_BOARD = (2, 3)


def _within(default: float, low: float, high: float) -> Any:
    return field(default=default, metadata={"range": (low, high)})


def _pin(default: int) -> Any:
    return _within(default, LEFT_OUT, 27)


@dataclass(frozen=True)
class LampSettings:
    fitted: bool = True
    active_high: bool = True
    bets: int = _pin(17)
    throw: int = _pin(27)
    win: int = _pin(22)
    lose: int = _pin(23)
    check: int = _pin(24)
    fault: int = _pin(25)
    main_5: int = _pin(16)
    main_6: int = _pin(19)
    main_7: int = _pin(20)
    main_8: int = _pin(21)
    main_9: int = _pin(26)


@dataclass(frozen=True)
class SoundSettings:
    fitted: bool = True
    buzzer: int = _pin(12)
    buzzer_active_high: bool = True
    piezo: int = _pin(13)
    volume: int = _within(70, 0, 100)
    buzzer_max_s: float = _within(1.0, 0.1, 5.0)


@dataclass(frozen=True)
class LightSettings:
    fitted: bool = True
    active_high: bool = True
    tray: int = _pin(18)


@dataclass(frozen=True)
class ButtonSettings:
    fitted: bool = True
    active_high: bool = False
    close: int = _pin(4)
    confirm: int = _pin(5)
    no_throw: int = _pin(6)
    undo: int = _pin(7)
    debounce_s: float = _within(0.03, 0.0, 0.2)
    shutdown_button: Literal["close", "confirm", "no_throw", "undo", "none"] = "no_throw"
    shutdown_hold_s: float = _within(4.0, 2.0, 30.0)


@dataclass(frozen=True)
class DisplaySettings:
    fitted: bool = True
    brightness: int = _within(7, 0, 15)


@dataclass(frozen=True)
class FirmwareSettings:
    pins: Literal["lgpio", "mock", "none"] = "none"
    lamps: LampSettings = field(default_factory=LampSettings)
    sound: SoundSettings = field(default_factory=SoundSettings)
    light: LightSettings = field(default_factory=LightSettings)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    display: DisplaySettings = field(default_factory=DisplaySettings)

    def __post_init__(self) -> None:
        holders = {EEPROM_CLOCK_PIN: "the Pi itself"}
        if self.display.fitted:
            holders |= dict.fromkeys([*DISPLAY_PINS.values(), SPI_INPUT_PIN], "the display")
        for part, pin in self.wired().items():
            if pin in holders:
                raise ValueError(
                    f"{part} is on GPIO {pin}, which is taken by {holders[pin]}. "
                    f"Give it a free pin, or {LEFT_OUT} to leave it out."
                )
            if pin in PULLED_UP_ON_THE_BOARD and self.active_high(part):
                raise ValueError(
                    f"{part} is on GPIO {pin}, which the Pi pulls high, so it would be on "
                    "whenever the table is not running. Give it another pin."
                )
            holders[pin] = part

    def wired(self) -> dict[str, int]:
        """The pin of each fitted part, by its setting's name, such as `lamps.win`."""
        groups = {
            "lamps": LAMPS,
            "sound": ("buzzer", "piezo"),
            "light": ("tray",),
            "buttons": BUTTONS,
        }
        return {
            f"{group}.{name}": pin
            for group, names in groups.items()
            for name in names
            if getattr(self, group).fitted
            and (pin := getattr(getattr(self, group), name)) != LEFT_OUT
        }

    def without_display(self) -> "FirmwareSettings":
        return replace(self, display=DisplaySettings(fitted=False))

    def active_high(self, part: str) -> bool:
        """Whether a high level means on, or pressed, for a part named as in `wired`."""
        polarity = {
            "lamps": self.lamps.active_high,
            "light": self.light.active_high,
            "buttons": self.buttons.active_high,
            "sound": self.sound.buzzer_active_high or part == "sound.piezo",
        }
        return polarity[part.partition(".")[0]]
