import json

import numpy as np
import pytest

from vision.calibration.stored import Calibration
from vision.sources.base import SourceError

TRAY = ((10, 10), (630, 10), (320, 470))
EMPTY = np.arange(120, dtype=np.uint8).reshape(10, 12)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "calibration.json"
    Calibration((640, 480), 41.5, TRAY, EMPTY, {"LensPosition": 2.5}).save(path)
    return path


def test_it_comes_back_whole(file):
    loaded = Calibration.load(file)
    assert (loaded.frame_size, loaded.die_size, loaded.tray) == ((640, 480), 41.5, TRAY)
    assert loaded.controls == {"LensPosition": 2.5}
    assert np.array_equal(loaded.empty, EMPTY)
    assert json.loads(file.read_text())["version"] == 1
    assert list(file.parent.iterdir()) == [file]


def test_it_survives_an_editor(file):
    edited = json.dumps(json.loads(file.read_text()), indent=2).replace("\n", "\r\n")
    file.write_bytes(edited.encode("utf-8-sig"))
    assert Calibration.load(file).tray == TRAY


def test_no_file_is_no_calibration(tmp_path):
    assert Calibration.load(tmp_path / "none.json") is None


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"version": 2}, "calibration_newer"),
        ({"version": "1"}, "calibration_unusable"),
        ({"die_size": float("nan")}, "calibration_unusable"),
        ({"tray": [[1, 1], [2, 2]]}, "calibration_unusable"),
        ({"tray": [[0, 0], [9, 9], [9999, 0]]}, "calibration_unusable"),
        ({"empty_png": "AAAA"}, "calibration_unusable"),
        ({"controls": {"LensPosition": "near"}}, "calibration_unusable"),
    ],
)
def test_a_spoilt_file_is_named(file, change, code):
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(SourceError) as caught:
        Calibration.load(file)
    assert caught.value.code == code
