"""Exhibit mode: the table runs alone, and each visitor plays a fresh sitting against the house.

attract -> playing -> farewell -> attract, or closed outside opening hours. Under the attract and
farewell screens the next visit's bets are already closed, so that whoever throws is playing.
"""

import math
import random
import time
from collections.abc import Callable, Sequence
from datetime import datetime

from controller.modes import screen, visit
from controller.modes.caretaker import Calendar, Caretaker
from controller.modes.mode import Cabinet, Mode, Press, pick
from controller.modes.settings import ExhibitSettings
from controller.modes.texts import as_shown, message
from controller.modes.visit import Visit
from controller.reply import Update
from controller.rules import events
from controller.rules.events import Json
from controller.rules.games import GAMES
from controller.rules.games.hazard import MAINS
from controller.table import Table

# Long enough for the last throw's show to end, or the camera to get used to the tray light.
PAUSE_S = 3.0
ON_SCREEN_THROW_S = 1.0
# A round that is still undecided after this many times `visit_s` is called off.
OVERTIME = 2


class Exhibit(Mode):
    """The first of `languages` is the one that each visitor finds.

    While `staff_at_work()`, a closed table is not dark: they need its tray light or its display.
    """

    ACTIONS = ("throw", "game", "main", "collect", "language", "finish")

    def __init__(
        self,
        table: Table,
        settings: ExhibitSettings,
        cabinet: Cabinet | None = None,
        clock: Callable[[], float] = time.monotonic,
        calendar: Calendar = datetime.now,
        languages: Sequence[str] = ("en",),
        chance: random.Random | None = None,
        staff_at_work: Callable[[], bool] = lambda: False,
    ) -> None:
        super().__init__(table, cabinet, clock)
        self._settings = settings
        self._languages = languages
        self._chance = chance or random.SystemRandom()
        self._staff_at_work = staff_at_work
        self._caretaker = Caretaker(table, settings.hours, calendar)
        self._visit = self._next_visit()
        self._farewell: screen.Farewell | None = None
        self._shut = False
        self._paused_until = -math.inf
        self._thrown_at = -math.inf
        self.tick()

    def _next_visit(self) -> Visit:
        return Visit(self._settings.games[0], self._languages[0])

    def _hear(self, update: Update) -> None:
        if self._farewell and update.state["queried"] and self._visit.sitting is None:
            self._visit, self._farewell = self._farewell.visit, None
            self._paused_until = -math.inf
        if update.state["sitting"] != self._visit.sitting:
            return
        for event in update.events:
            if event["type"] == events.THROWN:
                self._hear_throw(event)
            elif event["type"] == events.UNSURE:
                self._hear_doubt(event)
            elif event["type"] == events.QUERIED:
                self._visit.queried = event["throw"]

    def _hear_throw(self, thrown: Json) -> None:
        self._welcome()
        self._visit.throws += 1
        self._visit.last, self._visit.notice, self._visit.queried = as_shown(thrown), None, None
        if thrown["origin"] == "camera":
            self._caretaker.note_sure(len(thrown["faces"]))

    def _hear_doubt(self, unsure: Json) -> None:
        code, dice = unsure["reason_code"], GAMES[self._visit.game].usual_dice
        miscounted = code in ("too_few", "too_many")
        self._welcome()
        if miscounted and self._visit.throws == 0:
            # The number of dice that a newcomer picks up says which game they mean.
            for game in self._settings.games:
                if game != self._visit.game and GAMES[game].usual_dice == len(unsure["faces"]):
                    self._start_again(game)
                    self._visit.notice = message(f"visit_now_{game}")
                    return
        self._caretaker.note_unsure(code, dice)
        self._visit.notice = message(f"visit_{code if miscounted else 'unsure'}", dice=dice)

    def _welcome(self) -> None:
        self._farewell = None
        self._visit.touch(self._clock())

    def _start_again(self, game: str) -> None:
        # An untouched sitting of the same game is as good as a new one.
        if game != self._visit.game or self._visit.throws:
            self._visit = Visit(game, self._visit.language)
        self._welcome()

    def _act(self, press: Press) -> None:
        now, state, current = self._clock(), self._table.state(), self._visit
        if self._shut or now < self._paused_until:
            return
        if press.action == "finish":
            self._visit, self._farewell = self._next_visit(), None
            return
        self._welcome()
        if press.action == "language":
            current.language = pick(self._languages, current.language, press.choice)
        elif press.action == "game":
            self._start_again(pick(self._settings.games, current.game, press.choice))
        elif state["phase"] != "throwing" or state["sitting"] != current.sitting:
            return
        elif press.action == "throw" and now >= self._thrown_at + ON_SCREEN_THROW_S:
            self._thrown_at = now
            faces = [self._chance.randint(1, 6) for _ in range(state["dice"])]
            self._send({"do": "throw", "faces": faces, "on_screen": True, "seq": state["seq"]})
        elif press.action == "main" and visit.can_change_main(current, state):
            if self._send({"do": "void", "seq": state["seq"]}):
                current.main = pick(MAINS, current.main, press.choice)
        elif press.action == "collect" and visit.can_collect(current, state):
            self._send({"do": "void", "seq": state["seq"]}, {"do": "pass"})

    def _serve(self, state: Json) -> bool:
        now = self._clock()
        self._keep_time(now)
        if self._cabinet:
            self._cabinet.darken(self._shut and not self._staff_at_work())
            self._cabinet.attract(self._stage() == "attract")
        if self._shut or now < self._paused_until:
            return self._clear_table(state)
        if self._visit.queried is not None:
            return self._take_back(self._visit.queried, state)
        if self._visit.sitting is not None and self._is_over(state, now):
            return self._say_farewell(state, now)
        if state["sitting"] != self._visit.sitting:
            if not self._send(*visit.opening(self._visit, self._settings)):
                return False
            state = self._table.state()
            self._visit.sitting = state["sitting"]
        if state["phase"] == "unsure":
            return self._dismiss(state)
        if state["phase"] == "betting":
            return self._send(*visit.betting(self._visit, self._settings, state))
        return state["phase"] != "held" or self._send({"do": "resume"})

    def _take_back(self, throw: int, state: Json) -> bool:
        """Undo a queried throw and the bets made since. Nobody is there to say which is right."""
        while state["undo"] and state["undo"]["seq"] >= throw:
            # With `seq`, so that a throw which has come meanwhile is not undone unheard.
            reply = self._table.execute({"do": "undo", "seq": state["seq"]}, source="mode")
            if reply.error:
                return bool(reply.error["code"] == "stale")
            state = reply.state
        self._visit.take_back(message("visit_queried"))
        self._caretaker.note_taken_back()
        self._signal_doubt_again()
        return True

    def _keep_time(self, now: float) -> None:
        left_s = self._reset_in_s(now)
        if left_s is not None and left_s <= 0:
            self._visit = self._next_visit()
        if self._farewell and now >= self._farewell.until:
            self._farewell = None
        is_open = self._caretaker.is_open()
        if self._shut and is_open:
            self._shut, self._paused_until = False, now + PAUSE_S
        elif not is_open and self._stage() == "attract":  # A visit in progress may finish.
            self._shut, self._visit = True, self._next_visit()

    def _reset_in_s(self, now: float) -> float | None:
        if self._visit.began_at is None:
            return None
        return self._visit.active_at + self._settings.idle_s + self._settings.warning_s - now

    def _is_last_round(self, now: float) -> bool:
        settings, current = self._settings, self._visit
        return current.throws >= settings.throws or current.length_s(now) >= settings.visit_s

    def _is_over(self, state: Json, now: float) -> bool:
        if self._visit.length_s(now) >= OVERTIME * self._settings.visit_s:
            return True
        if state["closed"] or state["sitting"] != self._visit.sitting:
            return False
        return self._is_last_round(now) or not visit.can_play_on(self._settings, state)

    def _say_farewell(self, state: Json, now: float) -> bool:
        if self._visit.throws:
            self._visit.notice = None  # it would ask for another throw
            summary = visit.summary(self._settings, state)
            until = now + self._settings.farewell_s
            self._farewell = screen.Farewell(self._visit, state, summary, until)
            self._paused_until = now + PAUSE_S
        self._visit = self._next_visit()
        return self._clear_table(state)

    def _clear_table(self, state: Json) -> bool:
        """End the sitting, so that no throw counts."""
        if state["game"] is None or state["ended"]:
            return True
        return self._send(*([{"do": "void"}] if state["closed"] else []), {"do": "end"})

    def _stage(self) -> screen.Stage:
        if self._shut:
            return "closed"
        if self._farewell:
            return "farewell"
        return "attract" if self._visit.began_at is None else "playing"

    def _describe(self) -> Json:
        now = self._clock()
        left_s = self._reset_in_s(now)
        warning = left_s is not None and left_s <= self._settings.warning_s
        return screen.Screen(
            self._settings,
            self._stage(),
            self._visit,
            self._table.state(),
            self._farewell,
            self._languages,
            listening=not self._shut and now >= self._paused_until,
            may_throw=now >= self._thrown_at + ON_SCREEN_THROW_S,
            last_round=self._is_last_round(now),
            reset_in_s=math.ceil(left_s or 0) if warning else None,
        ).as_json()
