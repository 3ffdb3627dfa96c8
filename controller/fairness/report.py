"""What can be concluded from a sample, as JSON for the page and the command."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal, TypedDict

from controller.fairness import statistics
from controller.fairness.sample import Sample

LEVEL = 0.01
CONFIDENCE = 0.95
FEWEST_THROWS = 600
FEWEST_ROUNDS = 100
FACES = range(1, 7)

TEXTS = {
    "too_few": (
        "No verdict yet. The camera has read {throws} of the {needed} throws that a verdict "
        "needs. Fewer can look uneven by chance alone."
    ),
    "no_evidence": (
        "No sign of unfair dice in {throws} throws. That is not a proof: a small bias takes "
        "many more throws to show."
    ),
    "suspect": (
        "These {throws} throws do not look like those of fair dice, which would be flagged in "
        "about one report of a hundred. The cause may be the dice, the way they are thrown or "
        "the camera's readings. Check some photos, then change the dice and start afresh."
    ),
    "camera_only": (
        "Only throws that the camera saw are counted, with their corrected faces. Throws "
        "entered by hand, on-screen dice and no throws are left out."
    ),
    "latest_only": "The books are long, so only their latest throws are counted.",
    "simulated": "These throws are the simulator's. They are left out once real dice are thrown.",
    "wins": (
        "Each throw that decided a round is set against the exact chance that it would be a "
        "win, so rounds that were left unfinished do not tilt the count."
    ),
    "pooled": (
        "Dice thrown together are pooled, since the camera cannot tell one from another. "
        "To test one die, throw it alone."
    ),
    "several_tests": (
        "The p-values are adjusted for running several tests (Holm's method), and a test is "
        "flagged below 0.01. Looking again after every few throws makes a false alarm likelier."
    ),
    "intervals": (
        "Each range is a 95% interval for the true share, so about one in twenty misses the "
        "exact share even with fair dice."
    ),
    "faces": "Each face comes up as often as the others",
    "totals": "The totals of {dice} dice come up as often as they should",
    "runs": "High and low throws come in no pattern",
    "serial": "A throw says nothing about the next",
    "wins_hazard": "The caster wins at Hazard as often as the exact chances say",
    "wins_paschen": "The banker wins at Paschen as often as the exact chances say",
    "period_unusable": "{file} is damaged, or is from a newer Dicetable. Start the report afresh.",
    "period_unsaved": "Cannot write {file}: {cause}. Check the disk, and who may write there.",
}


class Text(TypedDict):
    """`code` is a key of TEXTS, and `text` is that template filled with `values`."""

    code: str
    text: str
    values: dict[str, Any]


class Bar(TypedDict):
    """One bar of a chart. All but `count` are shares from 0 to 1; low to high is the interval."""

    count: int
    share: float
    low: float
    high: float
    expected: float


class ValueBar(Bar):
    value: int  # a face or a total


class WinsBar(Bar):
    game: str
    rounds: int


class Totals(TypedDict):
    dice: int
    throws: int
    bars: list[ValueBar]


class Test(Text):
    p: float
    adjusted_p: float
    flagged: bool


class Report(TypedDict):
    verdict: Literal["too_few", "no_evidence", "suspect"]
    summary: Text
    notes: list[Text]
    since: float | None  # when the report was started afresh, in seconds from 1970
    throws: int
    needed: int
    readings: dict[str, int]  # sure, referred, corrected
    faces: list[ValueBar]
    totals: list[Totals]  # one chart for each number of dice above one
    wins: list[WinsBar]
    tests: list[Test]  # empty while there are too few throws


def report(sample: Sample, since: float | None = None) -> Report:
    tests = _tests(sample) if sample.throws >= FEWEST_THROWS else []
    verdict: Literal["too_few", "no_evidence", "suspect"] = "too_few"
    if tests:
        verdict = "suspect" if any(test["flagged"] for test in tests) else "no_evidence"
    notes = {
        "simulated": sample.simulated,
        "camera_only": True,
        "pooled": True,
        "intervals": sample.throws,
        "wins": sample.wins,
        "several_tests": tests,
    }
    return {
        "verdict": verdict,
        "summary": message(verdict, throws=sample.throws, needed=FEWEST_THROWS),
        "notes": [message(code) for code, applies in notes.items() if applies],
        "since": since,
        "throws": sample.throws,
        "needed": FEWEST_THROWS,
        "readings": {kind: sample.readings[kind] for kind in ("sure", "referred", "corrected")},
        "faces": _bars(sample.faces, total_chances(1)),
        "totals": [
            {"dice": dice, "throws": seen.total(), "bars": _bars(seen, total_chances(dice))}
            for dice, seen in sorted(sample.totals.items())
            if dice > 1
        ],
        "wins": [
            {
                "game": game,
                "rounds": wins.rounds,
                **_bar(wins.won, wins.rounds, wins.expected / wins.rounds),
            }
            for game, wins in sorted(sample.wins.items())
        ],
        "tests": tests,
    }


@cache
def total_chances(dice: int) -> Mapping[int, float]:
    """The exact chance of each total of so many fair dice, lowest total first."""
    ways = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for face in FACES:
            ways.update({total + face: count for total, count in before.items()})
    return {total: ways[total] / 6**dice for total in sorted(ways)}


def _tests(sample: Sample) -> list[Test]:
    found = list(_p_values(sample))
    adjusted = statistics.holm([p for _, p in found])
    return [
        {**claim, "p": p, "adjusted_p": adjusted_p, "flagged": adjusted_p < LEVEL}
        for (claim, p), adjusted_p in zip(found, adjusted, strict=True)
    ]


def _p_values(sample: Sample) -> Iterator[tuple[Text, float]]:
    yield message("faces"), _fit(sample.faces, total_chances(1))
    for dice, seen in sorted(sample.totals.items()):
        if dice > 1 and seen.total() >= FEWEST_THROWS:
            yield message("totals", dice=dice), _fit(seen, total_chances(dice))
    yield message("runs"), statistics.runs(sample.highs, sample.lows, sample.runs)
    yield message("serial"), sample.serial.p_value()
    for game, wins in sorted(sample.wins.items()):
        if wins.rounds >= FEWEST_ROUNDS:
            p = statistics.successes(wins.won, wins.expected, wins.variance)
            yield message(f"wins_{game}"), p


def _fit(seen: Counter[int], chances: Mapping[int, float]) -> float:
    return statistics.goodness_of_fit([seen[value] for value in chances], list(chances.values()))


def _bars(seen: Counter[int], chances: Mapping[int, float]) -> list[ValueBar]:
    return [
        {"value": value, **_bar(seen[value], seen.total(), chance)}
        for value, chance in chances.items()
    ]


def _bar(count: int, trials: int, expected: float) -> Bar:
    low, high = statistics.wilson(count, trials, CONFIDENCE)
    share = count / trials if trials else 0.0
    return {"count": count, "share": share, "low": low, "high": high, "expected": expected}


def message(code: str, **values: Any) -> Text:
    return {"code": code, "text": TEXTS[code].format(**values), "values": values}
