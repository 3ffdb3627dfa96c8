"""Running counts of throws and rounds. Memory does not grow with their number."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from controller.fairness.statistics import Correlation

MEAN_FACE = 3.5
FACE_VARIANCE = 35 / 12


@dataclass
class Wins:
    """Rounds of one game, each with the exact chance that its deciding throw would win."""

    rounds: int = 0
    won: int = 0
    expected: float = 0.0
    variance: float = 0.0


class Sample:
    """Give it throws in the order in which they were thrown."""

    def __init__(self, simulated: bool = False) -> None:
        self.simulated = simulated
        self.throws = 0
        self.faces: Counter[int] = Counter()
        self.totals: defaultdict[int, Counter[int]] = defaultdict(Counter)  # by number of dice
        self.wins: defaultdict[str, Wins] = defaultdict(Wins)  # by game
        self.readings: Counter[str] = Counter()  # sure, referred, corrected
        self.serial = Correlation()
        self.highs = self.lows = self.runs = 0
        self._last_score: float | None = None
        self._last_was_high: bool | None = None

    def add_throw(self, faces: Sequence[int]) -> None:
        dice, total = len(faces), sum(faces)
        self.throws += 1
        self.faces.update(faces)
        self.totals[dice][total] += 1
        # In standard deviations, so that throws of two dice and of three can be compared.
        score = (total - MEAN_FACE * dice) / math.sqrt(FACE_VARIANCE * dice)
        if self._last_score is not None:
            self.serial.add(self._last_score, score)
        self._last_score = score
        if score:
            high = score > 0
            self.highs += high
            self.lows += not high
            self.runs += high != self._last_was_high
            self._last_was_high = high

    def add_round(self, game: str, chance: float, won: bool) -> None:
        wins = self.wins[game]
        wins.rounds += 1
        wins.won += won
        wins.expected += chance
        wins.variance += chance * (1 - chance)
