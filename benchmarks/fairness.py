"""How often the fairness report flags fair dice, and how often it catches a loaded die.

python -m benchmarks.fairness [--reports N]
"""

import argparse
import random
from collections.abc import Callable

from controller.fairness.report import report
from controller.fairness.sample import Sample
from tests.controller.fairness.helpers import LOADED, played, sample_of, thrown

CASES: dict[str, Callable[[random.Random], Sample]] = {
    "One fair die, 600 throws": lambda chance: sample_of(thrown(chance, 600, 1)),
    "Six fair dice, 600 throws": lambda chance: sample_of(thrown(chance, 600, 6)),
    "Hazard with fair dice, 600 throws": lambda chance: played(chance, 600, "hazard"),
    "Hazard with fair dice, 3,000 throws": lambda chance: played(chance, 3000, "hazard"),
    "Paschen with fair dice, 600 throws": lambda chance: played(chance, 600, "paschen"),
    "A die with 25% sixes, 600 throws": lambda chance: sample_of(thrown(chance, 600, 1, LOADED)),
    "A die with 25% sixes, 1,000 throws": lambda chance: sample_of(thrown(chance, 1000, 1, LOADED)),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reports", type=int, default=5000, help="for each case (default: 5000)")
    reports = parser.parse_args().reports
    for name, case in CASES.items():
        chance = random.Random(name)
        flagged = sum(report(case(chance))["verdict"] == "suspect" for _ in range(reports))
        print(f"{name:<38}{flagged / reports:>7.2%} flagged", flush=True)


if __name__ == "__main__":
    main()
