"""A lone die that leans, and shows nothing that it leans on."""

from dataclasses import replace

import pytest

from tests.vision.tracking.helpers import Table
from vision.reading import Lean


def doubts_after(*leans):
    table = Table(1)
    table.wait(0.3)
    for number, towards in enumerate(leans):
        lean = Lean(0, towards, 0.15)
        table.reader.meddle = lambda dice, lean=lean: [replace(die, lean=lean) for die in dice]
        table.throw(number % 6 + 1)
    return [doubt for _, doubt in table.calls]


@pytest.mark.parametrize(("usual", "doubt"), [(0, "cocked"), (0.5j, None)])
def test_it_is_cocked_if_earlier_throws_did_not_lean_so(usual, doubt):
    assert doubts_after(usual, usual, 0.5j, usual) == [None, None, doubt, None]


def test_if_they_go_on_leaning_so_the_camera_has_been_aimed_anew():
    doubts = doubts_after(0, 0, *[0.5j] * 4)
    assert (doubts[2], doubts[-2:]) == ("cocked", [None, None])
