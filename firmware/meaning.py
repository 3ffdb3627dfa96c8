"""What the table's state and events mean for lamps and shows, and what a button asks for."""

from collections.abc import Mapping
from typing import Any

State = Mapping[str, Any]

PHASE_LAMPS = {"betting": "bets", "throwing": "throw", "unsure": "check"}
HOLD_BLINK_S = 0.5

EVENT_SHOWS = {
    **{name: name for name in ("nick", "out", "chance", "win", "loss", "maiden_pasch")},
    **{name: name for name in ("banco", "unsure", "fault")},
    "main": "chance",
    "undecided": "counted",
    "scored": "counted",
    "not_counted": "refused",
    "queried": "unsure",
}
# After one of these, a show that is still playing tells of something that is no longer so.
OUTDATING_EVENTS = frozenset(
    {"thrown", "corrected", "undone", "voided", "no_throw", "doubt_cleared", "opened", "restored"}
)


def steady_lamps(state: State, now: float) -> frozenset[str]:
    """The lamps that are lit when no show plays. They need no memory of how the state arose."""
    lamps = set()
    if state["phase"] in PHASE_LAMPS:
        lamps.add(PHASE_LAMPS[state["phase"]])
    if state["phase"] == "held" and now % (2 * HOLD_BLINK_S) < HOLD_BLINK_S:
        lamps.add("bets")
    if state["main"] is not None:
        lamps.add(f"main_{state['main']}")
    if (won := _result_on_show(state)) is not None:
        lamps.add("win" if won else "lose")
    if state["faults"]:
        lamps.add("fault")
    return frozenset(lamps)


def bank_text(state: State) -> str:
    return "--------" if state["game"] is None else str(state["bank"])


def command_for(button: str, state: State) -> dict[str, Any]:
    """The command carries `seq`, so that a press never acts on a state its presser had not seen."""
    command: dict[str, Any] = {"do": button, "seq": state["seq"]}
    if button == "close":
        command |= {"do": "again", "close": True}
    elif button == "confirm" and state["unsure"] is None:
        if state["phase"] == "held":
            command["do"] = "resume"
        elif state["not_counted"] is not None:
            command |= {"do": "count", "faces": state["not_counted"]["faces"]}
    return command


def _result_on_show(state: State) -> bool | None:
    """The last round's result stays up until bets close on the next, or its first throw."""
    if not state["recent"] or state["recent"][0]["round"] != state["round"] - 1:
        return None
    if state["closed"] and not state["rules"].get("auto_close"):
        return None
    won: bool | None = state["recent"][0]["won"]
    return won
