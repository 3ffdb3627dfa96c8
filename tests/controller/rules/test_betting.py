"""What is the same in both games."""

import pytest

WIN = {"hazard": (3, 4), "paschen": (4, 5, 6)}
LOSS = {"hazard": (1, 1), "paschen": (1, 2, 3)}
both_games = pytest.mark.parametrize("game", WIN)


def test_a_new_stake_or_offer_replaces_the_old(croupier):
    croupier.sit().bet(stake=10, Ben=100, Cy=5).bet(stake=100, Ben=40, Cy=0)
    assert croupier.hands() == [0, 60, 100]
    croupier.do("stake", amount=0)
    assert croupier.hands() == [100, 100, 100]


def test_bets_that_cannot_be_made(croupier):
    croupier.refuse("no_sitting", "stake", amount=1)
    croupier.sit(players=0).refuse("no_thrower", "stake", amount=1)
    croupier.sit(counters=4).refuse("no_stake", "cover", player="Ben", amount=1)
    croupier.refuse("stake_too_high", "stake", amount=5)
    croupier.bet(stake=4, Ben=0).refuse("no_cover", "close")
    error = croupier.refuse("cover_too_high", "cover", player="Ben", amount=5)
    assert error["text"] == "Ben holds 4 counters, so can cover at most 4."
    croupier.refuse("thrower_cannot_cover", "cover", player="Ann", amount=1)
    croupier.refuse("unknown_player", "cover", player="Zed", amount=1)
    croupier.refuse("wrong_game", "banco", player="Ben")
    croupier.bet(stake=4).refuse("wrong_dice", "throw", faces=[1, 2, 3])
    croupier.do("close")
    croupier.refuse("bets_closed", "cover", player="Cy", amount=1)
    croupier.refuse("bets_closed", "pass")


@both_games
def test_the_house_covers_what_is_left_as_far_as_it_can(croupier, game):
    croupier.sit(game, house=4, setter="house").bet(stake=10, Ben=3).do("close")
    assert croupier["covers"] == [{"player": "Ben", "amount": 3}, {"player": None, "amount": 4}]
    croupier.throw(*LOSS[game])
    assert (croupier.hands(), croupier["house"]) == ([93, 103, 100], 8)


@both_games
def test_one_player_alone_keeps_the_dice_until_ruined(croupier, game):
    croupier.sit(game, players=1, counters=40, setter="house")
    for _ in range(4):
        assert croupier["thrower"] == "Ann"
        croupier.bet().throw(*LOSS[game])
    assert (croupier["thrower"], croupier["phase"]) == (None, "idle")
    croupier.do("buy_in", player="Ann", amount=5)
    assert (croupier["thrower"], croupier["phase"]) == ("Ann", "betting")


@pytest.mark.parametrize(("game", "heir"), [("hazard", "Cy"), ("paschen", "Di")])
def test_passing_sends_bets_back_and_skips_empty_purses(croupier, game, heir):
    croupier.sit(game, players=4)
    croupier.do("transfer", **{"from": "Ben"}, to=None, amount=100, reason="a debt")
    croupier.bet(Cy=5).do("pass")
    assert (croupier["thrower"], croupier["main"]) == (heir, None)
    assert croupier.hands() == [100, 0, 100, 100]


@both_games
def test_limits_for_a_queue(croupier, game):
    croupier.sit(game, max_stake=10, rounds_per_turn=2).refuse("over_max_stake", "stake", amount=11)
    croupier.bet().throw(*WIN[game])
    assert croupier["thrower"] == "Ann"
    croupier.bet(stake=10 if game == "hazard" else None).throw(*WIN[game])
    assert (croupier["thrower"] != "Ann", croupier["at_stake"]) == (True, 0)
    assert croupier.hands()[0] == (120 if game == "hazard" else 130)


@both_games
@pytest.mark.parametrize("stakes", ["chips", "none"])
def test_without_counters_the_table_keeps_turns_and_shows_wins(croupier, game, stakes):
    rules = {"main": 7, "losses_to_pass": 1} if game == "hazard" else {}
    croupier.sit(game, players=2, counters=0, stakes=stakes, **rules)
    croupier.refuse("no_bets_taken", "stake", amount=1)
    croupier.throw(*WIN[game])
    croupier.throw(*WIN[game])
    assert croupier["bank"] == 2
    assert bool(croupier["last_round"]["pay"]) == (stakes == "chips")
    croupier.throw(*LOSS[game])
    assert (croupier["thrower"], croupier["bank"]) == ("Ben", 0)


def test_with_chips_the_odds_to_pay_are_called(croupier):
    croupier.sit(stakes="chips", main=7).throw(2, 3)
    croupier.throw(3, 4)
    assert [said["text"] for said in croupier["last_round"]["pay"]] == [
        "Pay those who covered even money.",
        "Pay backers of the main 2 to 3.",
    ]


def test_voiding_sends_every_stake_back(croupier):
    croupier.sit().refuse("nothing_to_void", "void")
    croupier.bet().throw(2, 2)
    croupier.do("odds", player="Cy", on="chance", amount=5)
    croupier.do("void")
    assert (croupier.hands(), croupier["house"]) == ([100, 100, 100], 1000)
    assert (croupier["thrower"], croupier["chance"], croupier["phase"]) == ("Ann", None, "betting")


def test_no_throw_and_hold_leave_bets_standing(croupier):
    croupier.sit().bet().do("close")
    phases = [croupier.do(do).state["phase"] for do in ("no_throw", "hold", "resume")]
    assert (phases, croupier["at_stake"]) == (["throwing", "held", "throwing"], 20)
    croupier.refuse("not_held", "resume")


def test_game_and_rules_change_between_rounds(croupier):
    croupier.sit(setter="house").bet().refuse("bets_on_table", "rules", game="paschen")
    croupier.throw(3, 4)
    croupier.refuse("unknown_rule", "rules", rules={"pairs_only": True})
    croupier.do("rules", game="paschen", rules={"pairs_only": True})
    assert (croupier.hands(), croupier["dice"]) == ([110, 100, 100], 3)
    croupier.bet().throw(6, 6, 1)
    croupier.do("rules", game="hazard")
    assert (croupier.hands(), croupier["rules"]["setter"]) == ([120, 100, 100], "house")
    played = [(past["game"], past["rules"].get("pairs_only")) for past in croupier.records.rounds()]
    assert played[1:] == [("paschen", True), ("hazard", None)]


def test_the_same_bets_again_is_one_command_and_one_undo(croupier):
    croupier.sit().refuse("nothing_to_repeat", "again")
    croupier.bet(main=8, Ben=4, Cy=6).throw(4, 4)
    croupier.do("again", close=True)
    assert (croupier["main"], croupier["phase"], croupier.hands()) == (8, "throwing", [100, 92, 88])
    croupier.do("undo")
    assert (croupier["main"], croupier["at_stake"]) == (None, 0)


def test_two_players_change_places_when_the_bets_are_repeated(croupier):
    croupier.sit("paschen", players=2).bet().throw(1, 2, 3)
    croupier.do("again")
    assert (croupier["thrower"], croupier["covers"]) == ("Ben", [{"player": "Ann", "amount": 10}])


@pytest.mark.parametrize("dice", [1, 6])
def test_the_free_game_only_scores(croupier, dice):
    croupier.do("open", game="free", rules={"dice": dice})
    croupier.see(*[3] * dice)
    assert (croupier["bank"], croupier["phase"]) == (3 * dice, "throwing")
    assert (croupier["win_chance"], croupier["tally"]["throws"]) == (None, 1)
