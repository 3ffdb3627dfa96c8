import numpy as np

from tests.vision.reader.tables import photo
from vision.reader import Reader, evidence
from vision.render.geometry import Camera, Pose
from vision.render.paint import hsv, oval, polygon_mask
from vision.render.styles import DieStyle

CAMERA = Camera(110, 110, 36)


def dazzled(face, count):
    """A red die with white pips, under many a lamp's reflection."""
    rng = np.random.default_rng(face)
    style = DieStyle(body=hsv(0, 0.9, 0.7), pip=hsv(0, 0, 0.95))
    image = photo(Pose.resting(0, 0, face, 0.4), camera=CAMERA, style=style)
    for _ in range(count):
        patch = oval(rng.normal(CAMERA.centre, 3), rng.uniform(12, 16), rng.uniform(0.6, 1))
        share = polygon_mask(image.shape[:2], patch, 1.5) * rng.uniform(0.7, 0.9)
        yield (image + (255 - image) * share[..., None]).astype(np.uint8)


def sure_sixes(face):
    reader = Reader()
    readings = (reader.read(image, CAMERA.die_size) for image in dazzled(face, 25))
    return sum((each.status, each.faces) == ("sure", [6]) for each in readings)


def test_darkening_finds_sixes_that_glare_had_paled(monkeypatch):
    found = sure_sixes(6)
    monkeypatch.setattr(evidence, "deepened", lambda *_: None)
    assert found > sure_sixes(6)


def test_darkening_makes_no_six_of_a_four():
    assert sure_sixes(4) == 0
