from tests.controller.helpers import kinds


def test_a_sitting_line_by_line(croupier):
    croupier.sit("paschen", players=4, counters=60)
    for command, fields, hands, bank, thrower in [
        ("stake", {"amount": 15}, [45, 60, 60, 60], 15, "Ann"),
        ("cover", {"player": "Ben", "amount": 4}, [45, 56, 60, 60], 15, "Ann"),
        ("cover", {"player": "Cy", "amount": 9}, [45, 56, 51, 60], 15, "Ann"),
        ("cover", {"player": "Di", "amount": 11}, [45, 56, 51, 49], 15, "Ann"),
        ("close", {}, [45, 60, 56, 49], 15, "Ann"),
        ("throw", {"faces": [6, 4, 1]}, [45, 60, 56, 49], 30, "Ann"),
        ("cover", {"player": "Ben", "amount": 7}, [45, 53, 56, 49], 30, "Ann"),
        ("close", {}, [68, 53, 56, 49], 7, "Ann"),
        ("throw", {"faces": [5, 4, 1]}, [68, 67, 56, 49], 0, "Di"),
    ]:
        croupier.do(command, **fields)
        assert (croupier.hands(), croupier["bank"], croupier["thrower"]) == (hands, bank, thrower)


def test_the_nearest_banco_on_the_right_has_it(croupier):
    croupier.sit("paschen", players=4).bet(stake=30, Di=5)
    croupier.do("banco", player="Ben")
    croupier.refuse("banco_called", "cover", player="Di", amount=5)
    assert croupier["legal"]["banco"]["players"] == ["Di", "Cy"]
    croupier.do("banco", player="Cy")
    croupier.do("banco", player="Ben")
    croupier.do("close")
    assert (croupier["banco"], croupier.hands()) == ("Cy", [70, 100, 70, 100])


def test_banco_needs_the_whole_bank_and_lapses_if_it_grows(croupier):
    croupier.sit("paschen").do("transfer", **{"from": "Ben"}, to="Cy", amount=80, reason="a gift")
    croupier.do("stake", amount=21)
    croupier.refuse("banco_too_high", "banco", player="Ben")
    croupier.refuse("thrower_cannot_cover", "banco", player="Ann")
    croupier.do("banco", player="Cy")
    croupier.do("stake", amount=40)
    assert (croupier["banco"], croupier["covers"]) == (None, [])


def test_a_winning_bank_is_locked_until_the_banker_passes(croupier):
    croupier.sit("paschen").bet().throw(4, 5, 6)
    croupier.refuse("bank_locked", "stake", amount=5)
    croupier.refuse("no_withdrawal", "withdraw", amount=5)
    croupier.bet(stake=None, Ben=3).do("pass")
    assert (croupier.hands(), croupier["thrower"]) == ([110, 100, 90], "Cy")


def test_a_winning_triple_allows_one_withdrawal_before_the_close(croupier):
    croupier.sit("paschen").bet().throw(5, 5, 5)
    croupier.refuse("withdraw_too_high", "withdraw", amount=20)
    croupier.do("withdraw", amount=15)
    croupier.refuse("no_withdrawal", "withdraw", amount=1)
    croupier.refuse("bank_locked", "stake", amount=9)
    croupier.bet(stake=None).throw(6, 6, 6)
    croupier.bet(stake=None).do("close")
    croupier.refuse("bets_closed", "withdraw", amount=1)
    croupier.throw(6, 6, 5)
    croupier.refuse("no_withdrawal", "withdraw", amount=1)
    assert (croupier["bank"], croupier.hands()[0]) == (20, 105)


def test_after_a_maiden_pasch_the_banker_pays_and_keeps_the_dice(croupier):
    assert "maiden_pasch" in kinds(croupier.sit("paschen").bet().throw(2, 2, 2))
    assert (croupier.hands(), croupier["thrower"]) == ([90, 100, 110], "Ann")
    croupier.bet(stake=90).throw(1, 1, 1)
    assert croupier["thrower"] == "Cy"


def test_with_pairs_only_three_different_faces_are_thrown_again(croupier):
    croupier.sit("paschen", pairs_only=True).bet().throw(4, 5, 6)
    assert (croupier["phase"], croupier["at_stake"]) == ("throwing", 20)
    croupier.throw(1, 1, 6)
    assert croupier.hands() == [90, 100, 110]


def test_a_banker_with_all_in_the_bank_keeps_the_dice(croupier):
    croupier.sit("paschen").bet(stake=100).throw(6, 6, 1)
    assert (croupier["thrower"], croupier["bank"], croupier.hands()) == ("Ann", 200, [0, 100, 0])
    croupier.do("pass")
    assert croupier["thrower"] == "Ben"
