"""Every command: how it is read, whether it is legal, and how it is applied."""

import json
from typing import Any

from controller.rules import again, betting, events, fields, guests, sitting, throwing, turns
from controller.rules.book import Book, changes
from controller.rules.events import Json
from controller.rules.game import Command
from controller.rules.games import DEFAULT_GAME, GAMES
from controller.rules.play import Play
from controller.rules.refusal import RefusalError

MAX_BYTES = 16_384

_IN_ANY_GAME = {
    **sitting.COMMANDS,
    **guests.COMMANDS,
    **betting.COMMANDS,
    **again.COMMANDS,
    **throwing.COMMANDS,
    **turns.COMMANDS,
}
_IN_GAME = {name: {**_IN_ANY_GAME, **game.commands} for name, game in GAMES.items()}
_ANY_COMMAND = {"id": fields.identity, "seq": fields.whole(0, fields.MAX_SEQ)}

#: The fields that each command needs and those it may take. The last three need more than the
#: book (the camera's dice, or the entries before), so they are not applied here.
FIELDS = {
    **{
        do: (spec.needs, spec.takes)
        for commands in _IN_GAME.values()
        for do, spec in commands.items()
    },
    "count": ({}, {"faces": fields.faces}),
    "correct": ({"faces": fields.faces}, {"throw": fields.whole(0, fields.MAX_SEQ)}),
    "undo": ({}, {}),
}


def parse(sent: Any) -> Json:
    """A well-formed command in its one spelling, from parsed JSON or from JSON's text or bytes."""
    if isinstance(sent, str | bytes):
        sent = _decode(sent)
    if not isinstance(sent, dict) or not isinstance(sent.get("do"), str):
        raise RefusalError("not_a_command")
    do = sent["do"].lower()
    if do not in FIELDS:
        typed = fields.quoted(sent["do"])
        raise RefusalError("unknown_command", do=typed, nearest=fields.nearest(typed, FIELDS))
    needs, takes = FIELDS[do]
    checks = {**needs, **takes, **_ANY_COMMAND}
    command = {"do": do}
    for field, value in sent.items():
        if field in checks:
            command[field] = checks[field](field, value)
        elif field != "do":
            typed = fields.quoted(field)
            raise RefusalError("unknown_field", do=do, field=typed, fields=list(checks))
    for field in needs:
        if field not in command:
            raise RefusalError("missing_field", do=do, field=field)
    return command


def _decode(sent: str | bytes) -> Any:
    if len(sent) > MAX_BYTES:
        raise RefusalError("too_long", most=MAX_BYTES)
    try:
        text = sent.decode() if isinstance(sent, bytes) else sent
        return _DECODER.decode(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        raise RefusalError("not_json") from None


def _once_each(pairs: list[tuple[str, Any]]) -> Json:
    """JSON would silently keep the last of two amounts."""
    found: Json = {}
    for field, value in pairs:
        if field in found:
            raise RefusalError("repeated_field", field=fields.quoted(field))
        found[field] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_once_each)


def look(book: Book) -> Play:
    """For asking about a book without changing it."""
    return Play(book, GAMES[book.game or DEFAULT_GAME])


def in_sitting(book: Book) -> bool:
    return book.game is not None and not book.ended


def _spec(book: Book, do: str) -> Command:
    if do == "open":
        return sitting.COMMANDS[do]
    if book.game is None or book.ended:
        raise RefusalError("no_sitting")
    spec = _IN_GAME[book.game].get(do) or throwing.CAMERA_COMMANDS.get(do)
    if spec is None:
        raise RefusalError("wrong_game", do=do, game=book.game)
    return spec


def apply(book: Book, command: Json, seq: int, origin: str = "hand") -> tuple[Book, list[Json]]:
    """The book after a parsed command, and the events whose fold gives it."""
    spec = _spec(book, command["do"])
    play = Play(book.copy(), look(book).game, seq, origin)
    for guard in spec.guards:
        guard(play)
    if command["do"] == "open":
        if in_sitting(book):
            sitting.end(play, command)
        book = Book()
    spec.act(play, command)
    turns.mind_the_dice(play)
    if changed := changes(book, play.book):
        play.emit(events.CHANGED, changes=changed)
    return play.book, play.events


def legal(book: Book) -> Json:
    """The commands that the book allows now, each with its limits."""
    if book.game is None or book.ended:
        return {"open": {}}
    play, found = look(book), {}
    for do, spec in _IN_GAME[book.game].items():
        try:
            for guard in spec.guards:
                guard(play)
            limits = spec.limits(play)
        except RefusalError:
            continue
        if limits is not None:
            found[do] = limits
    return found
