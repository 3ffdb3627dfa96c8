"""Notices a stain or a maker's mark that would make a two a three, or a four a five.

A die's pips are cut with one tool, so the middle one is as like the others as they are like each
other. This catches a mark of another shape, but not a round one of a pip's size.
"""

import numpy as np

from vision.reader.evidence import BEYOND_MARKS, Evidence
from vision.reader.pips import colours_at
from vision.reading import Image

LESS_ALIKE = 0.05  # in correlation
_SQUARE = (np.arange(-4, 5) + 1j * np.arange(-4, 5)[:, None]).ravel()
_DISC = _SQUARE[np.abs(_SQUARE) <= 4]
_PLAY = 0.6 * _SQUARE[np.abs(_SQUARE) < 2]  # the pips' places are known only to a pixel


def has_a_false_pip(evidence: Evidence) -> bool:
    pips = evidence.match.pips
    if len(pips) not in (3, 5) or evidence.certainty > BEYOND_MARKS:
        return False
    outer = np.delete([pip.offset for pip in pips], len(pips) // 2)
    *others, middle = _shapes(evidence.face, np.append(outer, outer.mean()))
    fellows = (others[0] @ others[-1].T).max()
    return bool(max((other @ middle.T).max() for other in others) < fellows - LESS_ALIKE)


def _shapes(face: Image, centres: Image) -> Image:
    """What lies about each centre, for each slight shift of it, with its contrast taken out."""
    colours = colours_at(face, centres[:, None, None] + _PLAY[:, None] + _DISC)
    shapes = (colours - colours.mean(axis=2, keepdims=True)).reshape(len(centres), len(_PLAY), -1)
    unit: Image = shapes / (np.linalg.norm(shapes, axis=2, keepdims=True) + 1e-6)
    return unit
