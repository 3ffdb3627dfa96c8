"""Hazard: two dice, a main and a chance."""

from collections.abc import Mapping
from math import gcd

from controller.rules import events, fields
from controller.rules.book import HAND, HOUSE, Book, holder
from controller.rules.events import Json
from controller.rules.fields import Option
from controller.rules.game import TABLE_OPTIONS, Command, Game, Verdict, Words
from controller.rules.play import Play, bets_open, can_play, check_stake, takes_bets
from controller.rules.refusal import RefusalError

MAINS = (5, 6, 7, 8, 9)
SIDES = ("chance", "main")
CRABS = (2, 3)
#: Besides the main itself. Any other 11 or 12 throws out.
NICKS = {6: 12, 7: 11, 8: 12}
BOX_HAND = 3
MAX_ODDS_BETS = 100

TEXTS = {
    "no_main": "The caster has called no main. Call one from 5 to 9.",
    "main_is_thrown": "At this table the main is thrown, not called. Close bets and throw for it.",
    "no_chance": "Odds bets open once there is a chance. Wait for the caster to throw one.",
    "odds_uneven": (
        "At {win} to {stake}, {amount} would not pay whole counters. "
        "The nearest stake that would is {nearest}."
    ),
    "odds_not_covered": (
        "That bet would win {winnings}, more than the {counters} that {against} holds. "
        "Stake at most {most}, or bet against another."
    ),
    "too_many_odds": "A round takes at most {most} odds bets. Wait for the next round.",
    "did_main": "the main of {number}",
    "did_odds": "{player}'s odds bet of {amount}",
    "call_main": "{main_Word}'s the main",
    "call_for_main": "Throw for the main",
    "call_chance": "{chance_Word} to {main_word}",
    "call_odds": "{chance_Word} to {main_word}: {win_word} to {stake_word}",
    "call_evens": "{chance_Word} to {main_word}: evens",
    "call_nick": "{total_Word}, a nick: the caster wins",
    "call_aces": "Aces: the caster is out",
    "call_deuce_ace": "Deuce ace: the caster is out",
    "call_eleven_out": "Eleven: the caster is out",
    "call_sixes_out": "Sixes out",
    "call_caster_wins": "{total_Word}, the chance: the caster wins",
    "call_caster_loses": "{total_Word}, the main: the caster loses",
    "pay_chance": "Pay backers of the chance {win} to {stake}.",
    "pay_main": "Pay backers of the main {win} to {stake}.",
}
_OUT_CRIES = {2: "call_aces", 3: "call_deuce_ace", 11: "call_eleven_out", 12: "call_sixes_out"}
_CRIES = {
    events.NICK: "call_nick",
    events.WIN: "call_caster_wins",
    events.LOSS: "call_caster_loses",
}


def true_odds(main: int, chance: int, on: str) -> tuple[int, int]:
    """Winnings to stake, in lowest terms: the ways to lose to the ways to win."""
    backed, other = (chance, main) if on == "chance" else (main, chance)
    lose, win = 6 - abs(other - 7), 6 - abs(backed - 7)
    return lose // gcd(lose, win), win // gcd(lose, win)


def _main(book: Book) -> int | None:
    standing = book.rules["main"] if book.rules["main"] in MAINS and not book.ended else None
    main: int | None = book.memory.get("main", standing)
    return main


def _odds(book: Book, on: str) -> tuple[int, int]:
    return true_odds(_main(book) or 0, book.memory["chance"], on)


def _main_is_called(play: Play) -> None:
    if play.book.rules["main"] == "thrown":
        raise RefusalError("main_is_thrown")


def _call_main(play: Play, command: Json) -> None:
    play.book.memory["main"] = command["number"]
    play.emit(events.MAIN_CALLED, number=command["number"])


def _odds_are_open(play: Play) -> None:
    if "chance" not in play.book.memory:
        raise RefusalError("no_chance")
    if play.book.doubt is not None:
        raise RefusalError("dice_landed")
    if len(play.book.memory.get("bets", [])) >= MAX_ODDS_BETS:
        raise RefusalError("too_many_odds", most=MAX_ODDS_BETS)


def _most_to_back(book: Book, guest: str, stake: int) -> int:
    return min(book.hand(guest), book.rules["max_stake"] or fields.MAX_AMOUNT) // stake * stake


def _lay_odds(play: Play, command: Json) -> None:
    book, amount, on = play.book, command["amount"], command["on"]
    backer = play.seated(command["player"])
    layer = HOUSE if command.get("against") is None else play.seated(command["against"])
    if backer == layer:
        raise RefusalError("same_party")
    check_stake(play, backer, amount, book.hand(backer))
    win, stake = _odds(book, on)
    most_laid = book.hand(layer) // win * stake
    if amount % stake:
        below = amount - amount % stake
        above_fits = below + stake <= min(_most_to_back(book, backer, stake), most_laid)
        go_up = not below or (2 * (amount - below) > stake and above_fits)
        nearest = below + stake if go_up else below
        raise RefusalError("odds_uneven", amount=amount, win=win, stake=stake, nearest=nearest)
    winnings = amount // stake * win
    if amount > most_laid:
        short = {"against": book.name(layer), "counters": book.hand(layer), "most": most_laid}
        raise RefusalError("odds_not_covered", winnings=winnings, **short)
    bet = {"player": backer, "on": on, "amount": amount, "against": layer, "winnings": winnings}
    bets = book.memory["bets"] = [*book.memory.get("bets", []), bet]
    play.emit(events.ODDS_LAID, **_with_names(book, bet))
    play.put_up(f"odds{len(bets)}", backer, amount)
    play.put_up(f"odds{len(bets)}", layer, winnings)


