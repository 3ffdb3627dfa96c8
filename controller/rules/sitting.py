"""Opening a sitting, changing its game and house rules, and ending it."""

from controller.rules import events, fields
from controller.rules.book import HOUSE, Book
from controller.rules.events import Json
from controller.rules.game import Command, Game
from controller.rules.games import DEFAULT_GAME, GAMES
from controller.rules.guests import buy
from controller.rules.play import Play, between_rounds
from controller.rules.refusal import RefusalError
from controller.rules.standings import standings, winners
from controller.rules.turns import void

DEFAULT_HOUSE = 1000


def house_rules(game: Game, given: Json, kept: Json | None = None) -> Json:
    """Every rule of the game, written out: as given, else as kept, else its default."""
    rules = game.usual_rules | (kept or {})
    for rule, value in given.items():
        if rule not in game.options:
            typed = fields.quoted(rule)
            nearest = fields.nearest(typed, game.options)
            raise RefusalError("unknown_rule", game=game.name, rule=typed, nearest=nearest)
        rules[rule] = game.options[rule].check(rule, value)
    if rules["auto_close"] and rules["stakes"] == "counters":
        raise RefusalError("rules_clash")
    return rules


def _open(play: Play, command: Json) -> None:
    game = GAMES[command.get("game", DEFAULT_GAME)]
    rules = house_rules(game, command.get("rules", {}))
    play.emit(events.OPENED, game=game.name, rules=rules)
    play.book = Book(sitting=play.book.sitting + 1, game=game.name, rules=rules, round=1)
    play.game = game
    buy(play, HOUSE, command.get("house", DEFAULT_HOUSE))


def _no_bets(play: Play) -> None:
    if play.book.closed or play.bets_made():
        raise RefusalError("bets_on_table")


def _change_rules(play: Play, command: Json) -> None:
    book, old = play.book, play.game
    game = GAMES[command.get("game", old.name)]
    shared = {
        rule: value
        for rule, value in book.rules.items()
        if rule in game.options and game.options[rule] is old.options.get(rule)
    }
    rules = house_rules(game, command.get("rules", {}), shared)
    play.emit(events.RULES_CHANGED, game=game.name, rules=rules)
    new_play = game is not old or rules["stakes"] != book.rules["stakes"]
    if new_play or (rules != book.rules and not old.stake_rides(book)):
        play.send_back()
    if new_play:
        book.run = dict.fromkeys(book.run, 0)
        book.last_bets = book.last_round = None
    book.game, book.rules, play.game = game.name, rules, game


def end(play: Play, command: Json) -> None:
    book = play.book
    if book.closed or book.middle:
        void(play, command)
    book.ended, book.held, book.thrower, book.memory = True, False, None, {}
    lines = standings(book)
    play.emit(events.ENDED, winners=winners(lines), statements=lines)


_GAME_AND_RULES = {"game": fields.one_of(*GAMES), "rules": fields.rules}

COMMANDS = {
    "open": Command(_open, takes={**_GAME_AND_RULES, "house": fields.whole(0)}),
    "rules": Command(_change_rules, takes=_GAME_AND_RULES, guards=(_no_bets,)),
    "end": Command(end, guards=(between_rounds,)),
}
