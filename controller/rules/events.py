"""The events: JSON objects whose `type` says what happened. docs/commands.md gives the fields."""

from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

# The sitting and its guests.
OPENED = "opened"
RULES_CHANGED = "rules_changed"
SEAT_ASKED = "seat_asked"
SEATED = "seated"
BOUGHT_IN = "bought_in"
RENAMED = "renamed"
LEFT = "left"
TRANSFERRED = "transferred"
ENDED = "ended"

# Bets.
MAIN_CALLED = "main_called"
STAKED = "staked"
OFFERED = "offered"
BANCO = "banco"
WITHDREW = "withdrew"
CLOSED = "closed"
ODDS_LAID = "odds_laid"

# A throw is THROWN, then the event that its `result` names.
THROWN = "thrown"
MAIN = "main"
CHANCE = "chance"
NICK = "nick"
OUT = "out"
WIN = "win"
LOSS = "loss"
MAIDEN_PASCH = "maiden_pasch"
UNDECIDED = "undecided"
SCORED = "scored"

# The round and the turn.
BOX_HAND = "box_hand"
ROUND_ENDED = "round_ended"
VOIDED = "voided"
GAVE_UP = "gave_up"
DICE_PASSED = "dice_passed"

# Doubt and slips.
UNSURE = "unsure"
DOUBT_CLEARED = "doubt_cleared"
NO_THROW = "no_throw"
HELD = "held"
RESUMED = "resumed"
CORRECTED = "corrected"
UNDONE = "undone"

# The books.
MOVED = "moved"
RESTORED = "restored"
RECOVERED = "recovered"

# Kept in the journal and never published.
CHANGED = "changed"
REPLAYED = "replayed"
CARRIED = "carried"

# Published and never kept: they change no state that outlives the process.
NOT_COUNTED = "not_counted"
QUERIED = "queried"
FAULT = "fault"
FAULT_CLEARED = "fault_cleared"
