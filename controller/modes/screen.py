"""What the exhibit's screen shows, as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from controller.modes import visit
from controller.modes.mode import pick
from controller.modes.settings import ExhibitSettings
from controller.modes.texts import message
from controller.modes.visit import Visit
from controller.rules.events import Json

Stage = Literal["closed", "attract", "playing", "farewell"]


class Farewell(NamedTuple):
    """A visit that is over, kept for its screen while the table is laid for the next."""

    visit: Visit
    state: Json
    summary: Json
    until: float


@dataclass(frozen=True)
class Screen:
    settings: ExhibitSettings
    stage: Stage
    visit: Visit
    state: Json
    farewell: Farewell | None
    languages: Sequence[str]
    listening: bool
    may_throw: bool
    last_round: bool
    reset_in_s: int | None

    def as_json(self) -> Json:
        shown, state = self.farewell[:2] if self.farewell else (self.visit, self.state)
        laid = state["sitting"] == shown.sitting
        gain = visit.gain(state) if laid else 0
        counting = self.settings.stakes == "counters"
        return {
            "mode": "exhibit",
            "stage": self.stage,
            "language": shown.language,
            "languages": list(self.languages),
            "game": shown.game,
            "games": list(self.settings.games),
            "prompt": self._prompt(),
            "notice": shown.notice,
            "last": shown.last,
            "throws": shown.throws,
            "most_throws": self.settings.throws,
            "last_round": self.last_round,
            "wins": state["tally"]["wins"] if laid else 0,
            "losses": state["tally"]["losses"] if laid else 0,
            "counters": self.settings.counters + gain if counting else None,
            "gain": gain if counting else None,
            "reset_in_s": self.reset_in_s,
            "buttons": self._buttons(),
        }

    def _is_ready(self) -> bool:
        laid = self.state["sitting"] == self.visit.sitting
        return bool(self.listening and laid and self.state["phase"] == "throwing")

    def _prompt(self) -> Json:
        faults = {fault["part"] for fault in self.state["faults"]}
        if self.stage == "closed":
            return message("visit_closed", opens=self.settings.hours.opens)
        if self.farewell:
            return self.farewell.summary
        if not self._is_ready():
            return message("visit_out_of_order" if "books" in faults else "visit_wait")
        if "camera" in faults:
            return message("visit_no_camera")
        if self.stage == "attract":
            return message(f"visit_invite_{self.visit.game}")
        if self.visit.game == "paschen":
            return message("visit_pass_ten")
        if self.state["chance"] is None:
            return message("visit_first_throw", main=self.state["main"])
        return message("visit_chase", main=self.state["main"], chance=self.state["chance"])

    def _buttons(self) -> list[Json | None]:
        """From left to right: throw, game, the game's one decision, and language."""
        current, ready = self.visit, self._is_ready()
        other = pick(self.settings.games, current.game, None)
        decision = None
        if current.game == "hazard":
            decision = _button("main", ready and visit.can_change_main(current, self.state))
        elif self.settings.stakes == "counters":
            decision = _button("collect", ready and visit.can_collect(current, self.state))
        return [
            _button("throw", ready and self.may_throw),
            _button("game", self.listening, "restart" if other == current.game else other),
            decision,
            _button("language", self.listening) if len(self.languages) > 1 else None,
        ]


def _button(action: str, enabled: bool, label: str | None = None) -> Json:
    return {"action": action, "label": message(f"button_{label or action}"), "enabled": enabled}
