"""The same bets again."""

from controller.rules import betting, fields
from controller.rules.events import Json
from controller.rules.game import Command
from controller.rules.play import Play, bets_open, can_play
from controller.rules.refusal import RefusalError


def _last_round(play: Play) -> list[Json]:
    """The last round's bets, as commands. Some may no longer be legal."""
    book, last = play.book, play.book.last_bets
    if last is None or play.bets_made():
        return []
    bets = [{"do": do, **call} for do, call in last["calls"].items() if do not in book.memory]
    if last["stake"]:
        bets.append({"do": "stake", "amount": last["stake"]})
    # A Banco is repeated as a cover of the same sum: it must not follow a doubled bank unasked.
    for guest, offer in last["offers"]:
        if guest == book.thrower:
            # They change places with whoever had the dice, or two players could not go on.
            guest, offer = last["thrower"], min(offer, last["stake"])
        bets.append({"do": "cover", "player": book.name(guest), "amount": offer})
    return bets


def _repeat(play: Play) -> list[Json]:
    """Make those of the last round's bets that are legal, and return them."""
    made = []
    for command in _last_round(play):
        spec = betting.COMMANDS.get(command["do"]) or play.game.commands[command["do"]]
        try:
            # These commands check everything before they change anything.
            for guard in spec.guards:
                guard(play)
            spec.act(play, command)
        except RefusalError:
            continue
        made.append(command)
    return made


def _again(play: Play, command: Json) -> None:
    made = _repeat(play)
    if command.get("close"):
        betting.close_if_open(play)
    elif not made:
        raise RefusalError("nothing_to_repeat")


def _limits(play: Play) -> Json | None:
    if play.book.last_bets is None or play.bets_made():
        return None
    trial = Play(play.book.copy(), play.game)
    made = _repeat(trial)
    if not made:
        return None
    try:
        betting.can_close(trial)
    except RefusalError:
        return {"commands": made, "can_close": False}
    return {"commands": made, "can_close": True}


COMMANDS = {
    "again": Command(
        _again, takes={"close": fields.flag}, guards=(bets_open, can_play), limits=_limits
    ),
}
