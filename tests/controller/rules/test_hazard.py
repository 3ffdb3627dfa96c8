import pytest

from tests.controller.helpers import kinds


def test_a_sitting_line_by_line(croupier):
    croupier.sit(players=4, counters=50)
    for command, fields, hands, at_stake in [
        ("main", {"number": 9}, [50, 50, 50, 50], 0),
        ("stake", {"amount": 20}, [30, 50, 50, 50], 20),
        ("cover", {"player": "Di", "amount": 9}, [30, 50, 50, 41], 29),
        ("cover", {"player": "Cy", "amount": 15}, [30, 50, 35, 41], 44),
        ("cover", {"player": "Ben", "amount": 12}, [30, 38, 35, 41], 56),
        ("close", {}, [30, 38, 42, 50], 40),
        ("throw", {"faces": [4, 2]}, [30, 38, 42, 50], 40),
        ("odds", {"player": "Di", "on": "main", "amount": 8}, [30, 38, 42, 42], 58),
        ("throw", {"faces": [1, 1]}, [30, 38, 42, 42], 58),
        ("throw", {"faces": [6, 3]}, [30, 62, 58, 60], 0),
    ]:
        croupier.do(command, **fields)
        assert (croupier.hands(), croupier["at_stake"]) == (hands, at_stake), command
    assert [croupier[key] for key in ("house", "main", "chance")] == [990, None, None]
    assert (croupier["last_throw"], croupier["phase"]) == ([3, 6], "betting")


def test_the_main_is_called_afresh_each_round(croupier):
    croupier.sit().bet().throw(3, 4)
    croupier.bet(main=None).refuse("no_main", "close")
    croupier.refuse("no_main", "throw", faces=[3, 4])
    croupier.do("main", number=5)
    croupier.do("close")
    croupier.refuse("bets_closed", "main", number=6)


def test_a_thrown_main_waits_for_five_to_nine(croupier):
    croupier.sit(main="thrown").refuse("main_is_thrown", "main", number=7)
    croupier.bet(main=None)
    for faces, main, chance in [((1, 1), None, None), ((5, 6), None, None), ((2, 4), 6, None)]:
        croupier.throw(*faces)
        assert (croupier["main"], croupier["chance"]) == (main, chance)
    assert "nick" in kinds(croupier.throw(6, 6))


def test_the_dice_pass_left_after_three_losses_in_a_row(croupier):
    croupier.sit()
    throwers = []
    for faces in [(1, 1), (1, 1), (3, 4), (1, 1), (1, 1), (1, 1), (1, 1)]:
        croupier.bet(stake=2).throw(*faces)
        throwers.append(croupier["thrower"])
    assert throwers == ["Ann"] * 5 + ["Ben"] * 2
    assert croupier["run"]["losses"] == 1


def test_the_rule_of_1820_passes_them_at_once(croupier):
    croupier.sit(losses_to_pass=1).bet().throw(1, 2)
    assert croupier["thrower"] == "Ben"


def test_three_wins_in_a_row_are_a_box_hand_with_no_fee(croupier):
    croupier.sit()
    announced = ["box_hand" in kinds(croupier.bet().throw(3, 4)) for _ in range(4)]
    assert announced == [False, False, True, False]
    assert (croupier.hands(), croupier["house"]) == ([140, 60, 100], 1000)


@pytest.mark.parametrize(
    ("main", "faces", "amount", "wins"),
    [(7, (2, 3), 10, 15), (5, (3, 3), 10, 8), (7, (2, 2), 1, 2)],
)
def test_the_published_odds_bets(croupier, main, faces, amount, wins):
    croupier.sit().bet(main=main).throw(*faces)
    croupier.do("odds", player="Cy", on="chance", amount=amount, against="Ben")
    croupier.throw(*faces)
    assert croupier.hands() == [110, 90 - wins, 100 + wins]


def test_odds_bets_that_cannot_be_made(croupier):
    bet = {"player": "Cy", "on": "chance"}
    croupier.sit(house=10).bet().refuse("no_chance", "odds", **bet, amount=2)
    croupier.throw(3, 3)
    assert croupier.refuse("odds_uneven", "odds", **bet, amount=7)["values"]["nearest"] == 5
    assert croupier.refuse("odds_uneven", "odds", **bet, amount=2)["values"]["nearest"] == 5
    uneven = croupier.refuse("odds_uneven", "odds", **bet, amount=9, against="Ben")
    assert uneven["values"]["nearest"] == 10
    assert croupier.refuse("odds_not_covered", "odds", **bet, amount=10)["values"]["most"] == 5
    croupier.refuse("stake_too_high", "odds", **bet, amount=105)
    croupier.refuse("same_party", "odds", **bet, amount=5, against="cy")
    assert croupier["legal"]["odds"]["chance"] == {
        "step": 5,
        "players": {"Ann": 90, "Ben": 90, "Cy": 100},
        "against": {"Ann": 75, "Ben": 75, "Cy": 80},
        "house": 5,
    }


def test_the_bank_on_the_display(croupier):
    croupier.sit().bet()
    assert croupier["bank"] == 20
    croupier.sit(setter="house").bet().do("close")
    assert croupier["bank"] == croupier["house"] == 990


def test_the_words_to_call(croupier):
    croupier.sit().bet()
    calls = [croupier["call"]["text"]]
    for faces in (2, 3), (3, 4):
        calls.append(croupier.throw(*faces).state["call"]["text"])
    calls += [croupier.bet().throw(*faces).state["call"]["text"] for faces in [(1, 2), (6, 6)]]
    assert calls == [
        "Seven's the main",
        "Five to seven: three to two",
        "Seven, the main: the caster loses",
        "Deuce ace: the caster is out",
        "Sixes out",
    ]
