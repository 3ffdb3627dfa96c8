"""Dice that await their call are remembered while a hand hides them."""

from types import SimpleNamespace

import numpy as np
import pytest

from vision.reading import Die
from vision.sources.base import Frame
from vision.tracking.awaited import WHOLE_S, Awaited
from vision.tracking.memory import Memory
from vision.tracking.rest import Setting
from vision.tracking.tracks import VOTES, Track

CLOTH = np.full((360, 480, 3), 90, np.uint8)


def track(x, face, since_s):
    each = Track(Die(x, 180, 32, (), face, 1.0, None), Frame(CLOTH, since_s, 0))
    each.votes *= VOTES
    return each


def all_touched(time_s, *tracks):
    settings = dict.fromkeys(tracks, Setting(touched=True))
    frame = Frame(CLOTH, time_s, 0)
    return SimpleNamespace(frame=frame, tracks=tracks, lying=tracks, settings=settings)


@pytest.mark.parametrize(("face", "meddled"), [(2, False), (5, True)])
def test_a_whole_throw_is_remembered_though_it_seemed_touched_as_it_lay(face, meddled):
    awaited, memory, again = Awaited(), Memory(), track(110, face, 2)
    awaited.watch(all_touched(WHOLE_S, track(100, 2, 0), track(300, 5, 0)), memory, 2)
    awaited.watch(all_touched(1), memory, 2)
    awaited.watch(all_touched(2, again, track(300, 5, 2)), memory, 2)
    assert again.was_meddled_with is meddled
