"""A fake clock, and dice that reach a table as the camera's would."""

from controller.camera import Sighting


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
