"""What the pages need from the camera, the pins and the machine, without importing them.

Every part is optional: a page leaves out what it was not handed. All are called from the
server's threads, several at once, and must return promptly.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from controller.rules.events import Json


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


class Bench(Protocol):
    """The mock pins."""

    def panel(self) -> Mapping[str, object]:
        """`lamps`, `buzzer`, `tone_hz`, `display` and `segments`, decoded from pins and SPI."""

    def press(self, button: str) -> None:
        """Tap close, confirm, no_throw or undo. Raises ValueError for one that is not fitted."""


class Mode(Protocol):
    """What minds the table when there is no croupier."""

    def view(self) -> Json: ...

    def subscribe(self, watcher: Callable[[Json], None]) -> None: ...

    def press(self, action: str, choice: object = None) -> None:
        """Raises ValueError for an action that the mode does not have."""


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
    bench: Bench | None = None
    mode: Mode | None = None
    volume: Volume | None = None
    health: Callable[[], Sequence[Check]] | None = None
    # Has the simulator throw the game's dice. With True they land so that the reader is unsure.
    throw: Callable[[bool], None] | None = None
    # Shows the PIN's set-up code on the bank display and the console; None takes it down.
    show_code: Callable[[str | None], None] | None = None
    shut_down: Callable[[], None] | None = None
