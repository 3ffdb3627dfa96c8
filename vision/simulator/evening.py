"""A seeded run of throws at one table, with mischief between them and the truth about each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from vision.simulator import mischief
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Play, Thrower
from vision.sources.base import Frame

WAYS = {"rolled": 0.62, "cup": 0.17, "one_at_a_time": 0.12, "from_the_palm": 0.06, "floor": 0.03}
MISCHIEF = (
    mischief.pass_a_sleeve,
    mischief.nudge,
    mischief.tip_over,
    mischief.rake_back,
    mischief.set_something_down,
    mischief.change_the_light,
)
SAME_FACES_AGAIN = 0.1
FLOOR_SEARCH_S = 5.8


@dataclass
class Thrown:
    """One throw as it really was. It is not fair if a die went on the floor."""

    way: str
    faces: list[int]
    start_s: float  # when the thrower went for the dice
    rest_s: float = 0.0  # when all lay still and in view
    then: str = ""  # the mischief that followed

    @property
    def fair(self) -> bool:
        return self.way != "floor"


class Evening:
    """The seed chooses the table, the dice, their number and the camera's frame rate."""

    def __init__(
        self, seed: int, look: Look | None = None, wide: bool = False, dice: int | None = None
    ) -> None:
        # Streams of their own, so that the same throws can be tried on another table.
        looks, scenery, rng = (np.random.default_rng((seed, part)) for part in range(3))
        self._rng = rng
        look = look or Look.random(looks)
        self.stage = Stage(scenery, look.widened() if wide else look)
        usual = int(rng.choice([2, 3]))
        self.dice = dice or usual
        self.thrown: list[Thrown] = []
        self._thrower = Thrower(self.stage, rng, float(rng.choice([15, 20, 25, 30])))
        self._time_s = 0.0

    def frames(self, throws: int, lie_s: tuple[float, float] = (0.5, 1.0)) -> Iterator[Frame]:
        """Play, leaving each throw to lie for a time in this range. `thrown` grows meanwhile."""
        for index, _ in enumerate(self._play(throws, lie_s)):
            yield Frame(self.stage.draw(), self._time_s, index)
            self._time_s += 1 / self._thrower.fps

    def _play(self, throws: int, lie_s: tuple[float, float]) -> Play:
        rng, thrower = self._rng, self._thrower
        yield from thrower.wait(0.3)
        for _ in range(throws):
            faces = sorted(rng.integers(1, 7, self.dice).tolist())
            if self.thrown and rng.random() < SAME_FACES_AGAIN:
                faces = self.thrown[-1].faces
            thrown = Thrown(self._way(), faces, self._time_s)
            self.thrown.append(thrown)
            yield from thrower.pick_up(stay=thrown.way != "cup" and rng.random() < 0.3)
            yield from thrower.wait(rng.uniform(0.2, 0.6))
            yield from self._throw(thrown)
            thrown.rest_s = self._time_s
            yield from thrower.withdraw(0.2)
            yield from thrower.wait(rng.uniform(*lie_s) if thrown.fair else FLOOR_SEARCH_S)
            if thrown.fair and rng.random() < 0.6:
                play = self._mischief()
                thrown.then = play.__name__
                yield from play(thrower)
                yield from thrower.wait(0.4)

    def _way(self) -> str:
        way = str(self._rng.choice(list(WAYS), p=list(WAYS.values())))
        return "rolled" if way == "floor" and self.dice == 1 else way  # or nothing would show

    def _mischief(self) -> Callable[[Thrower], Play]:
        play = MISCHIEF[self._rng.integers(len(MISCHIEF))]
        # With no other die left lying, that would be a throw.
        return mischief.nudge if play is mischief.tip_over and self.dice == 1 else play

    def _throw(self, thrown: Thrown) -> Play:
        thrower, faces = self._thrower, self._rng.permutation(thrown.faces).tolist()
        if thrown.way == "cup":
            yield from thrower.under_cup(faces)
        elif thrown.way == "one_at_a_time":
            for face in faces[1:]:
                yield from thrower.throw([face])
                yield from thrower.wait(self._rng.uniform(0.1, 0.9))
            yield from thrower.throw(faces[:1])
        else:
            if thrown.way == "from_the_palm":
                held = self._rng.integers(1, 7, self.dice).tolist()
                yield from mischief.show_in_the_palm(thrower, held)
            yield from thrower.throw(faces if thrown.fair else faces[1:])
