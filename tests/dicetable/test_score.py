import csv
import shutil
import signal
import subprocess
import sys

import pytest

from tests.dicetable.helpers import clip_of, serving

# What Windows lacks. Taking these away shows that nothing on the way to a score needs them.
WITHOUT_UNIX = """
import os, signal, socket, subprocess, sys
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pwd", "resource", "termios"]))
for module, names in [
    (os, "fork getuid geteuid statvfs fdatasync O_DIRECTORY"),
    (signal, "SIGHUP SIGKILL SIGPIPE"),
    (socket, "AF_UNIX TCP_USER_TIMEOUT"),
]:
    for name in names.split():
        vars(module).pop(name, None)
from controller.books import lock
lock._take = lambda file: None  # It has a way of its own for Windows.
from dicetable.cli import main
sys.exit(main())
"""


def test_a_clip_is_scored_to_json_and_csv(command, clip, tmp_path):
    status, lines, errors = command("score", "--json", "--csv", tmp_path / "out.csv", clip)
    assert status == 0
    assert [(line["status"], line["result"], line["state"]["chance"]) for line in lines] == [
        ("sure", "chance", 4),
        ("unsure", None, 4),
        ("sure", "win", None),
    ]
    assert errors.endswith("Throws scored: 2. Wins: 1. Losses: 0.\n")
    with (tmp_path / "out.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [int(row["frame"]) for row in rows] == [line["frame"] for line in lines]
    columns = ("faces", "total", "result", "main", "chance", "wins")
    assert [[row[column] for column in columns] for row in rows[::2]] == [
        ["1 3", "4", "chance", "7", "4", "0"],
        ["2 2", "4", "win", "7", "4", "1"],
    ]
    assert (rows[1]["total"], rows[1]["reason"]) == ("", lines[1]["reason"])


def test_five_dice_are_plain_throws_even_without_unix(tmp_path):
    clip = clip_of([(1, 2, 3, 5, 6)], tmp_path / "five.avi")
    program = [sys.executable, "-c", WITHOUT_UNIX, "score", "--dice", "5", clip]
    output = subprocess.run(program, capture_output=True, text=True, check=True).stdout
    assert output.endswith(" s  1-2-3-5-6  The total is 17.\n")


def test_a_camera_gets_a_live_page_and_ctrl_c_gives_the_tally():
    with serving("score", "--game", "paschen", "--port", 0, "sim") as table:
        assert table.url.startswith("http://127.0.0.1:")
        assert table.post("/croupier/throw", {})[0] == 200
        state = table.wait_for(lambda state: state["last_throw"] or state["mode"]["doubt"])
        status, output = table.stop(signal.SIGINT)
    faces = state["last_throw"] or state["mode"]["doubt"]["faces"]
    assert (status, "-".join(map(str, faces)) in output) == (0, True)
    assert f"Throws scored: {state['tally']['throws']}." in output


def test_a_clip_that_breaks_off_gives_its_throws_and_then_the_error(command, clip, tmp_path):
    broken = tmp_path / "broken.avi"
    broken.write_bytes(clip.read_bytes()[: clip.stat().st_size * 2 // 5])
    status, lines, errors = command("score", "--json", "--main", 5, broken)
    assert (status, [(line["result"], line["state"]["main"]) for line in lines]) == (
        1,
        [("chance", 5)],
    )
    assert "breaks off" in errors


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--game", "hazard", "--dice", "3"], "hazard is played with 2 dice"),
        (["--game", "paschen", "--main", "7"], "--main is for --game hazard"),
        (["--dice", "7"], "from 1 to 6"),
    ],
)
def test_flags_that_clash_are_wrong_usage(command, arguments, told):
    status, output, errors = command("score", *arguments, "clip.mp4")
    assert (status, output, told in errors) == (2, "", True)


def test_no_slip_costs_a_file(command, clip, tmp_path):
    earlier, video = tmp_path / "earlier.csv", shutil.copy(clip, tmp_path)
    earlier.write_text("last week's throws")
    assert command("score", "--csv", earlier, "mistyped.mp4")[0] == 1
    assert earlier.read_text() == "last week's throws"
    status, _, errors = command("score", "--csv", video, video)
    assert (status, "would write over the clip" in errors) == (1, True)
    status, _, errors = command("score", "--csv", tmp_path, video)
    assert (status, "Cannot write" in errors) == (1, True)
