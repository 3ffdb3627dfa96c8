"""What the table knows of the dice in the tray. None of it outlives the process."""

from controller.books.entry import Entry, doubt
from controller.camera import Sighting
from controller.rules import events
from controller.rules.events import Json
from controller.texts import message

#: Doubts that clear themselves if the right number of dice then come to rest.
PASSING_DOUBTS = ("too_few", "too_many")

_SPENDS = {"open", "rules", "end", "void", "throw", "correct", "undo", "no_throw"}
# After any other command, dice that were seen before it can no longer be counted.
_HARMLESS = {"hold", "resume", "confirm", "seat", "rename", "buy_in", "transfer", "clear"}


def reading_of(sighting: Sighting, dice: int) -> Json:
    """As the journal keeps it. A reading of the wrong number of dice is never sure."""
    faces = sorted(int(face) for face in sighting.faces if 1 <= face <= 6)
    status, code, reason = "sure", sighting.reason_code, sighting.reason
    if sighting.status != "sure" or len(faces) != dice:
        status = "unsure"
    if sighting.status == "sure" and len(faces) != dice:
        code = "too_few" if len(faces) < dice else "too_many"
        reason = message("no_guess", seen=len(faces), dice=dice)["text"]
    places = [
        {"x": round(x), "y": round(y), "size": round(size), "face": face and int(face)}
        for x, y, size, face in sighting.places
    ]
    return {
        "status": status,
        "faces": faces,
        "reason_code": code,
        "reason": reason,
        "places": places,
        "simulated": sighting.simulated,
    }


def command_for(reading: Json) -> Json:
    sure = reading["status"] == "sure"
    return {"do": "throw", "faces": reading["faces"]} if sure else doubt(reading)


def awaits_croupier(state: Json) -> bool:
    return bool(state["unsure"] and state["unsure"]["reason_code"] not in PASSING_DOUBTS)


def why_not_counted(state: Json) -> str | None:
    """Why dice thrown now would not count, if they would not."""
    if awaits_croupier(state):
        return "uncounted_unsure"
    if state["held"]:
        return "uncounted_held"
    return None if "no_throw" in state["legal"] else "uncounted_bets_open"


class Tray:
    def __init__(self) -> None:
        self.epoch = 0
        self.landed = False
        #: Why the dice that have landed will not count, whatever happens before they are read.
        self.landed_amiss: str | None = None
        #: Dice thrown at the wrong time, which the croupier may still count.
        self.uncounted: Sighting | None = None
        self._shown: Json | None = None
        self._called_seq: int | None = None  # the entry that the camera's last call made
        self._query: Json | None = None

    def land(self, amiss: str | None) -> None:
        self.clear()
        self.landed, self.landed_amiss = True, amiss

    def clear(self) -> None:
        """No dice are waiting to be read or counted."""
        self.landed, self.landed_amiss = False, None
        self.uncounted = self._shown = None

    def spend(self) -> None:
        self.epoch += 1
        self.clear()

    def set_aside(self, sighting: Sighting, reading: Json, why: str) -> Json:
        """Returns the event that says so."""
        self.clear()
        self.uncounted = sighting
        if reading["reason_code"] in PASSING_DOUBTS:
            # These dice may yet be part of a throw, with no new landing.
            self.landed_amiss = why
        self._shown = {"faces": reading["faces"], "status": reading["status"], "why": message(why)}
        return {"type": events.NOT_COUNTED, **self._shown}

    def query(self, sighting: Sighting, state: Json) -> Json | None:
        """The last call's dice now show other faces. Returns the event, if that call matters."""
        if self._shown:
            reading = reading_of(sighting, state["dice"])
            return self.set_aside(sighting, reading, self._shown["why"]["code"])
        if not state["recent"] or state["recent"][0]["seq"] != self._called_seq:
            return None
        was, faces = state["recent"][0]["faces"], sorted(sighting.faces)
        why = message("queried", was=was, faces=faces)
        self._query = {"throw": self._called_seq, "was": was, "faces": faces, "why": why}
        return {"type": events.QUERIED, **self._query}

    def forget_the_call(self) -> None:
        self._called_seq = self._query = None

    def follow(self, entry: Entry) -> None:
        """Take in a committed entry."""
        if entry.source == "camera" or entry.do == "count":
            self.clear()
            self._called_seq = entry.seq
        elif entry.do in _SPENDS:
            self.spend()
            # A mode may end a visit, or pay out a bank, before a die has had time to topple.
            if entry.source != "mode" or entry.do not in ("end", "void"):
                self.forget_the_call()
        elif entry.event(events.CLOSED):
            self.spend()
        elif entry.do not in _HARMLESS:
            # Nobody may bet on dice they have seen, even before the camera has read them.
            (self.spend if self.landed or self.landed_amiss else self.clear)()

    def in_view(self) -> bool:
        return self.landed or self.uncounted is not None

    def amend(self, state: Json) -> Json:
        """The book's state, with what the tray adds to it and takes from it."""
        legal = dict(state["legal"])
        if self.in_view():
            legal.pop("odds", None)
        if self._shown and "throw" in legal and not awaits_croupier(state):
            legal["count"] = {"faces": self._shown["faces"]}
        seen = {"landed": self.landed, "not_counted": self._shown, "queried": self._query}
        return {**state, "legal": legal, **seen}
