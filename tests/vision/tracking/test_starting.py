"""What lay in the first frame, or rolled just before bets closed, is soon forgotten."""

from tests.vision.tracking.helpers import Table
from vision.tracking.places import Blob
from vision.tracking.surface import Surface
from vision.tracking.thumbnails import Thumbnail


def test_a_hand_in_the_first_frame_is_not_taken_for_the_table():
    table = Table()
    stage, palm = table.stage, Blob(*table.stage.middle, table.thrower.size)
    table.play(table.thrower.reach(stage.middle))
    surface = Surface(Thumbnail.of(stage.draw()), 0)
    stage.above = []
    surface.compare(Thumbnail.of(stage.draw()), 0.3)
    assert surface.is_bare(palm)
    table.lay((palm.x, palm.y, 3))
    surface.compare(Thumbnail.of(stage.draw()), 0.4)
    assert not surface.is_bare(palm)


def test_a_called_throw_does_not_make_the_next_one_early():
    table = Table(fps=30)
    table.wait(0.3)
    table.roll((150, 120, 2), (300, 220, 5))
    while not table.calls:
        table.wait(0.03)
    table.tracker.spend()
    table.wait(0.15)
    table.stage.dice.clear()
    table.roll((200, 250, 3), (350, 100, 4))
    table.wait(0.5)
    assert table.calls == [([2, 5], None), ([3, 4], None)]
