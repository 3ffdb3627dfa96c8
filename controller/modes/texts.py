"""Everything that the modes say, as English templates for translation."""

from typing import Any

from controller import texts
from controller.rules.events import Json
from controller.rules.games import GAMES

TEXTS = {
    # Why a throw did what it did.
    "why_main": "{total} is the main. Now throw for a nick.",
    "why_no_main": "{total} cannot be a main, which is from 5 to 9.",
    "why_nick_main": "{total} is the main, and on the first throw that wins: a nick.",
    "why_nick": "With main {main}, {total} wins on the first throw: a nick.",
    "why_out": "With main {main}, {total} loses on the first throw: thrown out.",
    "why_chance": "{total} is the chance. It wins if it comes again before the main, {main}.",
    "why_hazard_win": "The chance, {total}, came before the main, {main}: a win.",
    "why_hazard_loss": "The main, {total}, came before the chance, {chance}: a loss.",
    "why_hazard_undecided": "{total} is neither the chance, {chance}, nor the main, {main}.",
    "why_paschen_win": "{total} passes ten: a win.",
    "why_paschen_loss": "{total} does not pass ten: a loss.",
    "why_maiden_pasch": "Three alike, but {total} does not pass ten: a maiden pasch, and a loss.",
    "why_paschen_undecided": "No two dice are alike, so they are thrown again.",
    "why_scored": "The total is {total}.",
    # What a visitor is asked to do.
    "visit_invite_hazard": "Pick up two dice and throw them into the tray to play Hazard.",
    "visit_invite_paschen": "Pick up three dice and throw them into the tray to play Paschen.",
    "visit_first_throw": "Your main is {main}. Throw two dice.",
    "visit_chase": "Throw again. {chance} wins and {main} loses.",
    "visit_pass_ten": "Throw three dice. 11 or more wins.",
    "visit_wait": "One moment, please.",
    "visit_closed": "The table is closed. It opens at {opens}.",
    "visit_out_of_order": "The table cannot be played just now. Please tell a member of staff.",
    "visit_no_camera": "The camera is not working. Press the button to throw on-screen dice.",
    # What was amiss with a throw.
    "visit_unsure": "The camera could not read that throw. Pick up all the dice and throw again.",
    "visit_queried": "A die turned late, so that throw is void. Pick up the dice and throw again.",
    "visit_too_many": "This game takes {dice} dice. Keep the others out of the tray.",
    "visit_too_few": "This game takes {dice} dice. If one is missing, throw on-screen dice.",
    "visit_now_hazard": "Two dice play Hazard. Pick them up and throw again to begin.",
    "visit_now_paschen": "Three dice play Paschen. Pick them up and throw again to begin.",
    # How a visit ended.
    "visit_ahead": "You finish {amount} ahead of the house. Thank you for playing.",
    "visit_behind": "You finish {amount} behind the house. Thank you for playing.",
    "visit_level": "You finish level with the house. Thank you for playing.",
    "visit_score": "Rounds won: {wins}. Rounds lost: {losses}. Thank you for playing.",
    # Buttons.
    "button_throw": "Throw on-screen dice",
    "button_hazard": "Play Hazard",
    "button_paschen": "Play Paschen",
    "button_restart": "Start again",
    "button_main": "Change the main",
    "button_collect": "Take the bank",
    "button_language": "Language",
    "button_undo": "Take back the last throw",
    # Faults.
    "dice_missing": "A die seems to be missing. Count the dice, and replace any that have gone.",
    "many_unsure": "Many throws could not be read. Clear the tray, and check the light and lens.",
    "clock_untrusted": "The clock is not set, so the table stays open at all hours. Set the clock.",
}


def message(code: str, **values: Any) -> Json:
    return {"code": code, "text": TEXTS[code].format(**values), "values": values}


def why(thrown: Json) -> Json:
    """Why the throw of a `thrown` event had its result. Other games give their own cry."""
    result, game = thrown["result"], thrown["game"]
    if game not in ("hazard", "paschen"):
        if thrown["won"] is None:
            return message("why_scored", total=thrown["total"])
        cry, values = GAMES[game].cry(thrown)
        return texts.message(cry, **values)
    code = f"why_{result}"
    if result == "nick" and thrown["total"] == thrown["main"]:
        code = "why_nick_main"
    elif result == "undecided" and game == "hazard" and thrown["main"] is None:
        code = "why_no_main"
    elif result in ("win", "loss", "undecided"):
        code = f"why_{game}_{result}"
    return message(code, total=thrown["total"], main=thrown["main"], chance=thrown["chance"])


def as_shown(thrown: Json) -> Json:
    """A `thrown` event as a mode's screen shows it."""
    fields = ("seq", "faces", "total", "result", "won", "origin")
    return {**{name: thrown[name] for name in fields}, "why": why(thrown)}
