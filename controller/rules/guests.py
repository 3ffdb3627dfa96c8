"""An evening's guests: seats, purses and names."""

from controller.rules import events, fields
from controller.rules.book import CASHIER, COVER, HAND, holder
from controller.rules.events import Json
from controller.rules.game import Command
from controller.rules.play import Play, between_rounds
from controller.rules.refusal import RefusalError
from controller.rules.turns import pass_dice

SEATS = 12


def buy(play: Play, owner: str, amount: int) -> None:
    if amount:
        play.emit(events.BOUGHT_IN, player=play.book.name(owner), amount=amount)
        play.move(CASHIER, holder(HAND, owner), amount)


def _free_seats(play: Play) -> int:
    return SEATS - len(play.book.seats) - len(play.book.waiting)


def _seat(play: Play, command: Json) -> None:
    book, name = play.book, command["player"]
    guest = play.find(name)
    if guest in book.seats or guest in book.waiting:
        raise RefusalError("already_seated", player=book.name(guest))
    if not _free_seats(play):
        raise RefusalError("table_full", seats=SEATS)
    if guest is None:
        if book.with_counters and "counters" not in command:
            raise RefusalError("counters_needed", player=name)
        guest = str(len(book.guests) + 1)
        book.guests[guest] = {"name": name, "wins": 0, "left_at": 0}
    if book.closed:
        book.waiting = [*book.waiting, guest]
        play.emit(events.SEAT_ASKED, player=book.name(guest))
    else:
        book.seats = [*book.seats, guest]
        play.emit(events.SEATED, player=book.name(guest))
    buy(play, guest, command.get("counters", 0))


def _leave(play: Play, command: Json) -> None:
    book = play.book
    guest = play.party(command["player"])
    if guest not in book.waiting:
        play.seated(command["player"])
        between_rounds(play)
    play.emit(events.LEFT, player=book.name(guest))
    if guest == book.thrower:
        pass_dice(play, leaving=True)
    play.put_up(COVER, guest, 0)
    book.seats = [other for other in book.seats if other != guest]
    book.waiting = [other for other in book.waiting if other != guest]
    book.guests[guest] = {**book.guests[guest], "left_at": play.seq}
    if not book.closed:
        play.game.bets_changed(play)


def _leave_limits(play: Play) -> Json | None:
    free_to_go = play.book.waiting if play.book.closed else play.book.seats
    return {"players": [play.book.name(guest) for guest in free_to_go]} if free_to_go else None


def _rename(play: Play, command: Json) -> None:
    guest, name = play.party(command["player"]), command["name"]
    if play.find(name) not in (None, guest):
        raise RefusalError("name_taken", name=name)
    play.emit(events.RENAMED, player=play.book.name(guest), name=name)
    play.book.guests[guest] = {**play.book.guests[guest], "name": name}


def _transfer(play: Play, command: Json) -> None:
    payer, payee, amount = play.party(command["from"]), play.party(command["to"]), command["amount"]
    if payer == payee:
        raise RefusalError("same_party")
    if amount > play.book.hand(payer):
        raise RefusalError("transfer_too_high", most=play.book.hand(payer))
    parties = {"from": play.book.name(payer), "to": play.book.name(payee)}
    play.emit(events.TRANSFERRED, **parties, amount=amount, reason=command["reason"])
    play.move(holder(HAND, payer), holder(HAND, payee), amount)


def _with_guests(play: Play) -> Json | None:
    return {} if play.book.guests else None


COMMANDS = {
    "seat": Command(
        _seat,
        needs={"player": fields.name},
        takes={"counters": fields.whole(0)},
        limits=lambda play: {"free": _free_seats(play)} if _free_seats(play) else None,
    ),
    "buy_in": Command(
        lambda play, command: buy(play, play.party(command["player"]), command["amount"]),
        needs={"player": fields.party, "amount": fields.whole(1)},
        guards=(between_rounds,),
    ),
    "leave": Command(_leave, needs={"player": fields.name}, limits=_leave_limits),
    "rename": Command(
        _rename, needs={"player": fields.name, "name": fields.name}, limits=_with_guests
    ),
    "transfer": Command(
        _transfer,
        needs={
            "from": fields.party,
            "to": fields.party,
            "amount": fields.whole(1),
            "reason": fields.text(fields.MAX_REASON),
        },
        limits=_with_guests,
    ),
}
