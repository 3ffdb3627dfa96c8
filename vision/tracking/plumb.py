"""Catches a cocked die that one picture cannot, by how the dice of earlier throws leaned."""

from collections.abc import Sequence
from dataclasses import replace

from vision.reader.doubts import LIKELY
from vision.reader.level import Level
from vision.reading import Die, Reading


class Plumb:
    """It only adds doubt, so a camera that has been aimed anew costs no more than referrals."""

    def __init__(self) -> None:
        self._level = Level()

    def learn(self, throw: Sequence[Die]) -> None:
        """From unsure throws too, or it would never get used to that new aim."""
        self._level.learn([die.lean for die in throw if die.lean])

    def checked(self, reading: Reading) -> Reading:
        leans = {die: die.lean for die in reading.dice if die.lean}
        if all(die.doubt for die in leans):
            return reading
        chances = zip(leans, self._level.chances_cocked(list(leans.values())), strict=True)
        cocked = [die for die, chance in chances if chance > LIKELY["cocked"] and not die.doubt]
        dice = (replace(die, doubt="cocked") if die in cocked else die for die in reading.dice)
        return replace(reading, dice=tuple(dice))
