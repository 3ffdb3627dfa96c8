"""Unruly visitors at a whole exhibit, on a fake clock."""

import random
from collections import Counter
from dataclasses import replace

from controller.modes.exhibit import PAUSE_S
from controller.modes.settings import ExhibitSettings
from dicetable.options import override
from dicetable.settings import Settings
from dicetable.wiring import WholeTable
from firmware.settings import BUTTONS
from tests.controller.modes.helpers import Clock, sight
from tests.dicetable.rig import Rig
from vision.simulator import mischief

EXHIBIT = ExhibitSettings(throws=6)
SETTINGS = override(replace(Settings(), exhibit=EXHIBIT), mode="exhibit", pins="mock")
FRESH = {"stage": "attract", "language": "en", "game": "hazard", "throws": 0, "counters": 100}
FRESH |= {"last": None, "notice": None, "wins": 0, "losses": 0, "reset_in_s": None}


class ToldTray:
    """Tells the table what a camera would report. It is quick, so a crowd fits in a test."""

    def __init__(self, shut_down):
        self.clock = Clock()
        self.whole = WholeTable(SETTINGS, None, clock=self.clock, shut_down=shut_down)

    def throw(self, faces, cocked=False):
        table = self.whole.table
        sight(table, (), kind="landed")
        extra = len(faces) - table.camera_view().dice
        miscount = None if extra == 0 else "too_many" if extra > 0 else "too_few"
        sight(table, faces, miscount or ("cocked" if cocked else None))

    def leave_a_hand(self):
        sight(self.whole.table, (), kind="landed")

    def fiddle(self):
        sight(self.whole.table, (), kind="cleared")

    def settle(self):
        """There are no frames to catch up on."""


class RenderedTray:
    """The simulator's frames, through the real reader and tracker."""

    def __init__(self, shut_down):
        self._rig = Rig(None, SETTINGS, shut_down=shut_down)
        self.clock, self.whole, self._hands = self._rig.clock, self._rig.whole, self._rig.hands

    def throw(self, faces, cocked=False):
        self._rig.throw(*faces, cocked=cocked)
        if len(faces) < self.whole.table.camera_view().dice:
            self._rig.wait(SETTINGS.tracker.too_few_s)

    def leave_a_hand(self):
        self._rig.play(self._hands.reach(self._hands.stage.middle))
        self._rig.wait(1)

    def fiddle(self):
        tricks = [mischief.pass_a_sleeve, *[mischief.nudge] * bool(self._hands.stage.dice)]
        self._rig.play(self._hands.rng.choice(tricks)(self._hands))

    def settle(self):
        self._rig.wait(0.2)


class Gallery:
    """`receive` plays one visitor, and fails an assertion if they leave any trace."""

    def __init__(self, tray_kind):
        self.seen = Counter()
        self._tray = tray_kind(lambda: self.seen.update(["shut down"]))
        self.whole = self._tray.whole
        self._chance = random.Random()
        self._wait(0)

    def receive(self, seed):
        chance = self._chance = random.Random(seed)
        self._start_clean()
        deeds = [self._throw] * 4 + [self._tray.fiddle, self._tray.leave_a_hand]
        deeds += [self._mash, self._hold, self._tap_screen, self._take_a_die, self._throw_badly]
        for _ in range(chance.randint(0, 12)):
            chance.choice(deeds)()
            self._wait(chance.choice([0, 0, 0.3, 2, 4, 35]))
        self.seen["walked off in mid-round"] += self.whole.table.state()["chance"] is not None
        self._wait(EXHIBIT.idle_s + EXHIBIT.warning_s)
        self._wait(EXHIBIT.farewell_s + PAUSE_S)

    def _start_clean(self):
        """All is as on the first morning, and a plain throw is counted or asked for again."""
        view, state = self.whole.mode.view(), self.whole.table.state()
        assert {name: view[name] for name in FRESH} == FRESH
        assert (state["phase"], state["main"], state["chance"]) == ("throwing", 7, None)
        assert (state["stake"], state["house"], state["recent"]) == (10, 990, [])
        panel = self.whole.bench.panel()
        assert (panel["display"].strip(), panel["lamps"]["throw"]) == ("PLAy", True)
        assert not (panel["buzzer"] or panel["tone_hz"] or self.seen["shut down"])
        faces = self._faces(2)
        self._tray.throw(faces)
        view = self._wait(0)
        assert view["stage"] == "playing"
        assert view["notice"] or view["last"]["faces"] == faces
        self.seen["first throw referred" if view["notice"] else "first throw counted"] += 1

    def _wait(self, seconds):
        self._tray.settle()
        self._tray.clock.advance(seconds)
        # A button goes from the firmware to the mode, and its result back to the firmware.
        self.whole.tick()
        self.whole.tick()
        view, state = self.whole.mode.view(), self.whole.table.state()
        # Never wedged: it awaits dice, but for the few seconds after a visit's last throw.
        assert state["phase"] == "throwing" or (state["ended"] and view["stage"] == "farewell")
        in_hand = sum(player["counters"] for player in state["players"])
        assert in_hand + state["house"] + state["at_stake"] == 1100
        self.seen[f"{view['stage']} {view['game']}"] += 1
        return view

    def _faces(self, dice):
        return sorted(self._chance.randint(1, 6) for _ in range(dice))

    def _dice(self):
        return self.whole.table.camera_view().dice

    def _throw(self):
        self._tray.throw(self._faces(self._dice()))

    def _throw_badly(self):
        self._tray.throw(self._faces(self._chance.choice([2, 3, 4])), cocked=True)

    def _take_a_die(self):
        self._tray.throw(self._faces(self._dice() - 1))

    def _mash(self):
        for _ in range(self._chance.randint(1, 3)):
            for button in self._chance.choices(BUTTONS, k=self._chance.randint(1, 5)):
                self.whole.bench.press(button)
            self._wait(self._chance.choice([0.05, 0.3]))

    def _hold(self):
        held = self._chance.sample(BUTTONS, self._chance.randint(1, 4))
        for button in held:
            self.whole.bench.push(button)
        self._wait(0)
        self._wait(self._chance.choice([2, 6, 31]))
        for button in held:
            self.whole.bench.release(button)
        self._wait(0)

    def _tap_screen(self):
        choice = self._chance.choice([None, 5, 99, "de", "paschen", "free", [], 7.5])
        self.whole.mode.press(self._chance.choice(self.whole.mode.ACTIONS), choice)
