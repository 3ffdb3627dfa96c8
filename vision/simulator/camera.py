"""The simulator in a camera's place: it throws when it is asked to."""

import time
from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Play, Thrower
from vision.sources.base import Frame

FPS = 30
MOST_WAITING = 3
DEMO_SEED = 3  # of the table's looks, which are the same whatever the dice do


class SimulatedCamera:
    """`read` sleeps until the next frame is due, so a fake clock passes its own `sleep`."""

    live = False

    def __init__(
        self,
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._rng = np.random.default_rng(seed)
        self._clock = clock
        self._sleep = sleep
        self.stage = Stage(np.random.default_rng(DEMO_SEED), Look())
        self._thrower = Thrower(self.stage, self._rng, FPS)
        self._plays: deque[Play] = deque()
        self._count = 0
        self._due_s = 0.0

    @property
    def busy(self) -> bool:
        """Whether something asked for is still going on. A throw ends 0.7 s after its rest."""
        return bool(self._plays)

    def throw(self, dice: int, faces: Sequence[int] | None = None, unsure: bool = False) -> None:
        """Pick up what lies, and throw. With `unsure`, a die lands cocked. Any thread may ask.

        Throws wait their turn, but only a few, so that impatient taps do not pile up.
        """
        if faces is not None and (len(faces) != dice or not set(faces) <= set(range(1, 7))):
            raise ValueError(f"Give {dice} faces, each from 1 to 6.")
        if len(self._plays) < MOST_WAITING:
            self._plays.append(self._throw(dice, faces, unsure))

    def clear(self) -> None:
        """Pick up the dice and leave the tray empty."""
        self._plays.append(self._thrower.pick_up())

    def open(self) -> None:
        self._count, self._due_s = 0, self._clock()

    def read(self, timeout_s: float = 0) -> Frame:
        now = self._clock()
        self._due_s = max(self._due_s + 1 / FPS, now)
        self._sleep(self._due_s - now)
        while self._plays and next(self._plays[0], "ended") is not None:
            self._plays.popleft()
        self._count += 1
        # The table's own time, so that on a busy machine the dice slow down and do not jump.
        return Frame(self.stage.draw(), self._count / FPS, self._count - 1)

    def close(self) -> None:
        """There is nothing to let go of."""

    def _throw(self, dice: int, faces: Sequence[int] | None, unsure: bool) -> Play:
        yield from self._thrower.pick_up()
        yield from self._thrower.wait(0.3)
        yield from self._thrower.throw(faces or self._rng.integers(1, 7, dice).tolist(), unsure)
        yield from self._thrower.wait(0.7)
