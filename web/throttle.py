"""Slows down guesses at the PIN without letting a guesser lock the croupier out."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable

FREE_GUESSES = 5
LONGEST_WAIT_S = 60.0
STRANGERS_GUESSES_A_MINUTE = 20
REMEMBERED = 4096


class Throttle:
    """Each guesser waits longer after each miss, and strangers also share one allowance.

    The allowance stops one person with many addresses. A guesser who is `trusted` (this machine,
    or a browser that has been the croupier's) is outside it, and so waits for nobody else.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._guard = threading.Lock()
        self._guessers: OrderedDict[str, tuple[int, float]] = OrderedDict()
        self._strangers: deque[float] = deque(maxlen=STRANGERS_GUESSES_A_MINUTE)

    def take_guess(self, guesser: str, *, trusted: bool) -> float:
        """Count a guess and return 0, or return the seconds to wait.

        It counts as a miss until `forgive`, so that guesses sent together are all counted.
        """
        with self._guard:
            now = self._clock()
            misses, allowed_at = self._guessers.get(guesser, (0, now))
            if not trusted and len(self._strangers) == self._strangers.maxlen:
                allowed_at = max(allowed_at, self._strangers[0] + 60)
            if allowed_at > now:
                return allowed_at - now
            if not trusted:
                self._strangers.append(now)
            beyond = min(misses + 1 - FREE_GUESSES, 10)
            wait_s = 0.0 if beyond < 0 else min(5.0 * 2**beyond, LONGEST_WAIT_S)
            self._guessers[guesser] = (misses + 1, now + wait_s)
            self._guessers.move_to_end(guesser)
            if len(self._guessers) > REMEMBERED:
                self._guessers.popitem(last=False)
            return 0.0

    def forgive(self, guesser: str) -> None:
        with self._guard:
            self._guessers.pop(guesser, None)