def _with_names(book: Book, bet: Json) -> Json:
    return {**bet, "player": book.name(bet["player"]), "against": book.name(bet["against"])}


def _odds_limits(play: Play) -> Json | None:
    book, limits = play.book, {}
    for on in SIDES:
        win, stake = _odds(book, on)
        backers = {
            book.name(g): most for g in book.seats if (most := _most_to_back(book, g, stake))
        }
        layers = {book.name(g): most for g in book.seats if (most := book.hand(g) // win * stake)}
        house = book.hand(HOUSE) // win * stake
        if backers and (house or (layers and len(backers | layers) > 1)):
            limits[on] = {"step": stake, "players": backers, "against": layers, "house": house}
    return limits or None


class Hazard(Game):
    name = "hazard"
    options: Mapping[str, Option] = {
        **TABLE_OPTIONS,
        "main": Option("called", ("called", "thrown", *MAINS)),
        "losses_to_pass": Option(3, high=1000),
    }
    texts = TEXTS
    commands: Mapping[str, Command] = {
        "main": Command(
            _call_main,
            needs={"number": fields.whole(MAINS[0], MAINS[-1])},
            guards=(_main_is_called, bets_open, can_play),
            limits=lambda play: {"numbers": list(MAINS)},
        ),
        "odds": Command(
            _lay_odds,
            needs={"player": fields.name, "on": fields.one_of(*SIDES), "amount": fields.whole(1)},
            takes={"against": fields.party},
            guards=(takes_bets, _odds_are_open),
            limits=_odds_limits,
        ),
    }

    def dice(self, rules: Json) -> int:
        return 2

    def situation(self, book: Book) -> tuple[int | None, int | None] | None:
        if _main(book) is None and book.rules["main"] != "thrown":
            return None
        return _main(book), book.memory.get("chance")

    def judge(self, situation: tuple[int | None, int | None], faces: tuple[int, ...]) -> Verdict:
        (main, chance), total = situation, sum(faces)
        if main is None:
            if total in MAINS:
                return Verdict(events.MAIN, then=(total, None))
        elif chance is None:
            if total in (main, NICKS.get(main)):
                return Verdict(events.NICK, won=True)
            if total in (*CRABS, 11, 12):
                return Verdict(events.OUT, won=False)
            return Verdict(events.CHANCE, then=(main, total))
        elif total == chance:
            return Verdict(events.WIN, won=True)
        elif total == main:
            return Verdict(events.LOSS, won=False)
        return Verdict(events.UNDECIDED, then=situation)

    def go_on(self, play: Play, verdict: Verdict) -> None:
        assert isinstance(verdict.then, tuple)
        found = zip(("main", "chance"), verdict.then, strict=True)
        play.book.memory |= {name: number for name, number in found if number}

    def settle(self, play: Play, won: bool) -> None:
        for number, bet in enumerate(play.book.memory.get("bets", []), start=1):
            winner = bet["player"] if won == (bet["on"] == "chance") else bet["against"]
            for owner, amount in (bet["player"], bet["amount"]), (bet["against"], bet["winnings"]):
                play.move(holder(f"odds{number}", owner), holder(HAND, winner), amount)

    def keeps_dice(self, play: Play, faces: list[int], won: bool) -> bool:
        run = play.book.run
        if won and run["wins"] % BOX_HAND == 0:
            play.emit(events.BOX_HAND, player=play.thrower_name)
        return bool(run["losses"] < play.book.rules["losses_to_pass"])

    def check_close(self, play: Play) -> None:
        if self.situation(play.book) is None:
            raise RefusalError("no_main")

    def calls_to_repeat(self, book: Book) -> Json:
        return {"main": {"number": book.memory["main"]}} if "main" in book.memory else {}

    def bank(self, book: Book) -> int:
        house_sets = book.with_counters and book.rules["setter"] == "house"
        return book.hand(HOUSE) if house_sets else super().bank(book)

    def view(self, book: Book) -> Json:
        on_offer = "chance" in book.memory and book.rules["stakes"] != "none"
        return {
            "main": _main(book),
            "chance": book.memory.get("chance"),
            "odds": {on: list(_odds(book, on)) for on in SIDES} if on_offer else None,
            "odds_bets": [_with_names(book, bet) for bet in book.memory.get("bets", [])],
        }

    def call(self, book: Book) -> Words | None:
        if "chance" in book.memory:
            numbers = {"main": _main(book), "chance": book.memory["chance"]}
            win, stake = _odds(book, "chance")
            if book.rules["stakes"] == "none":
                return "call_chance", numbers
            code = "call_evens" if win == stake else "call_odds"
            return code, {**numbers, "win": win, "stake": stake}
        if "main" in book.memory or (_main(book) and (book.closed or not book.last_round)):
            return "call_main", {"main": _main(book)}
        return ("call_for_main", {}) if book.closed else None

    def cry(self, throw: Json) -> Words:
        return _CRIES.get(throw["result"]) or _OUT_CRIES[throw["total"]], {"total": throw["total"]}

    def odds_paid(self, book: Book, won: bool) -> Words | None:
        if "chance" not in book.memory or book.rules["stakes"] != "chips":
            return None
        on = "chance" if won else "main"
        win, stake = _odds(book, on)
        return ("pay_chance" if won else "pay_main"), {"win": win, "stake": stake}


GAME = Hazard()
