"""What the next throw can do, and the exact chance of winning, found by trying every throw."""

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from itertools import product

from controller.rules.game import Game, Verdict


@cache
def _verdicts(game: Game, dice: int, situation: Hashable) -> Counter[tuple[Verdict, int]]:
    """In how many ways each verdict comes with each total."""
    throws = product(range(1, 7), repeat=dice)
    return Counter((game.judge(situation, faces), sum(faces)) for faces in throws)


@cache
def outcomes(game: Game, dice: int, situation: Hashable) -> dict[str, list[int]]:
    """The totals that can give each result."""
    totals: dict[str, set[int]] = {}
    for verdict, total in _verdicts(game, dice, situation):
        totals.setdefault(verdict.result, set()).add(total)
    return {result: sorted(found) for result, found in totals.items()}


@cache
def win_chance(game: Game, dice: int, situation: Hashable) -> Fraction | None:
    """The thrower's chance of winning the round, or None in a game that nobody wins."""
    wins, ways_on = Fraction(0), 0
    for (verdict, _), ways in _verdicts(game, dice, situation).items():
        if verdict.then == situation:
            continue  # as if it had not been thrown
        chance = verdict.won if verdict.then is None else win_chance(game, dice, verdict.then)
        if chance is None:
            return None
        wins += ways * chance
        ways_on += ways
    return wins / ways_on
