"""Throw after throw at a running table, with whatever trouble comes, marked against the truth."""

import contextlib
import os
import random
import threading
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.event.cameras import lying
from benchmarks.event.croupier import Croupier
from benchmarks.event.pool import Pool, Throw
from benchmarks.event.process import LOST, TableProcess
from benchmarks.event.spectators import Spectator

CAMERA_TROUBLES = ("drop", "freeze", "hang")
WAIT_FOR_A_CALL_S = 7
EMPTY_S = 0.3
# Reading a moving picture takes most of the time, so most throws are shown in brief.
SHOWN_WHOLE, LAST_TUMBLES = 0.1, 2
MOST_SPECTATORS = 8
CLOCK_JUMPS_S = (-20 * 365 * 86_400, -3600, -1, 0, 3600, 86_400, 5 * 365 * 86_400)
# How often, of the throws or rounds at which each could happen.
COCKED, SLEEVE, ODDS, BY_BUTTON, GAME_CHANGE, COMING_AND_GOING = 0.01, 0.1, 0.2, 0.1, 0.01, 0.05


class Day:
    """`faults` are the table's own. `marks` count how each throw went, and `truth` lists them."""

    def __init__(self, table: TableProcess, pool: Pool, seed: int, small_disk: Path | None) -> None:
        self.faults: list[tuple[str, str]] = []
        self.marks = Counter()
        self.troubles = Counter()
        self.truth: list[list[int]] = []
        self.spectators_seen = 0
        self._table = table
        self._pool = pool
        self._small_disk = small_disk
        self._rng = random.Random(seed)
        self._croupier = Croupier(table, seed)
        self._spectators: list[Spectator] = []
        self._in_tray: Throw | None = None
        self._last_throw_took_s = 0.1
        self._croupier.open()
        self._show(lying(pool.empty, pool.fps))

    def play_a_throw(self, trouble: str | None = None) -> None:
        rng, croupier = self._rng, self._croupier
        self.troubles.update([trouble] if trouble else [])
        if trouble == "clock jump":
            self._table.ask("set_clock", rng.choice(CLOCK_JUMPS_S))
            trouble = None
        if rng.random() < COMING_AND_GOING:
            self._come_and_go()
        if trouble == "kill at bets":
            with self._killed_within(self._last_throw_took_s / 10):
                self._bet(by_button=False)
            trouble = None
        else:
            self._bet(by_button=rng.random() < BY_BUTTON)
        before = croupier.state
        throw = self._pool.draw(before["dice"], cocked=rng.random() < COCKED)
        self._roll(throw, trouble)
        self._settle(throw, before, trouble)
        if rng.random() < SLEEVE or trouble:
            self._leave_lying(throw)

    def end(self) -> None:
        self._table.ask("wind_on", 3600)
        self._table.await_true(lambda: not self._table.state()["faults"], "clear its faults")
        seq = self._table.state()["seq"]
        late = Spectator(self._table, sum(self._croupier.worth.values()))
        self._table.await_true(lambda: late.seq == seq, "tell a spectator the last state")
        self._spectators.append(late)
        while self._spectators:
            self._see_out(0)

    def _bet(self, by_button: bool) -> None:
        croupier = self._croupier
        if croupier.in_round:
            if "odds" in croupier.state["legal"] and self._rng.random() < ODDS:
                croupier.take_odds()
            return
        if self._rng.random() < GAME_CHANGE:
            croupier.change_game()
        croupier.take_bets()
        if by_button:
            self._table.ask("press", "close")
            self._table.await_true(lambda: self._catch_up()["closed"], "hear its button")
        else:
            croupier.do("close")

    def _roll(self, throw: Throw, trouble: str | None) -> None:
        pool, began = self._pool, time.monotonic()
        gather, roll = self._in_tray.gather if self._in_tray else [], throw.roll
        if not trouble and self._rng.random() >= SHOWN_WHOLE:
            gather, roll = gather[1::3], roll[-LAST_TUMBLES:]
        frames = [*gather, *lying(pool.empty, round(EMPTY_S * pool.fps)), *roll]
        self._in_tray = throw
        if trouble in CAMERA_TROUBLES:
            # While the dice still tumble, or in their first moments at rest.
            cut = len(frames) - self._rng.randrange(-1, len(throw.roll))
            self._show((frames + throw.still)[:cut])
            self._fail_camera(trouble, throw)
        elif trouble == "kill in a throw":
            with self._killed_within(2.5 * self._last_throw_took_s), contextlib.suppress(*LOST):
                self._show_until_called(frames, throw)
            self._show(lying(throw.still, pool.fps))
        elif trouble == "full disk":
            with self._full_disk():
                self._show_until_called(frames, throw)
                self._catch_up()
            self._table.await_true(lambda: not self._at_fault("books"), "write its books again")
        else:
            self._show_until_called(frames, throw)
            self._last_throw_took_s = time.monotonic() - began

    def _settle(self, throw: Throw, before: dict, trouble: str | None) -> None:
        """Mark what the table made of the throw, and put right what a croupier would."""
        croupier, state = self._croupier, self._catch_up()
        counted = state["tally"]["throws"] - before["tally"]["throws"]
        seen = f"{throw.faces}{' cocked' * throw.cocked}, {trouble or 'no trouble'}"
        if counted > 1:
            self._fault("counted twice", seen)
        if counted and (counted > 1 or throw.cocked or state["last_throw"] != throw.faces):
            self._fault("wrong payment", f"{state['last_throw']} was counted for {seen}")
            for _ in range(counted):
                croupier.do("undo")
            counted = 0
        elif counted:
            self.marks["counted by the camera"] += 1
        elif state["unsure"]:
            why = "cocked" if throw.cocked else "in trouble" if trouble else "fair"
            self.marks[f"referred, {why}"] += 1
            if why == "fair":
                self.marks[f"referred, fair, as {state['unsure']['reason_code']}"] += 1
        elif trouble:
            self.marks["entered by hand, in trouble"] += 1
        else:
            self._fault("missed", seen)
        if throw.cocked:
            croupier.do("no_throw")
            return
        if not counted:
            if croupier.state["unsure"] and croupier.state["unsure"]["faces"] == throw.faces:
                croupier.do("confirm")
            else:
                croupier.do("throw", faces=throw.faces)
        self.truth.append(throw.faces)
        croupier.note_throw(throw.faces)
        self._audit()

    def _audit(self) -> None:
        croupier = self._croupier
        if found := croupier.disagreements():
            raise AssertionError(f"The books are wrong after throw {len(self.truth)}: {found}")
        wanted = croupier.panel()
        if (seen := self._table.ask("await_panel", wanted)) != wanted:
            self._fault("wrong lamps or display", f"{seen}, and not {wanted}")

    def _leave_lying(self, throw: Throw) -> None:
        seq = self._croupier.state["seq"]
        rest = lying(throw.still, self._pool.fps // 2)
        calls = self._show([*throw.still, *throw.sleeve, *rest])
        if calls or self._catch_up()["seq"] != seq:
            self._fault("counted twice", f"{throw.faces} was called again after a sleeve")
            if self._catch_up()["seq"] != seq:
                self._croupier.do("undo")
        self.marks["sleeves passed over"] += 1

    def _fail_camera(self, how: str, throw: Throw) -> None:
        self._table.ask("fail_camera", how)
        self._table.await_true(lambda: self._at_fault("camera"), f"notice the camera {how}")
        self._table.ask("fail_camera", None)
        self._show(lying(throw.still, self._pool.fps))
        self._table.await_true(lambda: not self._at_fault("camera"), "take its camera back")

    def _at_fault(self, part: str) -> bool:
        return any(fault["part"] == part for fault in self._table.state()["faults"])

    @contextlib.contextmanager
    def _killed_within(self, seconds: float) -> Iterator[None]:
        killer = threading.Timer(self._rng.uniform(0, seconds), self._table.kill)
        killer.start()
        yield
        killer.join()
        if self._table.killed:
            self._table.revive()
        self._catch_up()

    @contextlib.contextmanager
    def _full_disk(self) -> Iterator[None]:
        if not self._small_disk:
            self._table.ask("refuse_writes", True)
            yield
            self._table.ask("refuse_writes", False)
            return
        ballast = self._small_disk / "ballast"
        with ballast.open("xb") as file:
            for piece in (2**24, 2**18, 2**12):
                with contextlib.suppress(OSError):
                    while True:
                        os.posix_fallocate(file.fileno(), ballast.stat().st_size, piece)
        try:
            yield
        finally:
            ballast.unlink()

    def _come_and_go(self) -> None:
        if len(self._spectators) > self._rng.randrange(MOST_SPECTATORS):
            self._see_out(self._rng.randrange(len(self._spectators)))
        else:
            counters = sum(self._croupier.worth.values())
            self._spectators.append(Spectator(self._table, counters, self._rng.random() < 0.7))
            self.spectators_seen += 1
        for page in ("/croupier/picture.jpg", "/croupier/rounds"):
            if (status := self._table.request(page)[0]) >= 400:
                self._fault("page failed", f"{page} gave {status}")

    def _see_out(self, place: int) -> None:
        spectator = self._spectators.pop(place)
        spectator.leave()
        for complaint in spectator.complaints[:1]:
            self._fault("page failed", complaint)

    def _catch_up(self) -> dict:
        """A stale command changes nothing, but waits its turn behind what the camera sent."""
        reply = self._croupier.offer("hold", seq=0)
        assert not reply["ok"]
        return reply["state"]

    def _show(self, frames: list[bytes]) -> int:
        return self._table.ask("show", frames, False)

    def _show_until_called(self, frames: list[bytes], throw: Throw) -> None:
        if self._show(frames):
            self._show(throw.still)
        else:
            self._table.ask("show", lying(throw.still, WAIT_FOR_A_CALL_S * self._pool.fps), True)

    def _fault(self, kind: str, detail: str) -> None:
        self.faults.append((kind, detail))
        print(f"throw {len(self.truth) + 1}: {kind}: {detail}", flush=True)
