"""Why a command is refused. Each text names the rule and the remedy."""

from typing import Any

#: It is no command at all, whatever the state of the table.
MALFORMED = {
    "too_long": "A command may be at most {most} bytes long. Send one command at a time.",
    "not_json": 'This is not JSON. Write one object, such as {{"do": "close"}}, in UTF-8.',
    "not_a_command": 'A command is a JSON object with a "do", such as {{"do": "close"}}.',
    "unknown_command": 'There is no command "{do}". The nearest is "{nearest}".',
    "unknown_field": '"{do}" has no field "{field}". It takes: {fields}.',
    "missing_field": '"{do}" needs the field "{field}".',
    "repeated_field": 'The field "{field}" is given twice. Give it once.',
    "bad_number": '"{field}" must be a whole number from {least} to {most}.',
    "bad_choice": '"{field}" must be one of: {choices}.',
    "bad_text": '"{field}" must be one line of text, of 1 to {most} characters.',
    "bad_faces": '"{field}" must list 1 to {most} faces, each a whole number from 1 to 6.',
    "bad_rules": '"{field}" must be an object that gives each house rule by name.',
    "unknown_rule": 'The game {game} has no house rule "{rule}". The nearest is "{nearest}".',
}

REFUSED = {
    "stale": "The table has moved on to entry {seq}. Look at it again before you act.",
    "id_reused": "That id was used for another command. Give each command an id of its own.",
    "cannot_write": "The books cannot be written, so play waits. Free some disk space.",
    "try_again": "The books were damaged and have been mended. Give that command again.",
    "stopped": "The table has stopped. Start it again.",
    "busy": "Too many commands are waiting. Try again in a moment.",
    "internal": "The table could not do that, and nothing has changed. Its log says why.",
    "no_sitting": "No sitting is open. Open one first.",
    "wrong_game": '"{do}" is no part of {game}. Change the game between rounds to use it.',
    "rules_clash": "Bets of counters must be closed by someone. Leave auto_close off.",
    "bets_on_table": "Rules change only between rounds. Finish the round, or void it.",
    "mid_round": "That is done between rounds. Finish the round, or void it.",
    "unknown_player": "Nobody here is called {player}. Check the name, or seat them first.",
    "not_seated": "{player} has no seat. Seat them first.",
    "already_seated": "{player} already has a seat. Give a newcomer another name.",
    "name_taken": "There is already a guest called {name}. Choose another name.",
    "table_full": "All {seats} seats are taken. Someone must leave first.",
    "counters_needed": "{player} is new here. Say how many counters they start with.",
    "same_party": "That takes two different parties. Name another.",
    "transfer_too_high": "Only {most} counters are there to move. Transfer at most {most}.",
    "no_thrower": "Nobody holds the dice. Seat a player with counters, or buy in.",
    "no_bets_taken": "This table takes no bets in counters. Change the house rules to take them.",
    "bets_closed": "Bets are closed. Wait for the next round.",
    "bets_open": "Bets are still open. Close them first.",
    "stake_too_high": "{player} holds {most} counters, so can stake at most {most}.",
    "cover_too_high": "{player} holds {most} counters, so can cover at most {most}.",
    "over_max_stake": "The house limit is {most} counters. Stake at most {most}.",
    "no_stake": "{player} has staked nothing yet. The thrower's stake comes first.",
    "thrower_cannot_cover": "{player} holds the dice, so cannot cover. Another player must.",
    "no_cover": "Nobody has covered the stake, so bets cannot close. Cover it, or pass the dice.",
    "nothing_to_repeat": "There are no bets to repeat now. Make new ones.",
    "nothing_to_void": "No round has begun, so there is nothing to void.",
    "wrong_dice": "This game is played with {dice} dice. Give {dice} faces.",
    "nothing_unsure": "No unsure throw is waiting, so there is nothing to confirm.",
    "no_guess": "The camera saw {seen} dice, not {dice}. Enter the faces, or call no throw.",
    "nothing_to_count": "No such dice are waiting to be counted. Enter the faces, or throw again.",
    "settle_first": "The throw before is still unsure. Settle it, then count these dice.",
    "dice_landed": "Nobody may bet on dice they have seen. Settle this throw first.",
    "already_held": "The table is already on hold. Resume it to go on.",
    "not_held": "The table is not on hold, so there is nothing to resume.",
    "nothing_to_undo": "There is nothing left to undo in this sitting.",
    "nothing_to_correct": "No throw stands in this sitting, so there is none to correct.",
    "too_late_to_correct": (
        "More than {most} commands have been made since that throw. Settle it with a transfer."
    ),
    "not_correctable": (
        "Entry {throw} is no throw of this round or the last. "
        "Settle an older mistake with a transfer."
    ),
}


class RefusalError(Exception):
    """A command is refused. `code` is a key of the tables here, or of a game's texts."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code)
        self.code = code
        self.values = values
