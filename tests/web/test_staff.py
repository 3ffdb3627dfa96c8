import io

import pytest
from PIL import Image

from tests.web.helpers import Visitor, picture, props_of, refusal
from web import branding, sticks


@pytest.fixture
def app(make_app):
    return make_app(mode="exhibit")


@pytest.fixture
def stick(tmp_path_factory, monkeypatch):
    media = tmp_path_factory.mktemp("media")
    for name in ("a-plain-folder", "sda1"):
        (media / name).mkdir()
    monkeypatch.setattr(sticks, "MOUNT_FOLDERS", (media,))
    monkeypatch.setattr(sticks.os.path, "ismount", lambda path: path.name == "sda1")
    monkeypatch.setattr(sticks.os, "sync", lambda: None)
    return media / "sda1"


def send_logo(staff, content):
    staff.post("/croupier/upload", content)
    return staff.post("/croupier/staff/logo", {"size": len(content)})


def test_their_wording_reaches_the_visitors(croupier, stranger):
    wording = {"language": "de", "title": " Würfel <b> "}
    assert croupier.post("/croupier/staff/wording", wording).json["ok"]
    assert props_of(stranger.get("/"))["wording"]["de"]["title"] == "Würfel <b>"
    too_long = croupier.post("/croupier/staff/wording", wording | {"title": "x" * 41})
    assert refusal(too_long) == (400, "long_wording")


def test_wording_from_a_newer_release_is_not_overwritten(croupier, stranger, tmp_path):
    (tmp_path / branding.WORDING_FILE).write_text('{"format": 2}')
    saved = croupier.post("/croupier/staff/wording", {"language": "en"})
    assert refusal(saved) == (409, "newer_wording")
    assert props_of(stranger.get("/"))["wording"] == {}


def test_a_logo_is_drawn_afresh_and_can_be_removed(croupier, stranger):
    assert send_logo(croupier, picture("JPEG", (1600, 400))).json["ok"]
    logo = Image.open(io.BytesIO(stranger.get("/exhibit/logo.png").data))
    assert (logo.format, logo.size) == ("PNG", (800, 200))
    assert refusal(send_logo(croupier, b"<svg/>")) == (400, "bad_logo")
    assert stranger.get("/exhibit/logo.png").status_code == 200
    croupier.post("/croupier/staff/logo", {"remove": True})
    assert stranger.get("/exhibit/logo.png").status_code == 404


def test_a_logo_comes_from_a_stick(croupier, stranger, stick):
    assert refusal(croupier.post("/croupier/staff/logo", {"stick": True})) == (409, "no_logo")
    (stick / "LOGO.PNG").write_bytes(picture("PNG"))
    assert croupier.post("/croupier/staff/logo", {"stick": True}).json["ok"]
    assert stranger.get("/exhibit/logo.png").status_code == 200


def test_each_export_goes_to_a_new_folder_on_the_stick(croupier, stick):
    folders = {croupier.post("/croupier/staff/stick").json["folder"] for _ in range(2)}
    assert folders == {str(path) for path in stick.iterdir()}
    assert len(folders) == 2
    written = next(stick.iterdir())
    assert {path.name for path in written.iterdir()} == {"days.csv", "throws.csv", "dicetable.pot"}
    assert (written / "days.csv").read_text("utf-8-sig").startswith("day,visits,throws")


def test_with_no_stick_nothing_is_written(croupier, stick):
    stick.rmdir()
    assert refusal(croupier.post("/croupier/staff/stick")) == (409, "no_stick")


def test_giving_the_screen_back_signs_staff_out(app):
    staff = Visitor(app, "127.0.0.1")
    staff.sign_in()
    assert staff.get("/croupier/staff").status_code == 200
    staff.get("/")
    assert staff.get("/croupier/staff").status_code == 302
