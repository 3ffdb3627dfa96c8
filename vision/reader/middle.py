"""Tells whether a face's middle can be seen.

If not, a three passes for a two and a five for a four, since the nets take it for a mark.
"""

import numpy as np

from vision.reader.evidence import Evidence
from vision.reader.pips import MIDDLE, square_up
from vision.reader.pyramid import Pyramid

UNLIKE = 20  # in levels of an 8-bit picture, between the middle and the body
BURNT = 248
WIDER = 1.5  # a vein in the die ends at its rim, and a stick goes on
ONE_COLOUR = 0.45  # how far a stick's may vary, as a share of its difference from the body
_BETWEEN = MIDDLE + np.array([-7, 7, 0, 0]), MIDDLE + np.array([0, 0, -7, 7])
_HEADINGS = np.exp(1j * np.pi * np.arange(32) / 32)
_LINES = _HEADINGS[:, None] * np.array([-16, -13, -10, -7, -4, 4, 7, 10, 13, 16])
_ROWS, _COLUMNS = (MIDDLE + np.rint(part).astype(int) for part in (_LINES.imag, _LINES.real))


def is_hidden(pyramid: Pyramid, evidence: Evidence) -> bool:
    """Whether it is burnt out, or lies under something that runs right across the die."""
    middle = evidence.face[MIDDLE, MIDDLE].astype(float)
    difference = np.abs(middle - evidence.colour).max()
    if difference < UNLIKE:
        return False
    lines = square_up(pyramid, evidence.look, WIDER)[_ROWS, _COLUMNS]
    crossed = np.abs(lines - middle).max(axis=(1, 2)).min() < ONE_COLOUR * difference
    # A white die may be burnt out all over, and its pips then show that none is lost.
    between_pips = np.median(evidence.face[_BETWEEN], axis=0)
    burnt = middle.min() > BURNT and (middle - between_pips).max() > UNLIKE
    return bool(crossed or burnt)
