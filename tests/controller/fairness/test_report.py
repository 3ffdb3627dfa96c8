import random

import pytest
from scipy import stats

from controller.fairness.period import deciding_chance
from controller.fairness.report import report
from controller.fairness.sample import Sample
from tests.controller.fairness.helpers import FACES, LOADED, played, sample_of, thrown


def flagged(sample):
    return {test["code"] for test in report(sample)["tests"] if test["flagged"]}


@pytest.mark.parametrize("game", ["one die", "hazard", "paschen"])
def test_fair_dice_are_flagged_in_at_most_two_reports_of_a_hundred(game):
    chance = random.Random(1)

    def fair():
        return sample_of(thrown(chance, 600, 1)) if game == "one die" else played(chance, 600, game)

    verdicts = [report(fair())["verdict"] for _ in range(300)]
    assert verdicts.count("no_evidence") >= 0.98 * len(verdicts)


def test_a_die_that_shows_six_a_quarter_of_the_time_is_caught_within_a_thousand_throws():
    chance = random.Random(2)
    caught = ["faces" in flagged(sample_of(thrown(chance, 1000, 1, LOADED))) for _ in range(200)]
    assert sum(caught) >= 0.95 * len(caught)


def test_there_is_no_verdict_on_too_few_throws_however_odd():
    found = report(sample_of([[6, 6]] * 599))
    assert (found["verdict"], found["tests"]) == ("too_few", [])
    assert "599 of the 600" in found["summary"]["text"]
    assert report(sample_of([[6, 6]] * 600))["verdict"] == "suspect"


def test_an_empty_sample_has_a_report():
    found = report(Sample())
    assert (found["verdict"], found["totals"], found["wins"]) == ("too_few", [], [])
    assert [bar["count"] for bar in found["faces"]] == [0] * 6


def test_throws_counted_twice_fail_the_tests_of_independence():
    throws = thrown(random.Random(3), 1000, 2)
    doubled = [faces for index, faces in enumerate(throws) for _ in range(1 + (index % 4 == 0))]
    assert flagged(sample_of(doubled)) == {"runs", "serial"}


def test_dice_that_stick_together_fail_the_test_of_totals():
    throws = thrown(random.Random(4), 2000, 2)
    stuck = [[a, a] if index % 5 == 0 else [a, b] for index, (a, b) in enumerate(throws)]
    assert flagged(sample_of(stuck)) == {"totals"}


def test_too_many_wins_are_flagged():
    sample = sample_of(thrown(random.Random(5), 600, 3))
    for index in range(600):
        sample.add_round("paschen", 0.5, index < 360)
    assert flagged(sample) == {"wins_paschen"}


def test_rounds_left_unfinished_do_not_tilt_the_wins():
    sample = played(random.Random(6), 20_000, "hazard", patience=0.5)
    (wins,) = report(sample)["wins"]
    assert wins["low"] > 244 / 495
    assert flagged(sample) == set()


def test_deciding_chances_are_exact():
    assert deciding_chance("hazard", 2, (7, None)) == 8 / 12
    assert deciding_chance("hazard", 2, (7, 4)) == 3 / 9
    assert deciding_chance("paschen", 3, False) == 1 / 2


def test_the_reports_figures_are_scipys():
    throws = thrown(random.Random(7), 900, 2)
    found = report(sample_of(throws))
    p = {test["code"]: test["p"] for test in found["tests"]}
    faces = [sum(throw.count(face) for throw in throws) for face in FACES]
    totals = [sum(sum(throw) == total for throw in throws) for total in range(2, 13)]
    expected = [25 * (6 - abs(total - 7)) for total in range(2, 13)]
    assert p["faces"] == pytest.approx(stats.chisquare(faces).pvalue)
    assert p["totals"] == pytest.approx(stats.chisquare(totals, expected).pvalue)
    seven = found["totals"][0]["bars"][5]
    interval = stats.binomtest(totals[5], 900).proportion_ci(0.95, "wilson")
    assert (seven["value"], seven["count"], seven["expected"]) == (7, totals[5], 1 / 6)
    assert (seven["low"], seven["high"]) == pytest.approx(tuple(interval))
