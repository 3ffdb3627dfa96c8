"""The stake, the offers to cover it, and the close: the same in every game."""

from controller.rules import events, fields
from controller.rules.book import COVER, HOUSE, STAKE
from controller.rules.events import Json
from controller.rules.game import Command
from controller.rules.play import BETTING, Play, bets_open, can_play, check_stake, has_stake
from controller.rules.refusal import RefusalError


def _stake(play: Play, command: Json) -> None:
    thrower, amount = play.thrower, command["amount"]
    check_stake(play, thrower, amount, play.book.hand(thrower) + play.stake)
    if not amount:
        has_stake(play)
        for owner in play.covers():
            play.put_up(COVER, owner, 0)
    play.emit(events.STAKED, player=play.thrower_name, amount=amount)
    play.put_up(STAKE, thrower, amount)
    play.game.bets_changed(play)


def _stake_limits(play: Play) -> Json:
    limit = play.book.rules["max_stake"] or fields.MAX_AMOUNT
    return {"min": 1, "max": min(play.book.hand(play.thrower) + play.stake, limit)}


def opponent(play: Play, name: str) -> str:
    guest = play.seated(name)
    if guest == play.thrower:
        raise RefusalError("thrower_cannot_cover", player=play.thrower_name)
    return guest


def means(play: Play, guest: str) -> int:
    """The most that a guest can offer, since a new offer replaces their old one."""
    return play.book.hand(guest) + play.book.put_up(COVER, guest)


def _cover(play: Play, command: Json) -> None:
    guest, amount = opponent(play, command["player"]), command["amount"]
    name = play.book.name(guest)
    if amount:
        play.game.check_cover(play)
    if amount > means(play, guest):
        raise RefusalError("cover_too_high", player=name, most=means(play, guest))
    play.emit(events.OFFERED, player=name, amount=amount, thrower=play.thrower_name)
    play.put_up(COVER, guest, amount)
    play.game.bets_changed(play)


def _cover_limits(play: Play) -> Json | None:
    play.game.check_cover(play)
    most = {play.book.name(g): min(means(play, g), fields.MAX_AMOUNT) for g in play.others()}
    players = {name: amount for name, amount in most.items() if amount}
    uncovered = max(0, play.stake - sum(play.covers().values()))
    return {"players": players, "uncovered": uncovered} if players else None


def _house_can_cover(play: Play) -> int:
    return play.book.hand(HOUSE) if play.book.rules["setter"] == "house" else 0


def can_close(play: Play) -> None:
    bets_open(play)
    can_play(play)
    play.game.check_close(play)
    if play.book.with_counters:
        has_stake(play)
        if not play.covers() and not _house_can_cover(play):
            raise RefusalError("no_cover")


def close(play: Play, command: Json | None = None) -> None:
    """Honour the offers in seat order, and send back whatever is not matched."""
    book = play.book
    offers = play.covers()
    book.last_bets = {
        "thrower": book.thrower,
        "stake": play.stake,
        "offers": [[owner, amount] for owner, amount in offers.items()],
        "calls": play.game.calls_to_repeat(book),
    }
    if book.with_counters:
        uncovered = play.stake
        for owner, offer in {**offers, HOUSE: _house_can_cover(play)}.items():
            honoured = min(offer, uncovered)
            play.put_up(COVER, owner, honoured)
            uncovered -= honoured
        play.put_up(STAKE, play.thrower, play.stake - uncovered)
    book.closed_at = play.seq
    play.emit(
        events.CLOSED,
        thrower=play.thrower_name,
        stake=play.stake,
        covers=play.by_name(play.covers()),
        game=book.game,
        rules=book.rules,
    )


def close_if_open(play: Play) -> None:
    if not play.book.closed:
        can_close(play)
        close(play)


COMMANDS = {
    "stake": Command(
        _stake,
        needs={"amount": fields.whole(0)},
        guards=(*BETTING, lambda play: play.game.check_stake(play)),
        limits=_stake_limits,
    ),
    "cover": Command(
        _cover,
        needs={"player": fields.name, "amount": fields.whole(0)},
        guards=(*BETTING, has_stake),
        limits=_cover_limits,
    ),
    "close": Command(close, guards=(can_close,)),
}
