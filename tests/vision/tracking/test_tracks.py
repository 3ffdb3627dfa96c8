"""When a die in one place is still the die that lay there."""

from dataclasses import replace

import numpy as np

from tests.vision.reader.tables import CAMERA, photo
from tests.vision.tracking.helpers import SMALL
from vision.reading import Die, Reading
from vision.render.geometry import Pose
from vision.render.styles import DieStyle
from vision.simulator.stage import Stage
from vision.sources.base import Frame
from vision.tracking.tracks import Track, follow, vote


def seen(face, time_s, read_as=None):
    image = photo(Pose.resting(0, 0, face), style=DieStyle(pip_radius=0.13))
    die = Die(*CAMERA.centre, CAMERA.die_size, (), read_as or face, 1.0, None)
    return Frame(image, time_s, 0), die


def newest_track(first, then):
    track = Track(first[1], first[0])
    frame, die = then
    assert follow([track], frame) == [track]
    return vote([track], frame, Reading((die,)))[-1]


def test_a_die_that_tips_over_within_its_own_outline_begins_its_rest_again():
    track = newest_track(seen(2, 0.0), seen(5, 0.1))
    assert (track.since_s, track.die.face, track.die.doubt) == (0.1, 5, None)


def test_another_face_for_the_very_same_sight_is_a_doubt():
    track = newest_track(seen(4, 0.0), seen(4, 0.1, read_as=5))
    assert (track.since_s, track.die.doubt) == (0.0, "unclear_face")


def test_a_die_that_rocks_to_and_fro_about_one_place_begins_its_rest_again():
    stage = Stage(np.random.default_rng(1), replace(SMALL, die_size=40))
    stage.dice = [stage.die(np.array([x, 180.0]), 2) for x in (100, 240, 380)]
    frame = Frame(stage.draw(), 0, 0)
    tracks = [Track(Die(*die.at, 40, (), 2, 1.0, None), frame) for die in stage.dice]
    for time_s, x in ((0.05, 102), (0.1, 98)):
        stage.dice[0].at = stage.dice[0].drawn_at = np.array([x, 180.0])
        assert follow(tracks, Frame(stage.draw(), time_s, 0)) == tracks
    assert [track.since_s for track in tracks] == [0.1, 0, 0]
