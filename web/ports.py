"""What the pages need from the camera, the pins and the machine, without importing them.

Every part is optional: a page leaves out what it was not handed. All are called from the
server's threads, several at once, and must return promptly.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol


@dataclass(frozen=True)
class Text:
    """An English template and its `{values}`, kept apart so that it can be translated."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Picture:
    """The camera's newest picture, with the dice marked."""

    jpeg: bytes
    age_s: float


@dataclass(frozen=True)
class CalibrationStatus:
    """Where a calibration stands. `instruction` says what to do now, or how it ended."""

    stage: Literal["idle", "running", "passed", "failed"]
    instruction: Text
    step: int = 0
    steps: int = 0
    needs_tap: bool = False  # the step ends when the croupier says so, through `advance`
    advice: Sequence[Text] = ()


class Calibration(Protocol):
    def status(self) -> CalibrationStatus: ...

    def start(self) -> None: ...

    def advance(self) -> None: ...

    def cancel(self) -> None: ...


@dataclass(frozen=True)
class PanelView:
    """The mock outputs, as decoded from the pins and the SPI bytes."""

    lamps: Mapping[str, bool]  # bets, throw, win, lose, check, fault, main_5 ... main_9
    digits: str  # what the bank display shows, left to right; a "." belongs to the digit before
    sounding: bool = False


class Panel(Protocol):
    def view(self) -> PanelView: ...

    def press(self, button: int) -> None:
        """Tap a mock button. 0 to 3 are close bets, confirm, no throw and undo."""


class Volume(Protocol):
    """The sounders' loudness, from 0 (mute) to 100. Whoever provides it also stores it."""

    def get(self) -> int: ...

    def set(self, percent: int) -> None: ...


@dataclass(frozen=True)
class Check:
    """One line of the health list. `part` is camera, disk, outputs, power, heat or clock."""

    part: str
    ok: bool
    text: Text


@dataclass(frozen=True)
class Ports:
    picture: Callable[[], Picture | None] | None = None
    calibration: Calibration | None = None
    panel: Panel | None = None
    volume: Volume | None = None
    health: Callable[[], Sequence[Check]] | None = None
    # Has the simulator throw the game's dice. With True they land so that the reader is unsure.
    throw: Callable[[bool], None] | None = None
    # Shows the PIN's set-up code on the bank display and the console; None takes it down.
    show_code: Callable[[str | None], None] | None = None
    shut_down: Callable[[], None] | None = None
