"""Who holds the dice, and what happens between two rounds."""

from controller.rules import events
from controller.rules.events import Json
from controller.rules.game import Command
from controller.rules.play import Play, bets_open, has_thrower
from controller.rules.refusal import RefusalError


def _can_throw(play: Play, guest: str) -> bool:
    return not play.book.with_counters or play.book.hand(guest) > 0


def pass_dice(play: Play, *, leaving: bool = False) -> None:
    """Send back all in the middle and pass the dice on. A player alone keeps them."""
    book = play.book
    play.send_back()
    in_turn = play.others() if leaving or book.thrower is None else [*play.others(), book.thrower]
    heir = next((guest for guest in in_turn if _can_throw(play, guest)), None)
    book.run = dict.fromkeys(book.run, 0)
    if heir != book.thrower:
        book.thrower = heir
        play.emit(events.DICE_PASSED, player=book.name(heir))


def mind_the_dice(play: Play) -> None:
    """After any command: a thrower with nothing loses the dice, and idle dice find a thrower."""
    book = play.book
    if book.closed or book.ended:
        return
    if book.thrower is None:
        if any(_can_throw(play, guest) for guest in book.seats):
            pass_dice(play)
    elif not play.stake and not _can_throw(play, book.thrower):
        pass_dice(play)


def next_round(play: Play) -> None:
    """Open the betting again, and seat those who were waiting."""
    book = play.book
    book.round += 1
    book.closed_at = None
    book.doubt = None
    book.memory = {}
    for guest in book.waiting:
        play.emit(events.SEATED, player=book.name(guest))
    book.seats = book.seats + book.waiting
    book.waiting = []


def _give_up(play: Play, command: Json) -> None:
    play.emit(events.GAVE_UP, player=play.thrower_name)
    pass_dice(play)


def round_begun(play: Play) -> None:
    if not (play.book.closed or play.book.middle or play.book.memory):
        raise RefusalError("nothing_to_void")


def void(play: Play, command: Json) -> None:
    play.emit(events.VOIDED, round=play.book.round, bets=play.book.closed_at)
    play.send_back()
    if play.book.closed:
        next_round(play)


COMMANDS = {
    "pass": Command(_give_up, guards=(bets_open, has_thrower)),
    "void": Command(void, guards=(round_begun,)),
}
