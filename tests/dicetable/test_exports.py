import subprocess
import sys

import cv2
import numpy as np
import pytest

import dicetable
from tests.dicetable.helpers import photo_of


def test_read_takes_a_path_or_an_array(tmp_path):
    photo = photo_of([2, 5], tmp_path / "würfel.png")
    image = cv2.imread(str(photo))
    grey, with_alpha = (cv2.cvtColor(image, to) for to in (cv2.COLOR_BGR2GRAY, cv2.COLOR_BGR2BGRA))
    for given in (photo, str(photo), image, grey, with_alpha):
        assert dicetable.read(given) == dicetable.Reading("sure", (2, 5), None, None)
    assert dicetable.read(image, die_size=44).faces == (2, 5)
    assert dicetable.read(image, dice=3).reason_code == "miscounted"


def test_watch_yields_each_throw_once(clip):
    throws = list(dicetable.watch(clip, dice=2))
    assert [throw.status for throw in throws] == ["sure", "unsure", "sure"]
    assert [throw.faces for throw in throws[::2]] == [(1, 3), (2, 2)]
    assert throws[1].reason and throws[0].frame < throws[1].frame < throws[2].frame


def test_watch_takes_as_many_dice_as_the_command():
    dicetable.watch("clip.mp4", dice=12).close()
    with pytest.raises(dicetable.InputError, match="from 1 to 12"):
        dicetable.watch("clip.mp4", dice=13)


@pytest.mark.parametrize(
    "call",
    [
        lambda: dicetable.read("absent.jpg"),
        lambda: dicetable.read(__file__),
        lambda: dicetable.read(None),
        lambda: dicetable.read(np.zeros((0, 0, 3), np.uint8)),
        lambda: dicetable.read(np.zeros((90, 90, 3))),
        lambda: dicetable.read(np.zeros((90, 90, 3), np.uint8), die_size=0),
        lambda: dicetable.read(np.zeros((90, 90, 3), np.uint8), die_size="large"),
        lambda: dicetable.read(np.zeros((90, 90, 3), np.uint8), dice=0),
        lambda: dicetable.watch("clip.mp4", dice=0),
        lambda: dicetable.watch("clip.mp4", dice=True),
        lambda: next(dicetable.watch("absent.mp4", dice=2)),
    ],
)
def test_bad_input_raises_the_one_error(call):
    with pytest.raises(dicetable.InputError):
        call()


def test_importing_it_and_asking_for_help_load_no_heavy_library():
    program = "import sys, dicetable.cli; dicetable.cli.build_parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"cv2", "flask", "gpiozero", "numpy"}.intersection(loaded)
