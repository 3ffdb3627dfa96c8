"""Every throw is put through the real commands, and the sums are compared with the published."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, permutations

import pytest

from controller.rules import commands
from controller.rules.book import Book
from controller.view import state_of

# Winnings to stake for a backer of the chance, for chances 4 to 10.
PUBLISHED_ODDS = {
    5: "4:3 - 4:5 2:3 4:5 1:1 4:3",
    6: "5:3 5:4 - 5:6 1:1 5:4 5:3",
    7: "2:1 3:2 6:5 - 6:5 3:2 2:1",
    8: "5:3 5:4 1:1 5:6 - 5:4 5:3",
    9: "4:3 1:1 4:5 2:3 4:5 - 4:3",
}


def after(book, *given):
    for command in given:
        book, _ = commands.apply(book, commands.parse(command), book.tally["throws"] + 100)
    return book


def closed_round(game, *calls, **rules):
    return after(
        Book(),
        {"do": "open", "game": game, "rules": rules},
        {"do": "seat", "player": "Ann", "counters": 100},
        {"do": "seat", "player": "Ben", "counters": 100},
        *calls,
        {"do": "stake", "amount": 10},
        {"do": "cover", "player": "Ben", "amount": 10},
        {"do": "close"},
    )


@cache
def throws(dice):
    """Each throw, with the number of ways in which it can fall."""
    sets = combinations_with_replacement(range(1, 7), dice)
    return {faces: len(set(permutations(faces))) for faces in sets}


def situation(book):
    return book.memory.get("main"), book.memory.get("chance")


def enumerate_round(book, dice):
    """The exact chance that Ann is paid, and the throws that a round takes on average."""
    wins = length = Fraction(0)
    moving = 0
    for faces, ways in throws(dice).items():
        then = after(book, {"do": "throw", "faces": faces})
        if then.round > book.round:
            assert then.hand("2") in (90, 110)
            wins += ways * (then.hand("2") == 90)
        elif situation(then) != situation(book):
            key = (then.rules["main"], *situation(then))
            if key not in SOLVED:
                SOLVED[key] = enumerate_round(then, dice)
            wins += ways * SOLVED[key][0]
            length += ways * SOLVED[key][1]
        else:
            continue
        moving += ways
    assert state_of(book, None)["win_chance"] == str(wins / moving)
    return wins / moving, (6**dice + length) / moving


SOLVED = {}


@pytest.mark.parametrize(
    ("main", "wins", "length"),
    [
        (5, "1396/2835", 4.068),
        (6, "6961/14256", 3.684),
        (7, "244/495", 3.376),
        (8, "6961/14256", 3.684),
        (9, "1396/2835", 4.068),
    ],
)
def test_a_called_main(main, wins, length):
    found = enumerate_round(closed_round("hazard", {"do": "main", "number": main}), 2)
    assert (found[0], round(float(found[1]), 3)) == (Fraction(wins), length)


def test_a_thrown_main():
    wins, length = enumerate_round(closed_round("hazard", main="thrown"), 2)
    assert (wins, round(float(length - Fraction(3, 2)), 3)) == (Fraction(1979, 4032), 3.735)


@pytest.mark.parametrize(("pairs_only", "ways"), [(False, (108, 216)), (True, (48, 96))])
def test_the_banker_wins_half(pairs_only, ways):
    book, bens = closed_round("paschen", pairs_only=pairs_only), Counter()
    for faces, count in throws(3).items():
        then = after(book, {"do": "throw", "faces": faces})
        if then.round > book.round:
            bens[then.hand("2")] += count
    assert (bens[90], bens[90] + bens[110]) == ways
    assert enumerate_round(book, 3) == (Fraction(1, 2), Fraction(216, ways[1]))


@pytest.mark.parametrize(
    ("main", "nicks", "outs"),
    [
        (5, [5], [2, 3, 11, 12]),
        (6, [6, 12], [2, 3, 11]),
        (7, [7, 11], [2, 3, 12]),
        (8, [8, 12], [2, 3, 11]),
        (9, [9], [2, 3, 11, 12]),
    ],
)
def test_nicks_and_outs(main, nicks, outs):
    book, found = closed_round("hazard", {"do": "main", "number": main}), {}
    for faces in throws(2):
        result = state_of(after(book, {"do": "throw", "faces": faces}), None)["recent"][0]["result"]
        found.setdefault(result, set()).add(sum(faces))
    chances = [total for total in range(4, 11) if total != main]
    expected = {"nick": nicks, "out": outs, "chance": chances}
    assert {result: sorted(totals) for result, totals in found.items()} == expected
    assert state_of(book, None)["outcomes"] == expected


@pytest.mark.parametrize("main", PUBLISHED_ODDS)
def test_odds_bets_pay_as_published_and_favour_nobody(main):
    opening = closed_round("hazard", {"do": "main", "number": main})
    for chance, published in enumerate(PUBLISHED_ODDS[main].split(), start=4):
        if published == "-":
            continue
        book = after(opening, {"do": "throw", "faces": [chance // 2, chance - chance // 2]})
        win, stake = map(int, published.split(":"))
        assert state_of(book, None)["odds"] == {"chance": [win, stake], "main": [stake, win]}
        for on, amount, pays in ("chance", stake, win), ("main", win, stake):
            laid = after(book, {"do": "odds", "player": "Ben", "on": on, "amount": amount})
            won = Counter()
            for faces, ways in throws(2).items():
                then = after(laid, {"do": "throw", "faces": faces})
                if then.round > laid.round:
                    won[1000 - then.hand("house")] += ways
            assert set(won) == {pays, -amount}
            assert sum(counters * ways for counters, ways in won.items()) == 0
