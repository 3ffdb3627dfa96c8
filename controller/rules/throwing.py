"""A throw, from doubt to payment."""

from controller.rules import events, fields
from controller.rules.betting import can_close, close_if_open
from controller.rules.book import COVER, HAND, STAKE, gains, holder
from controller.rules.events import Json
from controller.rules.game import Command
from controller.rules.play import Play
from controller.rules.refusal import RefusalError
from controller.rules.turns import next_round, pass_dice

RECENT_THROWS = 10


def can_throw(play: Play) -> None:
    if not play.book.closed:
        can_close(play)


def awaits_dice(play: Play) -> None:
    """Refuse unless dice thrown now belong to a round."""
    if not play.book.closed and not play.book.rules["auto_close"]:
        raise RefusalError("bets_open")
    can_throw(play)


def _throw(play: Play, command: Json) -> None:
    book, game, faces = play.book, play.game, command["faces"]
    if len(faces) != play.dice:
        raise RefusalError("wrong_dice", dice=play.dice)
    close_if_open(play)
    verdict = game.judge(game.situation(book), tuple(faces))
    throw = {
        "seq": play.seq,
        "round": book.round,
        "thrower": book.thrower,
        "faces": faces,
        "total": sum(faces),
        "result": verdict.result,
        "won": verdict.won,
        "origin": "screen" if command.get("on_screen") else play.origin,
    }
    shown = game.view(book)
    play.emit(
        events.THROWN,
        **{**throw, "thrower": play.thrower_name},
        game=book.game,
        main=shown.get("main"),
        chance=shown.get("chance"),
        bets=book.closed_at if book.with_counters else None,
    )
    play.emit(verdict.result, total=throw["total"])
    book.doubt = None
    book.tally["throws"] += 1
    book.recent[str(play.seq)] = throw
    if len(book.recent) > RECENT_THROWS:
        del book.recent[min(book.recent, key=int)]
    if verdict.then is None:
        _end_round(play, throw)
    else:
        game.go_on(play, verdict)


def _end_round(play: Play, throw: Json) -> None:
    book, won = play.book, throw["won"]
    odds = None
    if won is not None:
        odds = play.game.odds_paid(book, won)
        play.game.settle(play, won)
        _pay(play, won)
        _count_round(play, won)
    payments = dict(sorted(gains(play.events).items(), key=lambda paid: -paid[1]))
    play.emit(events.ROUND_ENDED, round=book.round, won=won, payments=play.by_name(payments))
    book.last_round = {
        "throw": throw,
        "payments": [[owner, amount] for owner, amount in payments.items()],
        "odds": odds and list(odds),
    }
    book.run["rounds"] += 1
    next_round(play)
    keeps = won is None or play.game.keeps_dice(play, throw["faces"], won)
    turn = book.rules["rounds_per_turn"]
    if not keeps or (turn is not None and book.run["rounds"] >= turn):
        pass_dice(play)
    elif play.stake and not play.game.stake_rides(book):
        play.put_up(STAKE, play.thrower, 0)


def _pay(play: Play, won: bool) -> None:
    """At even money. A winner's covers join the stake, since a game may leave it there."""
    for owner, amount in play.covers().items():
        stake = holder(STAKE, play.thrower)
        if won:
            play.move(holder(COVER, owner), stake, amount)
        else:
            play.move(holder(COVER, owner), holder(HAND, owner), amount)
            play.move(stake, holder(HAND, owner), amount)


def _count_round(play: Play, won: bool) -> None:
    book = play.book
    these, those = ("wins", "losses") if won else ("losses", "wins")
    book.tally[these] += 1
    book.run[these] += 1
    book.run[those] = 0
    if won and book.thrower is not None:
        guest = book.guests[book.thrower]
        book.guests[book.thrower] = {**guest, "wins": guest["wins"] + 1}


def _doubt(play: Play, command: Json) -> None:
    close_if_open(play)
    play.book.doubt = {"seq": play.seq, **{k: v for k, v in command.items() if k != "do"}}
    play.emit(events.UNSURE, **play.book.doubt)


def _guess(play: Play) -> list[int]:
    if play.book.doubt is None:
        raise RefusalError("nothing_unsure")
    faces: list[int] = play.book.doubt["faces"]
    if len(faces) != play.dice:
        raise RefusalError("no_guess", seen=len(faces), dice=play.dice)
    return faces


def _clear(play: Play, command: Json) -> None:
    if play.book.doubt is None:
        raise RefusalError("nothing_unsure")
    play.book.doubt = None
    play.emit(events.DOUBT_CLEARED)


def _no_throw(play: Play, command: Json) -> None:
    play.book.doubt = None
    play.emit(events.NO_THROW)


def _hold(held: bool, event: str, refusal: str) -> Command:
    def guard(play: Play) -> None:
        if play.book.held == held:
            raise RefusalError(refusal)

    def act(play: Play, command: Json) -> None:
        play.book.held = held
        play.emit(event)

    return Command(act, guards=(guard,))


COMMANDS = {
    "throw": Command(
        _throw,
        needs={"faces": fields.faces},
        takes={"on_screen": fields.flag},
        guards=(can_throw,),
        limits=lambda play: {"dice": play.dice},
    ),
    "confirm": Command(
        lambda play, command: _throw(play, {"faces": _guess(play)}),
        limits=lambda play: {"faces": _guess(play)},
    ),
    "no_throw": Command(_no_throw, guards=(awaits_dice,)),
    "hold": _hold(True, events.HELD, "already_held"),
    "resume": _hold(False, events.RESUMED, "not_held"),
}

#: Only the table itself gives these, for what the camera saw.
CAMERA_COMMANDS = {"doubt": Command(_doubt, guards=(can_throw,)), "clear": Command(_clear)}
