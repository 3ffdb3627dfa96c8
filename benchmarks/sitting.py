"""A rendered table, at which plays are put to the real reader and tracker one at a time."""

import numpy as np

from vision.reader import Reader
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Thrower
from vision.sources.base import Frame
from vision.tracking.tracker import Tracker


class Sitting:
    """`film` is what the light and the camera do to each frame."""

    def __init__(self, seed):
        self.rng = rng = np.random.default_rng(seed)
        self.stage, self.dice = Stage(rng, Look.random(rng)), int(rng.choice([2, 3]))
        self.thrower = Thrower(self.stage, rng, float(rng.choice([15, 20, 25, 30])))
        self.film = lambda frame: frame
        self._index, self._missed = 0, None
        self.restart()

    def restart(self):
        self.tracker = Tracker(Reader(), self.dice)

    def faces(self):
        return self.rng.integers(1, 7, self.dice).tolist()

    def play(self, *plays):
        """Returns the sightings."""
        sightings = []
        for play in plays:
            for _ in play:
                frame = Frame(self.stage.draw(), self._index / self.thrower.fps, self._index)
                sightings += self.tracker.feed(self.film(frame))
                self._index += 1
        return sightings

    def calls(self, *plays):
        return [each for each in self.play(*plays) if each.kind == "throw"]

    def clear(self):
        yield from self.thrower.pick_up()
        yield from self.thrower.wait(0.4)

    def throw(self):
        """A fair one, which lies for 1.2 s. Returns its mark."""
        faces, thrower = sorted(self.faces()), self.thrower
        calls = self.calls(self.clear(), thrower.throw(faces), thrower.wait(1.2))
        if calls and calls[0].faces == self._missed != faces:
            del calls[0]  # the throw before, called too late
        self._missed = None if calls else faces
        if any(call.status == "sure" and call.faces != faces for call in calls):
            return "wrong"
        if len(calls) != 1:
            return "doubled" if calls else "missed"
        return "right" if calls[0].status == "sure" else "referred"
