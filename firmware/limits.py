"""The limits that sit above every output, whatever a show or a mode asks for."""

from collections import deque

FLASHES_A_SECOND = 3
BUZZER_REST = 4  # Seconds of quiet that earn back one second of buzzing.


class FlashLimit:
    """Holds a lamp back from lighting a fourth time within a second.

    Faster flashing can set off a seizure, and quick commands could cause it as well as a show.
    """

    def __init__(self) -> None:
        self._lit = False
        self._lit_at: deque[float] = deque(maxlen=FLASHES_A_SECOND)

    def allow(self, wanted: bool, now: float) -> bool:
        if wanted and not self._lit:
            if len(self._lit_at) == FLASHES_A_SECOND and now - self._lit_at[0] <= 1:
                return False
            self._lit_at.append(now)
        self._lit = wanted
        return wanted


class BuzzerLimit:
    """Cuts the buzzer after `longest_s`, and keeps it to a fifth of the time in the long run."""

    def __init__(self, longest_s: float) -> None:
        self._longest_s = longest_s
        self._left_s = longest_s
        self._sounding = False
        self._cut = False
        self._asked_at: float | None = None

    def allow(self, wanted: bool, now: float) -> bool:
        elapsed = 0.0 if self._asked_at is None else now - self._asked_at
        self._asked_at = now
        earned = -elapsed if self._sounding else elapsed / BUZZER_REST
        self._left_s = min(self._longest_s, self._left_s + earned)
        # Once cut it stays quiet until the note ends, or it would stutter as time is earned back.
        self._cut = wanted and (self._cut or self._left_s <= 0)
        self._sounding = wanted and not self._cut
        return self._sounding
