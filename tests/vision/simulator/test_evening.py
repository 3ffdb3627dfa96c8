from collections import Counter

import numpy as np
import pytest

from tests.vision.tracking.helpers import SMALL, TrueReader
from vision.reader import Reader
from vision.reading import Die
from vision.simulator.camera import FPS, SimulatedCamera
from vision.simulator.evening import Evening, Thrown
from vision.simulator.marking import FAULTS, mark
from vision.sources.base import Frame
from vision.tracking.sighting import Sighting
from vision.tracking.tracker import Tracker


def test_an_evening_of_mischief_is_called_without_fault():
    evening = Evening(1, SMALL)
    tracker = Tracker(TrueReader(evening.stage), evening.dice)
    seen = [each for frame in evening.frames(12) for each in tracker.feed(frame)]
    marks = mark(evening.thrown, [each for each in seen if each.kind == "throw"])
    verdicts = Counter(verdict for verdict, _ in marks)
    assert not set(verdicts) & set(FAULTS)
    assert verdicts["right"] >= 9
    assert len({throw.then for throw in evening.thrown}) > 3


@pytest.mark.parametrize(
    ("seed", "throws"),
    [
        pytest.param(196, 7, id="a counter passes for an ace"),
        pytest.param(167, 9, id="a counter passes for an unread die"),
        pytest.param(266, 8, id="bare cloth passes for an unread die"),
        pytest.param(174, 5, id="dice go while one seems touched"),
        pytest.param(2091, 1, id="fingers pass for unread dice"),
        pytest.param(2092, 4, id="a rake's stick hides both dice"),
    ],
)
def test_the_real_reader_s_slips_neither_lose_a_throw_nor_double_one(seed, throws):
    evening = Evening(seed)
    tracker = Tracker(Reader(), evening.dice)
    seen = [each for frame in evening.frames(throws) for each in tracker.feed(frame)]
    calls = [each for each in seen if each.kind == "throw"]
    for made, throw in zip(calls, evening.thrown, strict=True):
        assert made.faces == throw.faces if throw.fair else made.reason_code == "too_few"


def test_a_seed_gives_the_same_frames():
    one, other = (list(Evening(2, SMALL).frames(1))[-1].image for _ in range(2))
    assert np.array_equal(one, other)


def call(time_s, faces, doubt=None):
    dice = tuple(Die(0, 0, 30, (), face, 1) for face in faces)
    return Sighting("throw", Frame(np.zeros(0), time_s, 0), dice, doubt)


@pytest.mark.parametrize(
    ("way", "calls", "verdict"),
    [
        ("rolled", [call(2.1, [2, 5])], "right"),
        ("rolled", [call(2.1, [2, 4])], "wrong"),
        ("rolled", [call(1.0, [2, 5])], "wrong"),
        ("rolled", [], "missed"),
        ("rolled", [call(2.1, [2, 5]), call(3, [2, 5], "maybe_old")], "doubled"),
        ("rolled", [call(2.1, [2, 4], "cocked")], "referred"),
        ("floor", [call(7, [2], "too_few")], "unfair_referred"),
        ("floor", [call(7, [2, 5])], "wrong"),
    ],
)
def test_marking(way, calls, verdict):
    assert mark([Thrown(way, [2, 5], 0, 2)], calls)[0][0] == verdict


def test_the_simulated_camera_throws_what_it_is_asked_at_its_own_rate():
    now = [0.0]
    camera = SimulatedCamera(
        1, lambda: now[0], lambda seconds: now.__setitem__(0, now[0] + seconds)
    )
    camera.open()
    camera.throw(3, [6, 6, 1])
    while camera.busy:
        frame = camera.read()
    assert sorted(die.face for die in camera.stage.dice) == [1, 6, 6]
    assert now[0] == pytest.approx((frame.index + 1) / FPS)
    with pytest.raises(ValueError, match="Give 2 faces"):
        camera.throw(2, [7, 1])
