"""One visitor's stay at the exhibit, and the commands that make the table ready for them."""

from dataclasses import dataclass

from controller.modes.settings import ExhibitSettings
from controller.modes.texts import message
from controller.rules.events import Json

VISITOR = "Visitor"
USUAL_MAIN = 7
LEAST_HOUSE = 1000
HOUSE_TO_VISITOR = 10


@dataclass
class Visit:
    """It is made before the visitor comes, so that their very first throw counts."""

    game: str
    language: str
    main: int = USUAL_MAIN
    sitting: int | None = None  # None until the table has been laid for it
    began_at: float | None = None
    active_at: float = 0.0
    throws: int = 0
    last: Json | None = None
    notice: Json | None = None  # what was amiss with the last dice
    queried: int | None = None  # the entry of a throw that has yet to be taken back

    def touch(self, now: float) -> None:
        self.active_at = now
        if self.began_at is None:
            self.began_at = now

    def take_back(self, notice: Json) -> None:
        self.throws -= 1
        self.last, self.notice, self.queried = None, notice, None

    def length_s(self, now: float) -> float:
        return 0.0 if self.began_at is None else now - self.began_at


def opening(visit: Visit, settings: ExhibitSettings) -> list[Json]:
    """A fresh sitting against the house."""
    sitting: Json = {"do": "open", "game": visit.game, "rules": {"stakes": "none"}}
    seat: Json = {"do": "seat", "player": VISITOR}
    if settings.stakes == "counters":
        sitting["rules"] = {"setter": "house"}
        sitting["house"] = max(LEAST_HOUSE, HOUSE_TO_VISITOR * settings.counters)
        seat["counters"] = settings.counters
    return [sitting, seat]


def betting(visit: Visit, settings: ExhibitSettings, state: Json) -> list[Json]:
    """The next round's bets. A winning bank in Paschen is already in the middle."""
    commands: list[Json] = []
    if visit.game == "hazard":
        commands.append({"do": "main", "number": visit.main})
    if "stake" in state["legal"]:
        commands.append({"do": "stake", "amount": min(settings.stake, _most_stake(state))})
    return [*commands, {"do": "close"}]


def can_play_on(settings: ExhibitSettings, state: Json) -> bool:
    """False when the visitor or the house has nothing left."""
    return state["phase"] != "idle" and (settings.stakes == "none" or state["house"] > 0)


def can_change_main(visit: Visit, state: Json) -> bool:
    return visit.game == "hazard" and state["chance"] is None


def can_collect(visit: Visit, state: Json) -> bool:
    """Whether a Paschen bank that has won is riding on the next throw."""
    riding = visit.game == "paschen" and state["at_stake"] > 0
    return bool(riding and state["run"]["wins"] > 0)


def gain(state: Json) -> int:
    """Counters won so far, counting the visitor's own in the middle."""
    return int(state["standings"][0]["won"]) if state["standings"] else 0


def summary(settings: ExhibitSettings, state: Json) -> Json:
    if settings.stakes == "none":
        return message("visit_score", wins=state["tally"]["wins"], losses=state["tally"]["losses"])
    won = gain(state)
    if won == 0:
        return message("visit_level")
    return message("visit_ahead" if won > 0 else "visit_behind", amount=abs(won))


def _most_stake(state: Json) -> int:
    return int(state["legal"]["stake"]["max"])
