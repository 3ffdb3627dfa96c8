def names(people):
    return [person["name"] for person in people]


def test_twelve_seats_and_any_number_of_purses(croupier):
    croupier.sit(players=0)
    for number in range(40):
        if number >= 12:
            croupier.refuse("table_full", "seat", player=f"Guest {number}", counters=1)
            croupier.do("leave", player=f"Guest {number - 12}")
        croupier.do("seat", player=f"Guest {number}", counters=number + 1)
    croupier.do("leave", player="Guest 39")
    croupier.do("seat", player="GUEST 2")
    assert (croupier["players"][-1], croupier["guests"]) == ({"name": "Guest 2", "counters": 3}, 40)
    assert len(croupier.do("end").details["statements"]) == 40


def test_a_seat_asked_for_in_mid_round_is_taken_when_it_ends(croupier):
    croupier.sit(players=2).bet().throw(2, 2)
    croupier.do("seat", player="Cy", counters=30)
    assert (names(croupier["players"]), names(croupier["waiting"])) == (["Ann", "Ben"], ["Cy"])
    croupier.refuse("not_seated", "odds", player="Cy", on="chance", amount=1)
    croupier.refuse("mid_round", "leave", player="Ben")
    croupier.refuse("mid_round", "buy_in", player="Ben", amount=1)
    croupier.throw(2, 2)
    assert (croupier.hands(), croupier["waiting"]) == ([110, 90, 30], [])


def test_a_thrower_who_leaves_takes_their_stake_and_passes_the_dice(croupier):
    croupier.sit().bet().do("leave", player="Ann")
    assert (croupier["thrower"], croupier.hands()) == ("Ben", [100, 100])
    assert croupier["away"] == [{"name": "Ann", "counters": 100}]


def test_names(croupier):
    croupier.sit().refuse("already_seated", "seat", player=" aNN ", counters=1)
    croupier.refuse("counters_needed", "seat", player="Di")
    croupier.bet().refuse("name_taken", "rename", player="Ann", name="ben")
    croupier.do("rename", player="Ann", name="Zoe\u0308")
    for name in "李 小龙", "بی\u200cبی", "house":
        croupier.do("seat", player=name, counters=1_000_000)
    croupier.do("cover", player="house", amount=1)
    assert (croupier["thrower"], croupier["stake"], croupier["house"]) == ("Zoë", 10, 1000)


def test_standings_are_net_of_buy_ins_and_ties_share_the_win(croupier):
    croupier.sit(players=4).do("buy_in", player="Di", amount=500)
    croupier.bet(Ben=5, Cy=5).throw(1, 1)
    croupier.bet(Di=3)
    ranked = [(line["rank"], line["name"], line["won"]) for line in croupier["standings"]]
    assert ranked == [(1, "Ben", 5), (1, "Cy", 5), (3, "Di", 0), (4, "Ann", -10)]
    croupier.do("end")
    assert (croupier["winners"], croupier["phase"]) == (["Ben", "Cy"], "idle")
    assert croupier.hands() == [90, 105, 105, 600]
    croupier.refuse("no_sitting", "stake", amount=1)


def test_a_transfer_needs_a_reason_and_the_counters(croupier):
    parties = {"from": "Ann", "to": "Ben"}
    croupier.sit().refuse("missing_field", "transfer", **parties, amount=1)
    croupier.refuse("transfer_too_high", "transfer", **parties, amount=101, reason="round 3")
    croupier.do("transfer", **parties, amount=7, reason="round 3")
    assert croupier.hands() == [93, 107, 100]
