"""Walks a builder through every lamp, sounder, digit and button, one at a time."""

import queue
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from firmware.board import Board
from firmware.buttons import ButtonPins
from firmware.header import connections
from firmware.outputs import BUZZER, LIGHT, PIEZO, Outputs, Signals
from firmware.segments import DIGITS
from firmware.settings import FirmwareSettings
from firmware.shows import C6, C7, E6, G6

BEAT_S = 0.05
BUTTON_WAIT_S = 15.0

LAMP_REMEDY = "Check that wire, its ULN2803A channel, the lamp's polarity and the 12 V fuse."
DISPLAY_REMEDY = "Check the three wires through the 74AHCT125, and the display's 5 V and ground."


@dataclass(frozen=True)
class Trial:
    """Outputs to play, each for so many seconds, and what the builder should then notice."""

    question: str
    remedy: str
    scenes: list[tuple[Signals, float]]


def trials(settings: FirmwareSettings) -> Iterator[Trial]:
    """A trial's last scene stays on while its question is asked, so a sound ends in silence."""
    wires = connections(settings)
    quiet = (Signals(), 0.5)
    for part, wire in wires.items():
        group, _, name = part.partition(".")
        if group == "lamps":
            scenes = [(Signals(lamps=frozenset({name})), 0.4)]
            yield Trial(f"{wire}: is it lit, and no other?", LAMP_REMEDY, scenes)
        elif part == LIGHT:
            remedy = "Check that wire, the MOSFET's legs, the light's polarity and the 12 V fuse."
            yield Trial(f"{wire}: is it lit?", remedy, [(Signals(light=True), 0.4)])
        elif part == BUZZER:
            remedy = "Check that wire, its ULN2803A channel and the buzzer's polarity."
            yield Trial(f"{wire}: did it buzz?", remedy, [(Signals(buzz=True), 0.3), quiet])
        elif part == PIEZO:
            remedy = "Check that wire and its resistor. The piezo must be a passive one."
            tune = [(Signals(tone_hz=tone), 0.3) for tone in (C6, E6, G6, C7)]
            yield Trial(f"{wire}: did it play four rising notes?", remedy, [*tune, quiet])
    if settings.display.fitted:
        lines = ", ".join(str(wire) for part, wire in wires.items() if part.startswith("display."))
        walk = [(Signals(text="8." + " " * gap), 0.4) for gap in reversed(range(DIGITS))]
        yield Trial(f"{lines}: did a whole 8. cross all eight digits?", DISPLAY_REMEDY, walk)
        yield Trial(
            "Display: does it read 12345678?",
            "If it reads backwards, this module's digits are in the other order: use another.",
            [(Signals(text="12345678"), 0.4)],
        )


class SelfTest:
    """`ask(question)` gives the builder's yes or no. `say(line)` tells them something."""

    def __init__(
        self,
        settings: FirmwareSettings,
        board: Board,
        ask: Callable[[str], bool],
        say: Callable[[str], None],
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._settings = settings
        self._board = board
        self._ask = ask
        self._say = say
        self._sleep = sleep
        self._now = 0.0
        self._presses: queue.SimpleQueue[tuple[str, bool]] = queue.SimpleQueue()

    def run(self) -> list[str]:
        """Returns what failed, each with its remedy. Raises GpioError. Leaves all outputs off."""
        outputs = Outputs(self._settings, self._board)
        try:
            failures = [self._try(trial, outputs) for trial in trials(self._settings)]
        finally:
            outputs.close()
        pins = ButtonPins(self._settings, self._board, lambda *edge: self._presses.put(edge))
        try:
            buttons = [part for part in self._settings.wired() if part.startswith("buttons.")]
            failures += [self._try_button(part, pins) for part in buttons]
        finally:
            pins.close()
        return [failure for failure in failures if failure]

    def _try(self, trial: Trial, outputs: Outputs) -> str | None:
        failed = []
        for signals, seconds in trial.scenes:
            for _ in self._beats(seconds):
                failed += outputs.apply(signals, self._now)
        if self._ask(trial.question) and not failed:
            return None
        return f"{trial.question} No. {trial.remedy}"

    def _try_button(self, part: str, pins: ButtonPins) -> str | None:
        wires = connections(self._settings)
        name = part.removeprefix("buttons.")
        while not self._presses.empty():
            self._presses.get()
        if pins.is_down(name):
            return f"{wires[part]} is always pressed. Use its normally open (NO) contacts."
        self._say(f"{wires[part]}: press it now.")
        for _ in self._beats(BUTTON_WAIT_S):
            while not self._presses.empty():
                pressed, down = self._presses.get()
                if down and pressed == name:
                    return None
                if down:
                    return (
                        f"{wires[part]} came through as {wires[f'buttons.{pressed}']}. Swap them."
                    )
        return f"{wires[part]} was not pressed. Check that wire, and the button's other wire."

    def _beats(self, seconds: float) -> Iterator[None]:
        for _ in range(round(seconds / BEAT_S)):
            yield
            self._sleep(BEAT_S)
            self._now += BEAT_S
