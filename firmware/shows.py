"""The shows, as data, and the player that gives the stage to the most urgent."""

import itertools
import math
from dataclasses import dataclass

from firmware.settings import MAIN_LAMPS

# A small piezo is weak below about 1 kHz, so the tunes lie high.
G5, A5, C6, D6, E6, F6, G6, A6, C7, E7 = 784, 880, 1047, 1175, 1319, 1397, 1568, 1760, 2093, 2637


@dataclass(frozen=True)
class Step:
    seconds: float
    lit: tuple[str, ...] = ()
    tone_hz: int | None = None
    buzz: bool = False


@dataclass(frozen=True)
class Show:
    """While it plays a show owns `lamps`, lit or dark; the others go on telling the state."""

    priority: int
    lamps: tuple[str, ...]
    steps: tuple[Step, ...]

    def step_at(self, seconds: float) -> Step | None:
        """None once the show is over."""
        for step in self.steps:
            if seconds < step.seconds:
                return step
            seconds -= step.seconds
        return None

    def step_left_s(self, seconds: float) -> float:
        ends = itertools.accumulate(step.seconds for step in self.steps)
        return next((end - seconds for end in ends if end > seconds), 0.0)


def _flashes(lamps: tuple[str, ...], *tones: int, buzz: bool = False) -> tuple[Step, ...]:
    """One flash for each tone, at two and a half a second."""
    return tuple(step for tone in tones for step in (Step(0.2, lamps, tone, buzz), Step(0.2)))


WIN, LOSE, CHECK, FAULT, THROW = ("win",), ("lose",), ("check",), ("fault",), ("throw",)
RESULT = WIN + LOSE

SHOWS = {
    "attract": Show(
        0,
        RESULT + MAIN_LAMPS,
        (*(Step(0.4, (lamp,)) for lamp in MAIN_LAMPS), Step(0.8, WIN + MAIN_LAMPS), Step(1.2)),
    ),
    "refused": Show(1, (), (Step(0.1, (), G5), Step(0.1), Step(0.1, (), G5))),
    "counted": Show(2, THROW, (Step(0.1, (), E6), Step(0.1))),
    "chance": Show(2, THROW, (Step(0.2, (), E6), Step(0.2, THROW, A6))),
    "banco": Show(2, MAIN_LAMPS, _flashes(MAIN_LAMPS, G6, G6, C7)),
    "win": Show(3, RESULT, (*_flashes(WIN, C6, E6, G6), Step(1.0, WIN))),
    "loss": Show(3, RESULT, (Step(0.3, LOSE, E6), Step(0.5, LOSE, C6), Step(1.4, LOSE))),
    "nick": Show(4, RESULT, (*_flashes(WIN, C6, E6, G6, C7), Step(0.4, WIN, E7), Step(0.8, WIN))),
    "out": Show(
        4, RESULT, (*_flashes(LOSE, F6, D6), Step(0.5, LOSE, A5, buzz=True), Step(1.0, LOSE))
    ),
    "maiden_pasch": Show(
        5,
        RESULT + MAIN_LAMPS,
        (*_flashes(LOSE + MAIN_LAMPS, D6, D6, D6), Step(0.4, LOSE, G6), Step(0.8, LOSE)),
    ),
    "unsure": Show(6, CHECK, (*_flashes(CHECK, A6, buzz=True), *_flashes(CHECK, C7))),
    "fault": Show(7, FAULT + RESULT, _flashes(FAULT, A5, G5, A5, buzz=True)),
    "shutdown": Show(8, FAULT, (Step(0.2, FAULT, G6), Step(0.2, FAULT, E6), Step(0.4, FAULT, C6))),
}


class Player:
    """Plays the show of highest priority. One that it covers runs on unseen, and may return."""

    def __init__(self) -> None:
        self._started_at: dict[str, float] = {}

    def start(self, name: str, now: float) -> None:
        self._started_at[name] = now

    def stop_below(self, name: str) -> None:
        """Drop every show less urgent than this one, since old cues mislead."""
        self._started_at = {
            playing: at
            for playing, at in self._started_at.items()
            if SHOWS[playing].priority >= SHOWS[name].priority
        }

    def stop(self, name: str) -> None:
        self._started_at.pop(name, None)

    def next_change_s(self, now: float) -> float:
        """How long until any show takes its next step."""
        waits = (SHOWS[name].step_left_s(now - at) for name, at in self._started_at.items())
        return min(waits, default=math.inf)

    def on_stage(self, now: float) -> tuple[Show, Step] | None:
        playing = []
        for name, started_at in list(self._started_at.items()):
            if step := SHOWS[name].step_at(now - started_at):
                playing.append((SHOWS[name], step))
            else:
                self.stop(name)
        return max(playing, key=lambda scene: scene[0].priority, default=None)
