"""`run` and `demo`: real processes, on real threads and sockets."""

import argparse
import re
import signal
import socket
import sys
import time

import pytest

from controller.table import Table
from dicetable.cli import build_parser
from tests.dicetable.helpers import PATIENCE_S, serving

HERE = ("--host", "127.0.0.1", "--port", 0)
WITH_A_HUNG_CAMERA = """
import sys
from dicetable import cli, service
from vision.simulator.camera import SimulatedCamera
from vision.sources.base import SourceError

def hang(camera):
    raise SourceError("camera_hung")

SimulatedCamera.open, service.HUNG_CAMERA_S = hang, 0
sys.exit(cli.main())
"""


def bet(table):
    for name, fields in [
        ("seat", {"player": "Ann", "counters": 100}),
        ("seat", {"player": "Ben", "counters": 100}),
        ("main", {"number": 7}),
        ("stake", {"amount": 10}),
        ("cover", {"player": "Ben", "amount": 10}),
    ]:
        assert table.do(name, **fields)[0] == 200


def test_a_clip_plays_a_round_and_pauses_whenever_no_throw_is_awaited(clip, tmp_path):
    data = tmp_path / "not yet" / "made"
    arguments = ("--camera", clip, "--pins", "mock", "--game", "hazard", "--data", data)
    with serving("run", *arguments, *HERE) as table:
        bet(table)
        assert table.do("close", token="wrong")[0] == 401
        assert table.do("close")[0] == 200
        state = table.wait_for(lambda state: state["phase"] == "unsure")
        assert (state["chance"], state["last_throw"]) == (4, [1, 3])
        # Longer than the rest of the clip, whose last throw would be lost if it played on.
        time.sleep(3.5)
        assert table.do("no_throw")[0] == 200
        state = table.wait_for(lambda state: state["phase"] == "betting")
        assert [player["counters"] for player in state["players"]] == [110, 90]
        status, output = table.stop()
    assert (status, "Traceback" in output) == (0, False)
    with serving("run", "--data", data, *HERE) as table:
        again = table.get("/api/v1/state")
        assert (again["players"], again["notices"]) == (state["players"], [])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "sigterm"])
def test_the_demo_is_ready_to_play_and_leaves_nothing_behind(number, tmp_path):
    with serving("demo", "--port", 0, TMPDIR=str(tmp_path)) as table:
        assert table.url.startswith("http://127.0.0.1:")
        state = table.get("/api/v1/state")
        assert (state["game"], state["phase"], state["thrower"]) == ("hazard", "betting", "Ann")
        assert list(tmp_path.iterdir())
        status, output = table.stop(number)
    assert (status, "Traceback" in output, list(tmp_path.iterdir())) == (0, False, [])


def test_systemd_is_told_that_it_is_ready_alive_and_stopping(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("")
        systemd.settimeout(PATIENCE_S)
        address = f"@{systemd.getsockname()[1:].decode()}"
        watched = {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "30000000"}
        with serving(
            "run", "--mode", "exhibit", "--data", tmp_path, "--port", 0, **watched
        ) as table:
            assert table.url.startswith("http://127.0.0.1:")
            assert systemd.recv(200).decode() == f"READY=1\nSTATUS=Serving {table.url}"
            assert systemd.recv(200) == b"WATCHDOG=1"
            assert table.stop()[0] == 0
        assert systemd.recv(200) == b"STOPPING=1"


def test_under_systemd_a_hung_camera_ends_the_process_with_its_books_closed(tmp_path):
    program, quiet = (sys.executable, "-c", WITH_A_HUNG_CAMERA), tmp_path / "nobody listens"
    arguments = ("run", "--camera", "sim", "--data", tmp_path, *HERE)
    with serving(*arguments, program=program, NOTIFY_SOCKET=str(quiet)) as table:
        status, output = table.ending()
        assert (status, "starts the table and its camera" in output) == (1, True)
    with Table(tmp_path) as books:
        assert books.state()["notices"] == []


def test_a_second_table_is_refused_its_data_and_its_port(tmp_path, command):
    with serving("run", "--data", tmp_path / "a", *HERE) as table:
        status, _, errors = command("run", "--data", tmp_path / "a", *HERE)
        assert (status, "another" in errors.lower()) == (1, True)
        port = table.url.rpartition(":")[2]
        status, _, errors = command("run", "--data", tmp_path / "b", *HERE, "--port", port)
        assert (status, f"Port {port} is in use" in errors) == (1, True)
        assert table.do("open")[0] == 200


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (["--camera", "absent.mp4"], 1, "There is no file absent.mp4"),
        (["--camera", __file__], 1, "is not a video"),
        (["--pins", "lgpio"], 1, "GPIO"),
        (["--settings", "absent.toml"], 1, "Cannot read the settings file"),
        (["--data", __file__], 1, "Cannot make the data folder"),
        (["--mode", "exhibit", "--game", "free"], 1, '"free" is for score mode'),
        (["--mode", "score", "--game", "paschen", "--dice", "2"], 2, "played with 3 dice"),
        (["--dice", "3"], 2, "--dice is for --mode score"),
        (["--port", "70000"], 2, "from 0 to 65535"),
        (["--mode", "casino"], 2, "invalid choice"),
    ],
    ids=lambda value: " ".join(value)[:30] if isinstance(value, list) else "",
)
def test_a_slip_is_refused_in_words_before_any_data_is_made(
    command, tmp_path, arguments, status, told
):
    result = command("run", "--data", tmp_path / "data", *HERE, *arguments)
    assert (result[0], result[1]) == (status, "")
    assert told in result[2]
    assert not (tmp_path / "data").exists()


def subcommands():
    (action,) = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    return action.choices


@pytest.mark.parametrize("name", subcommands())
def test_help_gives_every_flags_default(name, command):
    assert command(name, "--help")[0] == 0
    for flag in subcommands()[name]._actions:
        if flag.option_strings and flag.dest != "help" and not flag.required:
            assert re.search(r"\(default: .+\)$", flag.help), flag.option_strings
