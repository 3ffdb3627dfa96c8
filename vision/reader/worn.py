"""Notices a middle pip that has lost most of its paint, and would make a five a four.

It is too faint for the search for pips, and for all the nets but the loupe. But its hollow keeps a
sharp rim, as wide as the other pips', which a stain or a maker's mark seldom has.
"""

import numpy as np

from vision.reader.evidence import Evidence
from vision.reader.pips import MIDDLE, colours_at

OVERRULED = 0.9975  # the chance of a face at which the loupe knows the mark for something else
PLAIN_RIM = 0.25  # its contrast, as a share of the other pips'
MOST_WAYS = 8  # of the 12 directions
ACROSS = 4  # steps of half a pixel, from inside a rim to outside
_SPOKES = np.arange(0, 8, 0.5)[:, None] * np.exp(2j * np.pi * np.arange(12) / 12)
_PLAY = np.append(_SPOKES[2], 0)  # the pips give the middle's place only to a pixel
_CORE = (slice(MIDDLE - 3, MIDDLE + 4),) * 2


def has_a_mark(evidence: Evidence) -> bool:
    """Whether anything shows in the middle of a two or a four. The loupe is then brought out."""
    pips = evidence.match.pips
    if len(pips) not in (2, 4):
        return False
    return bool(abs(evidence.face[_CORE] - evidence.colour).max() >= PLAIN_RIM * pips[0].strength)


def has_a_worn_pip(evidence: Evidence) -> bool:
    if not has_a_mark(evidence) or (evidence.magnified and evidence.look.chance > OVERRULED):
        return False
    face, pips = evidence.face, evidence.match.pips
    centres = np.array([pip.offset for pip in pips])
    outwards = colours_at(face, centres[:, None, None] + _SPOKES).mean(axis=(0, 2))
    rims = outwards[:-ACROSS] - outwards[ACROSS:]
    radius = int((rims @ (outwards[0] - evidence.colour)).argmax())
    rim = rims[radius]
    middles = centres.mean() + _PLAY[:, None] + _SPOKES[[radius, radius + ACROSS], None]
    inside, outside = colours_at(face, middles)
    plain = (inside - outside) @ rim > PLAIN_RIM * (rim @ rim)
    return bool(plain.sum(axis=1).max() >= MOST_WAYS)
