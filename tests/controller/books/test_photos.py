import io
import threading

import pytest
from PIL import Image

from controller.camera import Place
from controller.settings import BooksSettings
from tests.controller.helpers import Croupier


def free_table(data, **settings):
    croupier = Croupier(data, settings=BooksSettings(**settings))
    croupier.do("open", game="free")
    return croupier


def white_tray():
    jpeg = io.BytesIO()
    Image.new("RGB", (320, 240), "white").save(jpeg, "JPEG")
    return jpeg.getvalue()


def test_a_throw_keeps_its_photo_its_reading_and_who_changed_it(tmp_path):
    with free_table(tmp_path) as croupier:
        croupier.see(1, 2, doubt="cocked", photo=lambda: b"the photo")
        assert croupier.table.photo(croupier["unsure"]["seq"]) == b"the photo"
        croupier.throw(1, 3)
        croupier.table.execute({"do": "correct", "faces": [1, 4]}, "api")
        (throw,) = croupier.records.rounds()[0]["throws"]
        assert (throw["photo"], croupier.table.photo(throw["seq"])) == (True, b"the photo")
        assert (throw["reading"]["faces"], throw["source"]) == ([1, 2], "croupier")
        changes = [(c["was"], c["faces"], c["source"]) for c in throw["corrections"]]
        assert changes == [([1, 3], [1, 4], "api")]


@pytest.mark.parametrize(("photos", "white"), [("tray", [True, True]), ("dice", [True, False])])
def test_the_setting_limits_what_is_kept(tmp_path, photos, white):
    with free_table(tmp_path, photos=photos) as croupier:
        croupier.see(1, 2, photo=white_tray, places=(Place(50, 60, 30), Place(315, 5, 30)))
        kept = Image.open(io.BytesIO(croupier.table.photo(2))).convert("L")
    assert [kept.getpixel(at) > 200 for at in [(68, 78), (100, 60)]] == white


def test_with_none_no_picture_is_even_made(tmp_path):
    made = []
    with free_table(tmp_path, photos="none") as croupier:
        croupier.see(1, 2, photo=lambda: made.append(1))
    assert (made, (tmp_path / "photos").exists()) == ([], False)


def test_the_oldest_go_first_across_a_restart(tmp_path):
    for _ in range(2):
        with free_table(tmp_path, photo_quota_mb=1) as croupier:
            croupier.see(1, 2, photo=lambda: bytes(300_000))
            croupier.see(1, 2, photo=lambda: bytes(300_000))
            croupier.see(1, 2, photo=lambda: bytes(1_000_001))
    assert [seq for seq in range(10) if croupier.table.photo(seq)] == [3, 6, 7]


def test_a_photo_never_fails_or_holds_up_a_throw(tmp_path):
    (tmp_path / "photos").write_text("in the way")
    stuck = threading.Event()
    with free_table(tmp_path) as croupier:
        croupier.see(1, 2, photo=white_tray)
        croupier.see(1, 2, photo=lambda: 1 / 0)
        croupier.table.start()
        for _ in range(20):
            croupier.see(1, 2, photo=lambda: stuck.wait() and None)
        throws = croupier.do("hold").state["tally"]["throws"]
        stuck.set()
    assert (throws, croupier["faults"]) == (22, [])


def test_restored_books_never_show_another_throws_photo(tmp_path):
    with free_table(tmp_path / "a") as ours, free_table(tmp_path / "b") as theirs:
        ours.see(1, 2, photo=lambda: b"ours")
        theirs.see(5, 6, photo=lambda: b"theirs")
        ours.table.restore(theirs.table.backup())
        assert (ours["last_throw"], ours.table.photo(2)) == ([5, 6], None)
