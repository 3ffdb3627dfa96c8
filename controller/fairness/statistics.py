"""The few statistical tests that the report needs. A Pi has no SciPy; the tests compare with it."""

import math
from collections.abc import Sequence
from statistics import NormalDist

# Below this expected count in a cell, the chi-squared law is a poor guide to the p-value.
SMALLEST_EXPECTED = 10


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The chance of a chi-squared value at least this large. Exact for whole degrees of freedom."""
    if statistic <= 0:
        return 1.0
    half = statistic / 2
    first, tail = (0.5, math.erfc(math.sqrt(half))) if freedom % 2 else (0.0, 0.0)
    for step in range(freedom // 2):
        power = first + step
        tail += math.exp(power * math.log(half) - half - math.lgamma(power + 1))
    return min(tail, 1.0)


def normal_tails(z: float) -> float:
    """The chance of a standard normal value at least this far from 0, on either side."""
    return math.erfc(abs(z) / math.sqrt(2))


def goodness_of_fit(counts: Sequence[int], chances: Sequence[float]) -> float:
    """Pearson's p-value for counts against their chances. Rare neighbours are pooled."""
    total = sum(counts)
    cells = pool(counts, [chance * total for chance in chances])
    statistic = sum((seen - expected) ** 2 / expected for seen, expected in cells)
    return chi_squared_tail(statistic, len(cells) - 1) if len(cells) > 1 else 1.0


def pool(counts: Sequence[int], expected: Sequence[float]) -> list[tuple[int, float]]:
    """Join neighbouring cells, from the left, until each expects enough."""
    cells: list[tuple[int, float]] = []
    seen, due = 0, 0.0
    for count, share in zip(counts, expected, strict=True):
        seen, due = seen + count, due + share
        if due >= SMALLEST_EXPECTED:
            cells.append((seen, due))
            seen, due = 0, 0.0
    if cells:
        cells[-1] = (cells[-1][0] + seen, cells[-1][1] + due)
    return cells


def runs(highs: int, lows: int, count: int) -> float:
    """Wald and Wolfowitz's p-value for `count` runs in a sequence of highs and lows."""
    total = highs + lows
    if total < 2:
        return 1.0
    mean = 2 * highs * lows / total + 1
    variance = (mean - 1) * (mean - 2) / (total - 1)
    return normal_tails((count - mean) / math.sqrt(variance)) if variance > 0 else 1.0


class Correlation:
    """Pearson's correlation of pairs that arrive one at a time."""

    def __init__(self) -> None:
        self.pairs = 0
        self._x = self._y = self._xx = self._yy = self._xy = 0.0

    def add(self, x: float, y: float) -> None:
        self.pairs += 1
        self._x += x
        self._y += y
        self._xx += x * x
        self._yy += y * y
        self._xy += x * y

    def coefficient(self) -> float:
        spread = (self.pairs * self._xx - self._x**2) * (self.pairs * self._yy - self._y**2)
        if spread <= 1e-9:
            return 0.0
        return (self.pairs * self._xy - self._x * self._y) / math.sqrt(spread)

    def p_value(self) -> float:
        """Student's t, turned into a normal value. For hundreds of pairs it is all but exact."""
        coefficient = self.coefficient()
        if self.pairs <= 3:
            return 1.0
        if abs(coefficient) >= 1:
            return 0.0
        return normal_tails(math.sqrt(-(self.pairs - 2.5) * math.log1p(-(coefficient**2))))


def successes(seen: int, expected: float, variance: float) -> float:
    """The p-value for successes in trials whose chances differ, with a continuity correction."""
    if variance <= 0:
        return 1.0
    return normal_tails(max(abs(seen - expected) - 0.5, 0) / math.sqrt(variance))


def wilson(seen: int, trials: int, confidence: float) -> tuple[float, float]:
    """Wilson's interval for the true share behind `seen` out of `trials`."""
    if trials == 0:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    middle = (seen + z * z / 2) / (trials + z * z)
    reach = z * math.sqrt(seen * (trials - seen) / trials + z * z / 4) / (trials + z * z)
    return max(middle - reach, 0.0), min(middle + reach, 1.0)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment, so that a level holds for all the tests together, not for each."""
    adjusted = [1.0] * len(p_values)
    floor = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = max(floor, min(p_values[index] * (len(p_values) - rank), 1.0))
        adjusted[index] = floor
    return adjusted
