"""What the nets and the pips say of one spot, and how much that counts for."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2

from vision.reader import pips
from vision.reader.classifier import PLAIN, Look
from vision.reader.locator import Spot, logit
from vision.reader.pyramid import Pyramid
from vision.reading import Image

# A face is clear if the pips agree at all, and the less they do the surer the nets must be.
PIPS_AGREE, PIPS_SAY, CLEAR = 0.25, 3.0, 5.6
# The certainty that needs no closer look. The middle pip of an odd face may be a mark.
BEYOND_DOUBT, BEYOND_MARKS = 8.0, 9.2
# The chance that the nets must give some faces, however good their pips. Any one spot is a
# perfect ace, and a clear die's far pips can make up a five or a six.
LEAST_CHANCES = {1: 0.98, 5: 0.992, 6: 0.992}
# Pips that are far from even may be specks of dirt, in line with a worn die's own.
FAR_FROM_EVEN, LEAST_CHANCE_IF_SO = 0.55, 0.995
MOST_SHEEN = 2.0  # how many times nearer to white a mirrored lamp can make a face
CONVINCING = 7.0  # the weight that makes a die sure
LEAST_PRESENCE = 0.88  # whatever the weight: a bowl with a die in it makes a perfect ace
# What a clear face adds to the weight. One or two specks can pass for pips, but seldom more.
PATTERN_WEIGHTS = {1: 2, 2: 2.5, 3: 3.5, 4: 5, 5: 5, 6: 5}


@dataclass(frozen=True, eq=False)
class Evidence:
    look: Look
    match: pips.Match  # of the pips with the net's face
    face: Image  # squared up
    fellowship: float = 0.0  # the weight that it gains by matching a plain die
    covered: bool = False  # whether more pips may be hidden, however clear those that show
    magnified: bool = False  # whether the loupe has had a say
    stencilled: bool = False  # whether a stencil has stood in for the pips
    suspect: bool = False  # kept on its odds alone, so it can make a reading unsure but no more

    @cached_property
    def colour(self) -> Image:
        return pips.body_colour(self.face)

    @cached_property
    def certainty(self) -> float:
        """How strongly the nets and the pips together speak for the face."""
        agreement, evenness, _ = self.match
        if self.look.face >= 5:
            agreement = min(agreement, evenness)
        if agreement <= PIPS_AGREE:
            return -math.inf
        return logit(self.look.chance) + PIPS_SAY * agreement

    @property
    def clear(self) -> bool:
        """Whether they say plainly which face this is."""
        uneven = self.look.face >= 3 and self.match.evenness < FAR_FROM_EVEN
        least = LEAST_CHANCE_IF_SO if uneven else LEAST_CHANCES.get(self.look.face, 0)
        if self.look.chance < least:
            return False
        return self.certainty > CLEAR or self.stencilled

    @property
    def presence_logit(self) -> float:
        return logit(min(max(self.look.presence, 1e-3), 1 - 1e-3))

    @cached_property
    def weight(self) -> float:
        """How much there is to say that this is a die: the locator, the net and the pips."""
        pattern = PATTERN_WEIGHTS[self.look.face] if self.clear else 0
        return self.presence_logit + 3 * logit(self.look.score) + pattern + self.fellowship

    @property
    def plain(self) -> bool:
        """Whether it is surely a die, and of a clear face."""
        likely = self.look.presence > LEAST_PRESENCE and not self.suspect
        return likely and self.weight > CONVINCING and self.clear

    def has_colour(self, colour: Image) -> bool:
        return bool(abs(colour - self.colour).max() < 8 + 0.22 * self.colour.max())

    def has_hue(self, colour: Image) -> bool:
        """Whether it would have that colour, with more or less of a lamp mirrored in it."""
        own, other = 255 - self.colour, 255 - colour
        dullness = float(own @ other / (own @ own + 1))
        return self.has_colour(255 - other / min(max(dullness, 1 / MOST_SHEEN), MOST_SHEEN))


def colour_at(pyramid: Pyramid, spot: Spot) -> Image:
    step = PLAIN * (spot.size / pips.SIDE)
    return pips.body_colour(pyramid.patch(spot.x, spot.y, step, pips.SIDE, cv2.BORDER_REPLICATE))


def apart(one: Spot | Look, other: Spot | Look) -> float:
    """The distance between two, in edges of the larger."""
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def unlike(one: Spot | Look, other: Spot | Look) -> float:
    """How many times larger one is than the other."""
    return max(one.size / other.size, other.size / one.size)
