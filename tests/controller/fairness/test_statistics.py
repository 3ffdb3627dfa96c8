import itertools
import math
import random
from fractions import Fraction

import pytest
from scipy import stats

from controller.fairness import statistics
from controller.fairness.report import total_chances
from controller.fairness.sample import Sample


@pytest.mark.parametrize("freedom", range(1, 31))
def test_chi_squared_tail_is_scipys(freedom):
    for statistic in (0, 0.01, 0.5, 3, 11.07, 29.9, 80, 400, 5000):
        expected = stats.chi2.sf(statistic, freedom)
        assert statistics.chi_squared_tail(statistic, freedom) == pytest.approx(
            expected, rel=1e-9, abs=1e-300
        )


def test_goodness_of_fit_is_scipys():
    counts = [95, 110, 87, 121, 100, 93]
    expected = stats.chisquare(counts).pvalue
    assert statistics.goodness_of_fit(counts, [1 / 6] * 6) == pytest.approx(expected)


def test_rare_totals_are_pooled_with_their_neighbours():
    counts, chances = [1, 14, 40, 38, 5, 2], [0.02, 0.1, 0.4, 0.4, 0.06, 0.02]
    expected = stats.chisquare([15, 40, 45], [12, 40, 48]).pvalue
    assert statistics.goodness_of_fit(counts, chances) == pytest.approx(expected)


@pytest.mark.parametrize(("seen", "trials"), [(0, 5), (5, 5), (17, 100), (1650, 10_000)])
def test_the_interval_is_scipys(seen, trials):
    expected = stats.binomtest(seen, trials).proportion_ci(0.95, "wilson")
    assert statistics.wilson(seen, trials, 0.95) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize("stickiness", [0, 0.05, 0.1])
def test_serial_correlation_is_scipys(stickiness):
    chance, sample, totals = random.Random(4), Sample(), []
    faces = [1, 2]
    for _ in range(600):
        if chance.random() >= stickiness:
            faces = [chance.randint(1, 6), chance.randint(1, 6)]
        sample.add_throw(faces)
        totals.append(sum(faces))
    expected = stats.pearsonr(totals[:-1], totals[1:])
    assert sample.serial.coefficient() == pytest.approx(expected.statistic)
    assert sample.serial.p_value() == pytest.approx(expected.pvalue, rel=1e-4)


@pytest.mark.parametrize("wins", [440, 470, 493, 520, 545])
def test_wins_agree_with_scipys_exact_binomial(wins):
    p = 244 / 495
    exact = 2 * min(stats.binom.cdf(wins, 1000, p), stats.binom.sf(wins - 1, 1000, p), 0.5)
    found = statistics.successes(wins, 1000 * p, 1000 * p * (1 - p))
    assert found == pytest.approx(exact, rel=0.02)


def test_the_runs_test_has_the_moments_of_every_arrangement():
    """SciPy has no runs test, so its normal law is given moments found by enumeration."""
    counts = []
    for highs in itertools.combinations(range(13), 5):
        line = [place in highs for place in range(13)]
        counts.append(len(list(itertools.groupby(line))))
    mean = sum(counts) / len(counts)
    deviation = math.sqrt(sum((count - mean) ** 2 for count in counts) / len(counts))
    for count in (2, 7, 11):
        expected = 2 * stats.norm.sf(abs(count - mean) / deviation)
        assert statistics.runs(5, 8, count) == pytest.approx(expected)


def test_runs_pass_over_totals_that_are_neither_high_nor_low():
    sample = Sample()
    for faces in ([6, 6], [3, 4], [5, 6], [1, 1], [1, 6], [1, 2], [4, 4]):
        sample.add_throw(faces)
    assert (sample.highs, sample.lows, sample.runs) == (3, 2, 3)


def test_holm_adjusts_each_p_value_in_its_place():
    assert statistics.holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert statistics.holm([0.6, 0.9]) == [1.0, 1.0]


@pytest.mark.parametrize("dice", range(1, 6))
def test_the_chances_of_totals_are_those_of_every_throw(dice):
    totals = [sum(faces) for faces in itertools.product(range(1, 7), repeat=dice)]
    exact = {total: float(Fraction(totals.count(total), 6**dice)) for total in set(totals)}
    assert total_chances(dice) == exact
