import numpy as np
import pytest

from tests.vision.reader.faces import PAINTS, face
from training import hindrances
from training.augment import two_tone

PAINTERS = [
    hindrances.glint,
    hindrances.dazzle,
    hindrances.burn,
    hindrances.shade,
    hindrances.cross,
    hindrances.blot,
]


@pytest.mark.parametrize("paint", PAINTERS)
def test_a_hindrance_mostly_falls_on_the_face_and_spares_the_stored_crop(paint):
    crop = face(5, (20, 20, 20), (120, 150, 90))
    before = crop.copy()
    painted = [paint(np.random.default_rng(seed), crop, 14) for seed in range(20)]
    assert {(each.shape, each.dtype) for each in painted} == {(crop.shape, crop.dtype)}
    assert sum(abs(each.astype(int) - crop)[4:-4, 4:-4].max() > 20 for each in painted) >= 15
    assert (crop == before).all()


def test_a_highlight_shows_even_on_a_white_face():
    white = np.full((32, 32, 3), 255, np.uint8)
    assert all(np.ptp(hindrances.burn(np.random.default_rng(n), white, 14)) > 40 for n in range(20))


def test_pips_still_show_in_two_tones():
    ace = face(1, *PAINTS["black on white"])
    for seed in range(20):
        painted = two_tone(np.random.default_rng(seed), ace).astype(int)
        assert abs(painted[16, 16] - painted[8, 8]).max() > 50
