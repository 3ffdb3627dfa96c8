"""Where each part meets the 40-pin header, in the words that the build guide uses."""

from dataclasses import dataclass

from firmware.settings import DISPLAY_PINS, FirmwareSettings

HEADER_PINS = {
    2: 3, 3: 5, 4: 7, 5: 29, 6: 31, 7: 26, 8: 24, 9: 21, 10: 19, 11: 23, 12: 32, 13: 33, 14: 8,
    15: 10, 16: 36, 17: 11, 18: 12, 19: 35, 20: 38, 21: 40, 22: 15, 23: 16, 24: 18, 25: 22,
    26: 37, 27: 13,
}  # fmt: skip

LABELS = {
    "lamps.bets": "Place bets lamp",
    "lamps.throw": "Throw lamp",
    "lamps.win": "Win lamp",
    "lamps.lose": "Lose lamp",
    "lamps.check": "Check the dice lamp",
    "lamps.fault": "Fault lamp",
    **{f"lamps.main_{main}": f"Main {main} lamp" for main in range(5, 10)},
    "sound.buzzer": "Buzzer",
    "sound.piezo": "Piezo",
    "light.tray": "Tray light",
    "buttons.close": "Close bets button",
    "buttons.confirm": "Confirm button",
    "buttons.no_throw": "No throw button",
    "buttons.undo": "Undo button",
    "display.din": "Display DIN",
    "display.clk": "Display CLK",
    "display.cs": "Display CS",
}


@dataclass(frozen=True)
class Connection:
    label: str
    gpio: int
    header_pin: int

    def __str__(self) -> str:
        return f"{self.label} (header pin {self.header_pin}, GPIO {self.gpio})"


def connections(settings: FirmwareSettings) -> dict[str, Connection]:
    """Every wire from the header, by part, the display's three included."""
    pins = settings.wired()
    if settings.display.fitted:
        pins |= {f"display.{line}": pin for line, pin in DISPLAY_PINS.items()}
    return {part: Connection(LABELS[part], pin, HEADER_PINS[pin]) for part, pin in pins.items()}
