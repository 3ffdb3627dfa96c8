import math
import shutil
from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np
import pytest

from tests.vision.reader.tables import CAMERA, lying, photo
from vision.reader import Reader, examiner, nets, pips, stencils, worn
from vision.reader.locator import Locator
from vision.reader.loupe import Loupe
from vision.render import props
from vision.render.geometry import Camera, Pose
from vision.render.lens import Lens
from vision.render.paint import hsv
from vision.render.scenes import render_throw
from vision.render.styles import DieStyle
from vision.simulator.stage import Look, Stage
from vision.simulator.thrower import Thrower

WHITE = hsv(0, 0, 0.95)
STYLES = {
    "ivory": DieStyle(),
    "black": DieStyle(body=hsv(0, 0, 0.08), pip=WHITE),
    "casino": DieStyle(body=hsv(0, 0.9, 0.7), pip=WHITE, clarity=0.8, edge_radius=0.03, dimple=0),
    "red ace": DieStyle(red_faces=(1, 4), ace_radius=0.4, edge_radius=0.25),
    "two abreast": DieStyle(two_abreast=True, ace_radius=0.4, pip_radius=0.22, spacing=0.45),
    "worn wood": DieStyle(body=hsv(0.08, 0.5, 0.8), vein=hsv(0.07, 0.6, 0.6), wear=0.6),
}


def outcome(reading):
    return reading.status, reading.faces


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("die_size", [None, 44])
def test_reads_every_face(reader, style, die_size):
    image = photo(*lying(1, 2, 3, 4, 5, 6), style=STYLES[style])
    assert outcome(reader.read(image, die_size)) == ("sure", [1, 2, 3, 4, 5, 6])


@pytest.mark.parametrize("size", [22, 60, 170])
def test_finds_the_size_and_the_place(reader, size):
    camera, pose = Camera(640, 480, size), Pose.resting(0.4, -0.3, 5, 0.4)
    reading = reader.read(photo(pose, camera=camera))
    assert outcome(reading) == ("sure", [5])
    (die,) = reading.dice
    assert die.size == pytest.approx(size, rel=0.12)
    assert (die.x, die.y) == pytest.approx(camera.project(pose.on_top((0, 0))), abs=0.08 * size)


def test_parts_dice_that_touch(reader):
    row = [Pose.resting(x, 0, face) for x, face in ((-1, 6), (0, 6), (1, 3))]
    assert outcome(reader.read(photo(*row))) == ("sure", [3, 6, 6])


def test_takes_no_side_for_a_top_at_a_slant(reader):
    image = photo(*lying(1, 2, 5), camera=Camera(400, 300, 44, slant=0.5))
    assert outcome(reader.read(image)) == ("sure", [1, 2, 5])


def test_a_faint_spot_is_looked_at_if_only_a_sheen_makes_it_unlike_the_dice(reader, monkeypatch):
    def faint_below(*arguments):
        spots = find(*arguments)
        return [each._replace(score=0.45) if each.y > 150 else each for each in spots]

    find = Locator.find
    monkeypatch.setattr(Locator, "find", faint_below)
    blue = DieStyle(body=hsv(0.7, 0.7, 0.5), pip=WHITE)
    image = photo(*lying(2, 6), style=blue)
    image[150:] = photo(*lying(2, 6), style=replace(blue, sheen=0.4))[150:]
    assert outcome(reader.read(image, 44)) == ("sure", [2, 6])


def test_counters_and_coins_are_no_dice(reader):
    def strew(canvas, rng):
        for n, prop in enumerate([props.draw_counter, props.draw_coin] * 2):
            prop(canvas, rng, np.array([60.0 + 90 * n, 150]), 44)

    assert outcome(reader.read(photo(on_top=strew))) == ("empty", [])


def finger(canvas, rng):
    props.draw_hand(canvas, rng, CAMERA.project(lying(5)[0].on_top((0, 0))) - (14, 0), 44, math.pi)


