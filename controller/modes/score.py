"""Score mode: no seats, bets or taps. The table follows the dice and keeps the tally."""

import time
from collections.abc import Callable

from controller.modes.mode import Cabinet, Mode, Press, pick
from controller.modes.settings import ScoreSettings
from controller.modes.texts import as_shown, message
from controller.reply import Update
from controller.rules import events
from controller.rules.events import Json
from controller.rules.games.hazard import MAINS
from controller.table import Table
from controller.tray import awaits_croupier


class Scorer(Mode):
    """Goes on with the sitting that it finds if that was scoring the same game the same way."""

    ACTIONS = ("main", "undo", "restart")

    def __init__(
        self,
        table: Table,
        settings: ScoreSettings,
        game: str,
        cabinet: Cabinet | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(table, cabinet, clock)
        self._game = game
        house_rules: dict[str, Json] = {
            "paschen": {"pairs_only": settings.pairs_only},
            "free": {"dice": settings.dice},
        }
        self._rules = {"stakes": "none", "auto_close": True, **house_rules.get(game, {})}
        self._main = settings.main
        self._last: Json | None = None
        self._doubt: Json | None = None
        state = table.state()
        self._wants_sitting = state["game"] != game or any(
            state["rules"].get(name) != value for name, value in self._rules.items()
        )
        self.tick()

    def _hear(self, update: Update) -> None:
        for event in update.events:
            if event["type"] == events.THROWN:
                self._last, self._doubt = as_shown(event), None
            elif event["type"] == events.UNSURE:
                self._doubt = {name: value for name, value in event.items() if name != "type"}
            elif event["type"] in (events.OPENED, events.UNDONE, events.CORRECTED):
                self._last = self._doubt = None

    def _act(self, press: Press) -> None:
        state = self._table.state()
        if press.action == "restart":
            self._wants_sitting = True
        elif press.action == "undo" and _throw_stands(state):
            self._send({"do": "undo", "seq": state["seq"]})
        elif press.action == "main" and _main_is_open(state):
            self._main = pick(MAINS, self._main, press.choice)

    def _serve(self, state: Json) -> bool:
        if self._wants_sitting or state["phase"] == "idle":
            rules = self._rules | ({"main": self._main} if self._game == "hazard" else {})
            opened = self._send({"do": "open", "game": self._game, "rules": rules})
            self._wants_sitting = not opened
            return opened
        if awaits_croupier(state):  # Too few or too many dice may yet come right.
            return self._dismiss(state)
        if _main_is_open(state) and state["rules"]["main"] != self._main:
            # An unsure first throw has closed the round, and rules change only between rounds.
            reopen = [{"do": "void", "seq": state["seq"]}] if state["closed"] else []
            return self._send(*reopen, {"do": "rules", "rules": {"main": self._main}})
        return True

    def _describe(self) -> Json:
        state = self._table.state()
        main = {"action": "main", "label": message("button_main"), "enabled": _main_is_open(state)}
        undo = {"action": "undo", "label": message("button_undo"), "enabled": _throw_stands(state)}
        return {
            "mode": "score",
            "last": self._last,
            "doubt": self._doubt,
            "buttons": [main if state["game"] == "hazard" else None, None, None, undo],
        }


def _main_is_open(state: Json) -> bool:
    return bool(state["game"] == "hazard" and state["chance"] is None)


def _throw_stands(state: Json) -> bool:
    """Whether an undo would take back a throw, and not one of the mode's own commands."""
    return bool(state["undo"] and state["undo"]["command"]["do"] == "throw")
