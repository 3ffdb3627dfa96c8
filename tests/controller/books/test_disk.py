"""A disk that is full or read-only."""

import errno
import os
import resource
from contextlib import contextmanager

import pytest

from controller.books.audit import verify
from controller.books.journal import Journal
from tests.controller.helpers import Croupier, Timer


@contextmanager
def full():
    """The system itself refuses to let any file grow."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only():
    """Permissions would not stop root, so files are opened as a read-only mount would open them."""
    really_open, really_connect = os.open, Journal.__init__

    def refuse_to_write(path, flags, *rest, **more):
        if flags & os.O_RDWR:
            raise OSError(errno.EROFS, "Read-only file system")
        return really_open(path, flags, *rest, **more)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "open", refuse_to_write)
        patch.setattr(Journal, "__init__", lambda self, f, _: really_connect(self, f, "mode=ro"))
        yield


def faults(croupier):
    return [fault["code"] for fault in croupier["faults"]]


def test_a_full_disk_stops_play_and_it_goes_on_by_itself(tmp_path):
    timer = Timer()
    with Croupier(tmp_path, timer=timer) as croupier:
        croupier.sit().bet().do("close")
        with full():
            reply = croupier.table.execute({"do": "throw", "faces": [1, 1], "id": "a"})
            croupier.see(3, 4)
            timer.now += 5
            croupier.table.tick()
        assert (reply.error["code"], faults(croupier)) == ("cannot_write", ["cannot_write"])
        assert (croupier.hands(), croupier.table.camera_view().waiting) == ([90, 90, 100], False)
        timer.now += 5
        croupier.table.tick()
        assert faults(croupier) == []
        assert croupier["not_counted"]["why"]["code"] == "uncounted_cannot_write"
        croupier.do("count", id="a")
        assert (croupier.hands(), croupier["notices"]) == ([110, 90, 100], [])
    assert verify(tmp_path).entries == 9


@pytest.mark.parametrize("trouble", [full, read_only])
def test_a_table_starts_on_such_a_disk_and_shows_its_books(tmp_path, trouble):
    timer = Timer()
    with Croupier(tmp_path) as croupier:
        croupier.sit().bet()
    with trouble():
        croupier = Croupier(tmp_path, timer=timer)
        shown = faults(croupier), croupier["at_stake"], len(croupier.records.rounds())
        refusal = croupier.table.execute({"do": "close"}).error
    with croupier:
        assert (shown, refusal["code"]) == ((["cannot_write"], 20, 1), "cannot_write")
        timer.now += 5
        croupier.table.tick()
        assert faults(croupier) == []
        croupier.throw(3, 4)
    with Croupier(tmp_path) as croupier:
        assert (croupier.hands(), croupier["notices"]) == ([110, 90, 100], [])
