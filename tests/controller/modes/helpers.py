"""A fake clock, and dice that reach a table as the camera's would."""

import random
from datetime import datetime

from controller.camera import Sighting
from controller.modes.exhibit import Exhibit
from controller.modes.settings import ExhibitSettings

MONDAY_NOON = datetime(2027, 3, 1, 12)


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds


class Cabinet:
    def __init__(self):
        self.attracting = self.dark = False
        self.shows = []

    def attract(self, on):
        self.attracting = on

    def darken(self, dark):
        self.dark = dark

    def play(self, show):
        self.shows.append(show)


def sight(table, faces, doubt=None, kind="throw", **more):
    status, reason = ("unsure", "Check the dice.") if doubt else ("sure", None)
    epoch = table.camera_view().epoch
    table.sight(Sighting(kind, epoch, status, tuple(sorted(faces)), doubt, reason, **more))


class Gallery:
    def __init__(self, table, moment=MONDAY_NOON, **settings):
        self.table, self.clock, self.cabinet, self.moment = table, Clock(), Cabinet(), moment
        self.exhibit = Exhibit(
            table,
            ExhibitSettings(**settings),
            self.cabinet,
            self.clock,
            lambda: self.moment,
            ("en", "de"),
            random.Random(1),
        )

    def wait(self, seconds=0):
        self.clock.advance(seconds)
        self.exhibit.tick()
        return self.exhibit.view()

    def throw(self, *faces, doubt=None):
        sight(self.table, faces, doubt)
        return self.wait()

    def press(self, action, choice=None):
        self.exhibit.press(action, choice)
        return self.wait()

    def faults(self):
        return [fault["code"] for fault in self.table.state()["faults"]]
