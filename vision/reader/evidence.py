"""Gathers the evidence on one spot, spending no more on it than it needs."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2

from vision.reader import pips
from vision.reader.classifier import OTHER_VIEWS, PLAIN, Classifier, Look, mean_of
from vision.reader.inspector import Inspector, blend
from vision.reader.locator import Spot, logit
from vision.reader.pyramid import Pyramid
from vision.reading import Image

NOT_A_DIE = 0.05  # presence, at a first look
UNLIKELY = 0.2  # and once centred on what that look saw
# A face is clear if the pips agree at all, and the less they do the surer the nets must be:
# from 80% with perfect pips to 97%.
PIPS_AGREE, PIPS_SAY, CLEAR = 0.25, 3.0, 4.4
# A clear die's far pips can make up a five or a six. Those need from 94%, if their pips are also
# of one colour, to over 99%.
CLEAR_OF_FAR_PIPS = 5.8
CONVINCING = 7.0  # the weight that makes a die sure
WITHOUT_RIM = 0.8  # of a face's width
# What a clear face adds to the weight. One or two specks can pass for pips, but seldom more.
PATTERN_WEIGHTS = {1: 2, 2: 2.5, 3: 3.5, 4: 5, 5: 5, 6: 5}


@dataclass(frozen=True, eq=False)
class Evidence:
    look: Look
    match: pips.Match  # of the pips with the net's face
    face: Image  # squared up
    fellowship: float = 0.0  # the weight that it gains by matching a plain die

    @cached_property
    def colour(self) -> Image:
        return pips.body_colour(self.face)

    @cached_property
    def clear(self) -> bool:
        """Whether the nets and the pips both say plainly which face this is."""
        agreement, needed = self.match.agreement, CLEAR
        if self.look.face >= 5:
            agreement, needed = min(agreement, self.match.evenness), CLEAR_OF_FAR_PIPS
        both = logit(self.look.faces.max()) + PIPS_SAY * agreement
        return bool(agreement > PIPS_AGREE and both > needed)

    @cached_property
    def weight(self) -> float:
        """How much there is to say that this is a die: the locator, the net and the pips."""
        presence = min(max(self.look.presence, 1e-3), 1 - 1e-3)
        pattern = PATTERN_WEIGHTS[self.look.face] if self.clear else 0
        return logit(presence) + 3 * logit(self.look.score) + pattern + self.fellowship

    @property
    def plain(self) -> bool:
        """Whether it is surely a die, and of a clear face."""
        return self.weight > CONVINCING and self.clear

    def has_colour(self, colour: Image) -> bool:
        return bool(abs(colour - self.colour).max() < 8 + 0.22 * self.colour.max())


def examine(
    classifier: Classifier, inspector: Inspector, pyramid: Pyramid, spot: Spot
) -> Evidence | None:
    """Look until the answer is plain. For most dice that is once, which makes a read quick."""
    look = classifier.look(pyramid, spot)
    if look.presence < NOT_A_DIE:
        return None
    if apart(look, spot) > 0.2:
        look = classifier.look(pyramid, look)
    if _beyond_doubt(look) and (first := _with_pips(pyramid, look)).clear:
        return first
    looks, inspections = [look], []
    for view in (None, *OTHER_VIEWS):
        if view is not None:
            looks.append(classifier.look(pyramid, look, view))
            look = mean_of(looks)
        inspections.append(inspector.inspect(pyramid, looks[-1]))
        both = blend(look, mean_of(inspections))
        if both.presence < UNLIKELY:
            return None
        may_stop = _settled(both) or view is OTHER_VIEWS[-1]
        if may_stop and (evidence := _with_pips(pyramid, both)).clear:
            return evidence
    # A pale die's own rim can outshine faint pips, so the last try leaves the rim out.
    return _with_pips(pyramid, both, WITHOUT_RIM)


def _beyond_doubt(look: Look) -> bool:
    """Whether the inspector could not change the answer. A five may be a clear die's far pips."""
    flat = look.flag("cocked") < 0.08 and look.flags.max() < 0.5 and look.steepness < 0.85
    return bool(flat and look.presence > 0.99 and look.faces.max() > 0.995 and look.face != 5)


def _settled(look: Look) -> bool:
    return bool(look.presence > 0.95 and look.faces.max() > 0.95 and look.flags.max() < 0.55)


def colour_at(pyramid: Pyramid, spot: Spot) -> Image:
    step = PLAIN * (spot.size / pips.SIDE)
    return pips.body_colour(pyramid.patch(spot.x, spot.y, step, pips.SIDE, cv2.BORDER_REPLICATE))


def apart(one: Spot | Look, other: Spot | Look) -> float:
    """The distance between two, in edges of the larger."""
    return math.hypot(one.x - other.x, one.y - other.y) / max(one.size, other.size)


def unlike(one: Spot | Look, other: Spot | Look) -> float:
    """How many times larger one is than the other."""
    return max(one.size / other.size, other.size / one.size)


def _with_pips(pyramid: Pyramid, look: Look, share: float = 1) -> Evidence:
    face = pips.square_up(pyramid, look, share)
    return Evidence(look, pips.match(face, look.face), face)
