"""A table whose reader knows the truth, so that these tests judge the tracker alone."""

import cv2
import numpy as np

from vision.reading import Die, Reading
from vision.simulator import feints
from vision.simulator.stage import Look, Stage, Thing
from vision.simulator.thrower import Thrower, together
from vision.sources.base import Frame
from vision.tracking.tracker import Tracker

SPOTS = np.array([(0, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)]) * 0.35


class TrueReader:
    """Reads the stage as it stands. A tumbling die is taken for any face, and often surely."""

    def __init__(self, stage):
        self.stage = stage
        self.sizes = []  # of each read
        self.meddle = lambda dice: dice
        self._rng = np.random.default_rng(0)
        self._leaning = None

    def read(self, image, die_size=None):
        self.sizes.append(die_size)
        stage, size, dice = self.stage, self.stage.look.die_size, []
        if die_size and not 0.66 < die_size / size < 1.5:
            return Reading()
        for thing in stage.dice + stage.in_palm:
            over = stage.above if thing in stage.dice else []
            hidden = sum(
                any(each.body.hides(thing.at + spot * size - each.at) for each in over)
                for spot in SPOTS
            )
            x, y = thing.at + stage.knock
            if hidden > 2 or not (0 < x < image.shape[1] and 0 < y < image.shape[0]):
                continue
            face, doubt = thing.face, "covered" if hidden else None
            if not face:
                face = int(self._rng.integers(1, 7))
                stays, self._leaning = thing is self._leaning, thing
                doubt = "cocked" if stays or self._rng.random() < 0.5 else doubt
            corners = tuple(map(tuple, SPOTS[[1, 3, 4, 2]] / 0.7 * size + (x, y)))
            dice.append(Die(x, y, size, corners, face, 1.0, doubt))
        return Reading(tuple(self.meddle(dice)))


SMALL = Look(width=480, height=360, die_size=32)
TWO = ((150, 120, 2), (300, 220, 5))


def speckled(light=(210, 200, 200), dark=(60, 60, 60), above=0.04):
    """A cloth with a bold pattern. The higher `above` is, the fewer its light specks."""
    specks = cv2.GaussianBlur(np.random.default_rng(1).standard_normal((360, 480)), (0, 0), 2.5)
    return np.where(specks[..., None] > above, light, dark).astype(np.uint8)


class Table:
    """Plays go through a tracker, and `calls` collects the faces and doubt of each throw."""

    def __init__(self, dice=2, fps=20, seed=1, look=SMALL, **tracker):
        rng = np.random.default_rng(seed)
        self.stage = Stage(rng, look)
        self.thrower = Thrower(self.stage, rng, fps)
        self.reader = TrueReader(self.stage)
        self.tracker = Tracker(self.reader, dice, **tracker)
        self.sightings = []
        self.count = 0
        self.film = lambda image: image
        self.feed = lambda frame: self.tracker.feed(frame)

    @property
    def now(self):
        return self.count / self.thrower.fps

    @property
    def throws(self):
        return [sighting for sighting in self.sightings if sighting.kind == "throw"]

    @property
    def calls(self):
        return [(throw.faces, throw.reason_code) for throw in self.throws]

    def play(self, *plays):
        for play in plays:
            for _ in play:
                frame = Frame(self.film(self.stage.draw()), self.now, self.count)
                self.sightings += self.feed(frame)
                self.count += 1

    def wait(self, seconds):
        self.play(self.thrower.wait(seconds))

    def lay(self, *dice):
        """Put dice, each (x, y, face), on the cloth between two frames."""
        self.stage.dice += [self.stage.die(np.array([x, y], float), face) for x, y, face in dice]

    def roll(self, *dice):
        """Roll dice, each (x, y, face), in from the left."""
        things = [self.stage.die(np.array([x, y], float), face) for x, y, face in dice]
        self.play(together(*(self.thrower.roll(die, die.at * (0, 1) - 40) for die in things)))

    def throw(self, *faces, cocked=False):
        """Pick up what lies, throw, and let the dice lie."""
        self.play(self.thrower.pick_up(), self.thrower.wait(0.3), self.thrower.throw(faces, cocked))
        self.wait(0.7)


def after_a_throw(seed):
    table = Table(seed=seed)
    table.wait(0.3)
    table.roll(*TWO)
    table.wait(0.6)
    table.sightings.clear()
    return table


def with_a_cup(stood_s=5, from_the_middle=0, narrow=False):
    """It has stood in the tray since the first picture."""
    table = Table()
    stage = table.stage
    cup = feints.narrow_cup(table.thrower) if narrow else stage.prop("cup")
    stage.clutter = [Thing(cup, stage.middle + stage.arm * from_the_middle)]
    table.wait(stood_s)
    return table


def after_a_cup_is_taken(stood_s, from_the_middle=0):
    table = with_a_cup(stood_s, from_the_middle)
    table.stage.clutter = []
    return table