@pytest.mark.parametrize(
    ("reason", "make"),
    [
        ("cocked", lambda: photo(*lying(2, 5), Pose.resting(2, 1, 4).tipped(0.55, 1.57))),
        ("stacked", lambda: photo(Pose.resting(0, 0, 3), Pose.resting(0.3, 0.2, 5, 0.6, level=1))),
        ("cut_off", lambda: photo(*lying(2), Pose.resting(4.4, 0, 5))),
        ("covered", lambda: photo(*lying(5, 3), on_top=finger)),
        ("too_dark", lambda: photo(*lying(5, 3)) // 60),
        ("blurred", lambda: photo(*lying(6, 5, 4), lens=Lens(blur=4))),
        ("slanted", lambda: photo(*lying(4, 2), camera=Camera(400, 300, 44, slant=1.0))),
        ("too_small", lambda: photo(*lying(4, 2, 6), camera=Camera(200, 150, 12.5))),
    ],
)
def test_says_why_it_is_unsure(reader, reason, make):
    reading = reader.read(make())
    assert (reading.status, reading.reason_code) == ("unsure", reason)


def test_a_five_with_a_stick_across_it_is_no_sure_four(reader):
    def stick(canvas, rng):
        canvas[:, 195:205] = hsv(0.1, 0.5, 0.75)

    reading = reader.read(photo(Pose.resting(0, 0, 5), style=STYLES["black"], on_top=stick))
    assert (reading.status, reading.reason_code) == ("unsure", "covered")


def test_a_die_that_touches_the_edge_is_not_cut_off(reader):
    assert outcome(reader.read(photo(Pose.resting(4.02, 0, 5)))) == ("sure", [5])


def test_is_unsure_when_the_pips_disagree(reader, monkeypatch):
    monkeypatch.setattr(pips, "PATTERNS", {**pips.PATTERNS, 4: pips.PATTERNS[5]})
    monkeypatch.setattr(stencils, "best_fit", lambda face: 5)
    reading = reader.read(photo(*lying(4, 2)))
    assert outcome(reading) == ("unsure", [2, 4])
    assert [die.face for die in reading.dice if die.doubt] == [4]


@pytest.mark.parametrize("seed", [10334, 10758], ids=["a four as a five", "an ace as a six"])
def test_is_not_sure_of_a_face_made_up_of_far_pips(reader, seed):
    rng = np.random.default_rng(seed)
    look = replace(Look.random(rng), shake=0)
    assert look.style.clarity > 0.9
    stage = Stage(rng, look)
    places, faces = Thrower(stage, rng, 30).free_places(6), rng.integers(1, 7, 6).tolist()
    stage.dice = [stage.die(place, face) for place, face in zip(places, faces, strict=True)]
    found = reader.read(stage.draw(), look.die_size).dice
    sure = [die for die in found if not die.doubt]
    truths = [min(stage.dice, key=lambda k: math.dist(k.at, (die.x, die.y))) for die in sure]
    assert len(found) >= 4
    assert [die.face for die in sure] == [truth.face for truth in truths]


def test_is_never_sure_and_wrong_on_random_tables(reader):
    right = 0
    for seed in range(40):
        scene = render_throw(np.random.default_rng([900, seed]), Camera(240, 200, 34), 3, clutter=1)
        reading = reader.read(scene.image, 34)
        assert reading.status == "unsure" or len(reading.dice) != 3 or reading.faces == scene.faces
        right += outcome(reading) == ("sure", scene.faces)
    assert right >= 26


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (17, 17)])
@pytest.mark.parametrize("die_size", [None, 12, 5000])
def test_a_picture_of_any_shape_is_empty(reader, shape, die_size):
    assert reader.read(np.full((*shape, 3), 120, np.uint8), die_size).status == "empty"


def test_a_turned_picture_gives_the_same_faces(reader):
    image = cv2.rotate(photo(*lying(2, 3, 6)), cv2.ROTATE_90_CLOCKWISE)
    assert outcome(reader.read(image)) == ("sure", [2, 3, 6])


def test_the_models_are_small():
    assert 0 < sum(path.stat().st_size for path in nets.MODELS.glob("*.onnx")) < 3e6


def test_a_folder_of_models_needs_no_loupe_of_its_own(tmp_path):
    models = shutil.copytree(nets.MODELS, tmp_path / "m", ignore=shutil.ignore_patterns("loupe.*"))
    assert outcome(Reader(models).read(photo(*lying(3, 5)))) == ("sure", [3, 5])


@pytest.fixture
def under_the_loupe(monkeypatch):
    """The looks that the loupe is asked about."""
    looks = []
    monkeypatch.setattr(Loupe, "faces", lambda _, __, look: looks.append(look) or look.faces)
    return looks


@pytest.mark.parametrize("face", [3, 6])
@pytest.mark.parametrize("evenness", [0.9, 0.7])
def test_pips_that_differ_in_colour_get_the_loupe(
    reader, monkeypatch, under_the_loupe, face, evenness
):
    """A clear die's near and far pips can look so."""
    match = pips.match
    monkeypatch.setattr(pips, "match", lambda *face: match(*face)._replace(evenness=evenness))
    assert outcome(reader.read(photo(*lying(face)), 44)) == ("sure", [face])
    assert bool(under_the_loupe) == (evenness < 0.75)


@pytest.mark.parametrize("marked", [False, True])
def test_a_four_with_a_mark_in_its_middle_gets_the_loupe(
    reader, monkeypatch, under_the_loupe, marked
):
    monkeypatch.setattr(worn, "has_a_mark", lambda evidence: marked)
    assert reader.read(photo(*lying(4)), 44).faces == [4]
    assert bool(under_the_loupe) == marked


@pytest.mark.parametrize(("fits", "status"), [([None, 4], "sure"), ([None, None], "unsure")])
def test_a_stencil_that_does_not_fit_is_tried_without_the_rim(reader, monkeypatch, fits, status):
    monkeypatch.setattr(pips, "PATTERNS", {**pips.PATTERNS, 4: pips.PATTERNS[5]})
    tries = cycle(fits)
    monkeypatch.setattr(stencils, "best_fit", lambda face: next(tries))
    assert outcome(reader.read(photo(*lying(4)), 44)) == (status, [4])


@pytest.mark.parametrize(
    ("face", "chance", "status"), [(4, 0.999, "sure"), (6, 0.999, "unsure"), (6, 0.9999, "sure")]
)
def test_a_stencil_alone_makes_a_six_only_of_a_certain_face(
    reader, monkeypatch, face, chance, status
):
    """It fits the far six of a clear die's ace as well."""
    chances = np.where(np.arange(1, 7) == face, chance, (1 - chance) / 5)
    monkeypatch.setattr(examiner, "pooled", lambda *opinions: chances)
    monkeypatch.setattr(pips, "match", lambda *face: pips.NO_MATCH)
    assert outcome(reader.read(photo(*lying(face)), 44)) == (status, [face])


def test_the_loupe_overrules_a_mark_though_the_pips_took_a_second_try(reader, monkeypatch):
    match, magnified = pips.match, []
    monkeypatch.setattr(pips, "match", lambda *face: match(*face)._replace(agreement=0))
    monkeypatch.setattr(worn, "has_a_worn_pip", lambda seen: magnified.append(seen.magnified))
    assert outcome(reader.read(photo(*lying(4)), 44)) == ("sure", [4])
    assert magnified == [True]
