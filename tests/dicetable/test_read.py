import io
import json
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytest

from dicetable.cli import main
from tests.vision.reader.tables import lying, photo
from vision import pictures


@pytest.fixture(scope="module")
def throw():
    return PIL.Image.fromarray(photo(*lying(6, 2))[..., ::-1])


@pytest.fixture
def good(tmp_path, throw):
    throw.save(tmp_path / "good.png")
    return tmp_path / "good.png"


def read(capsys, *arguments):
    status = main(["read", "--json", *map(str, arguments)])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_gives_a_line_for_each_photo(capsys, good):
    status, (line,) = read(capsys, "--die-size", 44, good)
    assert line.pop("ms") > 0
    assert status == 0
    assert line == {
        "file": str(good),
        "status": "sure",
        "faces": [2, 6],
        "reason": None,
        "reason_code": None,
    }


@pytest.mark.parametrize(("dice", "code"), [(1, "miscounted"), (2, None), (3, "miscounted")])
def test_another_number_of_dice_than_was_given_is_unsure(capsys, good, dice, code):
    _, (line,) = read(capsys, "--dice", dice, good)
    assert (line["status"] == "unsure", line["reason_code"]) == (bool(code), code)
    assert line["faces"] == [2, 6]


def test_a_bare_table_is_empty_whatever_the_number(capsys, tmp_path):
    PIL.Image.new("RGB", (80, 60), "green").save(tmp_path / "bare.png")
    assert read(capsys, "--dice", 2, tmp_path / "bare.png")[1][0]["status"] == "empty"


def test_an_unsure_reading_is_no_error(capsys, tmp_path):
    PIL.Image.new("RGB", (80, 60)).save(tmp_path / "night.png")
    assert main(["read", str(tmp_path / "night.png")]) == 0
    assert "(unsure) The picture is too dark" in capsys.readouterr().out


def test_odd_pictures_read_like_any_other(capsys, tmp_path, throw):
    throw.convert("L").save(tmp_path / "grey.png")
    throw.convert("RGBA").save(tmp_path / "alpha.png")
    throw.convert("CMYK").save(tmp_path / "print.jpg")
    throw.save(tmp_path / "Würfel 骰子.JPG")
    deep = np.asarray(throw).astype(np.uint16) * 257
    cv2.imwrite(str(tmp_path / "deep.png"), deep)
    cv2.imwrite(str(tmp_path / "deep-grey.png"), deep[..., 1])
    cv2.imwrite(str(tmp_path / "twelve-bit.tiff"), deep[..., 1] // 16)
    status, lines = read(capsys, *tmp_path.iterdir())
    assert (status, [(k["status"], k["faces"]) for k in lines]) == (0, [("sure", [2, 6])] * 7)


def test_a_photo_is_turned_as_its_camera_recorded(tmp_path, throw):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    throw.rotate(90, expand=True).save(tmp_path / "phone.jpg", exif=exif, quality=95)
    upright = pictures.load_picture(tmp_path / "phone.jpg")
    assert cv2.absdiff(upright[..., ::-1], np.asarray(throw)).mean() < 4


def test_bad_files_are_named_and_the_rest_still_read(capsys, tmp_path, throw, good):
    throw.save(tmp_path / "whole.jpg")
    (tmp_path / "short.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:3000])
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "notes.jpg").write_text("Bring the dice.")
    PIL.Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    names = ["short.jpg", "empty.jpg", "notes.jpg", "huge.png", "absent.jpg", "."]
    status, lines = read(capsys, *(tmp_path / name for name in names), good)
    codes = ["damaged", "empty_file", "not_a_picture", "too_large", "missing", "not_a_file"]
    assert status == 1
    assert [(k["status"], k["reason_code"]) for k in lines[:-1]] == [("error", c) for c in codes]
    assert lines[-1]["faces"] == [2, 6]


def test_a_name_that_the_terminal_cannot_spell_is_escaped(good, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    assert main(["read", str(good.rename(good.with_name("骰.png")))]) == 0
    assert sys.stdout.buffer.getvalue().rstrip().endswith(rb"\u9ab0.png: 2 6")


def test_annotate_keeps_photos_of_one_name_apart(capsys, tmp_path, good):
    read(capsys, "--annotate", tmp_path / "new" / "marked", good, good)
    marked = sorted((tmp_path / "new" / "marked").iterdir())
    assert [path.name for path in marked] == ["good-2.marked.jpg", "good.marked.jpg"]
    change = cv2.absdiff(pictures.load_picture(marked[0]), pictures.load_picture(good))
    assert (change.max(axis=2) > 60).sum() > 300


def test_annotate_into_a_file_is_refused(capsys, good):
    assert main(["read", "--annotate", str(good), str(good)]) == 1
    assert "Give --annotate another folder" in capsys.readouterr().err


@pytest.mark.parametrize("size", ["0", "-4", "nan", "inf", "big"])
def test_a_senseless_die_size_is_wrong_usage(good, size):
    with pytest.raises(SystemExit, match="2"):
        main(["read", "--die-size", size, str(good)])


def test_a_full_disk_under_standard_output_is_named(good):
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "dicetable", "read", str(good)]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("dicetable: No space left on device.")
