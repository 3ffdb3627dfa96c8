"""`dicetable watch` on a rendered clip, with the real reader."""

import json
import subprocess
import sys

import pytest

import dicetable
from dicetable.cli import main
from dicetable.commands import watch
from tests.vision.sources.clips import write_clip
from tests.vision.tracking.helpers import Table
from vision.simulator import mischief


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    table, images = Table(), []
    table.feed = lambda frame: images.append(frame.image) or []
    table.wait(0.3)
    table.throw(2, 5)
    table.throw(4, 6)
    return write_clip(tmp_path_factory.mktemp("clips") / "throws.avi", images, fps=20)


def run(capsys, *words):
    status = main(["watch", *map(str, words)])
    return status, *capsys.readouterr()


def test_each_throw_is_a_line_of_json_and_all_else_goes_to_standard_error(
    clip, capsys, monkeypatch
):
    monkeypatch.setattr(watch, "LOG_EVERY_S", 0)
    status, out, err = run(capsys, "--json", "--dice", 2, clip)
    throws = [json.loads(line) for line in out.splitlines()]
    assert [(each["status"], each["faces"], each["reason"]) for each in throws] == [
        ("sure", [2, 5], None),
        ("sure", [4, 6], None),
    ]
    assert 0 < throws[0]["frame"] < throws[1]["frame"]
    assert err.endswith("(100%)\n2 throws: 2 sure, 0 unsure.\n")
    assert status == 0


def test_a_die_that_topples_is_told_of_on_standard_error_and_is_no_throw(tmp_path, capsys):
    table, images = Table(), []
    table.feed = lambda frame: images.append(frame.image) or []
    table.wait(0.3)
    table.throw(4, 4)
    table.play(mischief.topple(table.thrower), table.thrower.wait(1))
    toppled = write_clip(tmp_path / "toppled.avi", images, fps=20)
    status, out, err = run(capsys, "--json", toppled)
    assert [json.loads(line)["faces"] for line in out.splitlines()] == [[4, 4]]
    assert "4-5  is what the last throw now shows." in err
    assert (status, err.splitlines()[-1]) == (0, "1 throw: 1 sure, 0 unsure.")
    assert [throw.faces for throw in dicetable.watch(toppled, 2)] == [(4, 4)]


def test_if_few_are_sure_it_says_what_to_change(clip, capsys):
    status, out, err = run(capsys, "--dice", 1, clip)
    assert "2-5  unsure: There are too many dice" in out
    assert "0 sure, 2 unsure.\nCheck --dice" in err
    assert status == 0


def test_a_broken_clip_gives_its_throws_and_then_one_named_error(clip, tmp_path):
    broken = tmp_path / "broken.avi"
    broken.write_bytes(clip.read_bytes()[: clip.stat().st_size * 55 // 100])
    command = [sys.executable, "-m", "dicetable", "watch", "--json", broken]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert [json.loads(line)["faces"] for line in done.stdout.splitlines()] == [[2, 5]]
    counts, error = done.stderr.splitlines()
    assert counts == "1 throw: 1 sure, 0 unsure."
    assert "broken.avi breaks off after" in error
    assert done.returncode == 1


def test_a_missing_clip_is_named(tmp_path, capsys):
    status, out, err = run(capsys, tmp_path / "none.mp4")
    assert (status, out) == (1, "")
    assert "There is no file" in err
