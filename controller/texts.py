"""Everything a person reads, as English templates by code, so that it can be translated."""

from typing import Any

from controller.rules import events
from controller.rules.events import Json
from controller.rules.games import GAMES
from controller.rules.refusal import MALFORMED, REFUSED, RefusalError
from controller.rules.steps import Step

_NUMBERS = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen"
)
WORDS = {
    **{f"number_{number}": word for number, word in enumerate(_NUMBERS.split(), start=1)},
    "the_house": "the house",
}

CALLS = {
    "call_idle": "The table is not in play",
    "call_place_bets": "Place your bets",
    "call_new_round": "A new round",
    "call_no_more_bets": "No more bets",
    "call_throw": "Throw the dice",
    "call_no_throw": "No throw",
    "call_unsure": "Let the dice lie",
    "call_held": "Hold the dice",
    "call_winner": "The sitting is over: {players} wins",
    "call_winners": "The sitting is over: {players} share the win",
    "call_over": "The sitting is over",
    "pay_thrower": "Pay the thrower even money.",
    "pay_covers": "Pay those who covered even money.",
}

PROMPTS = {
    "prompt_open": "Open a sitting.",
    "prompt_seat": "Seat a player.",
    "prompt_buy_in": "Nobody has counters. Buy in, or end the sitting.",
    "prompt_main": "Call the main.",
    "prompt_stake": "Take {player}'s stake.",
    "prompt_cover": "Take offers to cover the stake.",
    "prompt_close": "Close the bets.",
    "prompt_start": "Start the round.",
    "prompt_throw": "Throw the dice.",
    "prompt_confirm": "Check the dice, then confirm them, change them or call no throw.",
    "prompt_no_throw": "Check the dice, then enter them or call no throw.",
    "prompt_resume": "Resume play.",
    "queried": "{was} was counted, but the dice now show {faces}. Check the tray.",
}

NOT_COUNTED = {
    "uncounted_bets_open": "Not counted: bets were still open.",
    "uncounted_held": "Not counted: the table was on hold.",
    "uncounted_unsure": "Not counted: the throw before is still unsure.",
    "uncounted_cannot_write": "Not counted: the books could not be written.",
}

STEPS = {
    "did_open": "the opening of the sitting",
    "did_rules": "the change of game or house rules",
    "did_end": "the end of the sitting",
    "did_seat": "{player}'s seat",
    "did_buy_in": "the buy-in of {amount} for {player}",
    "did_rename": "the renaming of {player} as {name}",
    "did_leave": "{player}'s leaving",
    "did_transfer": "the transfer of {amount} from {from} to {to}",
    "did_stake": "{player}'s stake of {amount}",
    "did_cover": "{player}'s cover of {amount}",
    "did_uncover": "the withdrawal of {player}'s cover",
    "did_again": "the same bets again",
    "did_close": "the close of bets",
    "did_throw": "the throw of {faces}",
    "did_doubt": "the unsure throw",
    "did_clear": "the clearing of a doubt",
    "did_no_throw": "the call of no throw",
    "did_hold": "the hold",
    "did_resume": "the resuming of play",
    "did_pass": "{player}'s passing of the dice",
    "did_void": "the voiding of the round",
    "did_correct": "the correction to {faces}",
    "did_carry": "the counters carried forward after damage",
}

BOOKS = {
    "books_in_use": "Another table is using {folder}. Stop it, or choose another data folder.",
    "books_unusable": "The books in {folder} cannot be used: {cause}. Check the folder and disk.",
    "books_missing": "There are no books at {file}. Name a table's data folder, or a backup.",
    "books_newer": (
        "{file} is in format {found}, and this release reads up to {known}. Upgrade Dicetable."
    ),
    "books_damaged": "{file} is damaged, or is no Dicetable journal: {cause}. Use a backup.",
    "books_unsaved": "{file} cannot be written: {cause}. Choose another place, or free some space.",
    "books_exist": "{file} already exists. Choose another name.",
    "books_carried": (
        "Entries before {seq} were lost to damage, so no script can give these counters. "
        "Export the journal, or a later sitting."
    ),
    "no_such_sitting": "There is no sitting {sitting}. The books hold sittings 1 to {last}.",
    "no_sitting_yet": "No sitting has been opened in these books. Check the data folder.",
    "resumed": "The table was not shut down last time. It resumed at entry {seq}.",
    "recovered_all": (
        "The books were damaged. All entries up to {seq} were recovered, "
        "and the damaged files are kept in {folder}."
    ),
    "recovered_part": (
        "The books were damaged, and were recovered up to entry {seq}. Later play may be missing, "
        "so check the counters. The damaged files are kept in {folder}."
    ),
    "recovered_state": (
        "The books were damaged. The counters were recovered as at entry {seq}, but some history "
        "after entry {whole} is lost. The damaged files are kept in {folder}."
    ),
    "recovered_old_state": (
        "The books were damaged. The counters were recovered as at entry {seq}. Later play may be "
        "missing, so check them, and some history after entry {whole} is lost. "
        "The damaged files are kept in {folder}."
    ),
    "recovered_none": (
        "The books were damaged, and nothing could be recovered. Restore a backup, or open a new "
        "sitting. The damaged files are kept in {folder}."
    ),
    "restored": "The books were restored to entry {seq}. Those they replaced are kept as {file}.",
    "backup_failed": "A backup could not be written. Free some disk space.",
}

TEXTS = {**WORDS, **MALFORMED, **REFUSED, **CALLS, **PROMPTS, **NOT_COUNTED, **STEPS, **BOOKS}
for _game in GAMES.values():
    TEXTS.update(_game.texts)


class _Values:
    """Values as words. `{main_word}` spells out `main`, and `{main_Word}` has a capital."""

    def __init__(self, values: Json) -> None:
        self._values = values

    def __getitem__(self, key: str) -> object:
        if key not in self._values:
            name, _, spelling = key.rpartition("_")
            word = WORDS[f"number_{self._values[name]}"]
            return word.capitalize() if spelling == "Word" else word
        value = self._values[key]
        if isinstance(value, list):
            return ("-" if key in ("faces", "was") else ", ").join(map(str, value))
        return WORDS["the_house"] if value is None else value


def message(code: str, /, **values: Any) -> Json:
    return {"code": code, "text": TEXTS[code].format_map(_Values(values)), "values": values}


def explain(refusal: RefusalError) -> Json:
    return message(refusal.code, **refusal.values)


def describe(step: Step) -> Json:
    """A step in words, with its number and its command."""
    values = {key: step.command[key] for key in step.command.keys() - _UNSPOKEN}
    for event in step.events:
        if event["type"] == _NAMES_THE_THROWER.get(step.do):
            values["player"] = event["player"]
    values = dict(sorted(values.items()))
    did = "uncover" if step.do == "cover" and not values.get("amount") else step.do
    return {**message(f"did_{did}", **values), "seq": step.seq, "command": step.command}


_NAMES_THE_THROWER = {"stake": events.STAKED, "pass": events.GAVE_UP, "withdraw": events.WITHDREW}
_UNSPOKEN = {"do", "rules", "places", "simulated"}
