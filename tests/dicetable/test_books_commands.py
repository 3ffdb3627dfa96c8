import json
import subprocess
import sys

import pytest

from tests.controller.books.damage import JOURNAL, garble_entry
from tests.controller.helpers import Croupier

SCRIPT = """\
{"do": "open", "game": "hazard", "rules": {"setter": "house"}}
{"do": "seat", "player": "Zoë", "counters": 30}

{"do": "stake", "amount": 31}
not a command
{"do": "main", "number": 7}
{"do": "stake", "amount": 30}
{"do": "throw", "faces": [5, 6]}
"""


@pytest.fixture
def running(tmp_path):
    with Croupier(tmp_path / "data") as croupier:
        croupier.sit().bet().throw(3, 4)
        yield croupier


def test_replay_answers_each_command_and_goes_on_after_a_refusal():
    arguments = [sys.executable, "-m", "dicetable", "replay", "--json", "-"]
    done = subprocess.run(arguments, input=SCRIPT.encode(), capture_output=True)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr) == (1, b"")
    assert [reply["ok"] for reply in replies] == [True, True, False, False, True, True, True]
    assert set(replies[2]["error"]) == {"code", "text", "values"}
    assert replies[-1]["state"]["players"] == [{"name": "Zoë", "counters": 60}]


def test_replay_tells_a_person_the_line_and_the_remedy(command, tmp_path):
    (tmp_path / "script").write_text(SCRIPT, encoding="utf-8-sig", newline="\r\n")
    lines = command("replay", tmp_path / "script")[1].splitlines()
    assert lines[2] == "   4  Refused: Zoë holds 30 counters, so can stake at most 30."
    assert "Eleven, a nick: the caster wins. Paid: Zoë +30, the house -30." in lines[-2]


def test_replay_says_when_standard_input_is_closed(command, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    status, _, said = command("replay", "-")
    assert status == 1 and "Standard input is closed" in said


def test_an_exported_script_replays_to_the_same_counters(command, running, tmp_path):
    data, script = tmp_path / "data", tmp_path / "script"
    running.do("correct", faces=[1, 1])
    assert command("export", "script", "--data", data, "--output", script)[0] == 0
    status, replies, _ = command("replay", "--json", script)
    assert (status, replies[-1]["state"]["players"]) == (0, running["players"])


def test_books_with_no_sitting_say_so(command, tmp_path):
    with Croupier(tmp_path):
        status, _, errors = command("export", "--sitting", 1, "--data", tmp_path)
    assert (status, "No sitting has been opened" in errors) == (1, True)


def test_backup_verify_and_restore_go_round(command, running, tmp_path):
    data, file, other = tmp_path / "data", tmp_path / "mine ?#.sqlite", tmp_path / "other"
    saved = {"ok": True, "file": str(file), "seq": 8}
    assert command("backup", file, "--data", data, "--json")[:2] == (0, [saved])
    sound = {"ok": True, "entries": 8, "seq": 8, "sittings": 1, "counters": 1300}
    for books in data, file:
        assert command("verify", "--data", books, "--json")[:2] == (0, [sound])
    assert command("restore", file, "--data", other)[0] == 0
    with Croupier(other) as restored:
        assert restored.hands() == [110, 90, 100]


def test_verify_names_the_damage(command, running, tmp_path):
    running.table.close()
    garble_entry(tmp_path / "data" / JOURNAL, b'"player":"Cy')
    status, (line,), errors = command("verify", "--data", tmp_path / "data", "--json")
    assert (status, line["ok"], "entry 4 fails its checksum" in errors) == (1, False, True)
    assert command("backup", "--data", tmp_path / "data")[0] == 1
    assert command("export", "--data", tmp_path / "data", "--output", tmp_path / "half")[0] == 1
    assert not (tmp_path / "half").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("replay absent", "Cannot read the script absent"),
        ("replay data", "Cannot read the script data"),
        ("verify --data absent", "There are no books at absent"),
        ("export --data absent", "There are no books at absent"),
        ("export --data data --sitting 2", "There is no sitting 2"),
        ("export --data data --output notes", "File exists"),
        ("backup notes --data data", "notes already exists"),
        ("backup absent/mine --data data", "absent/mine cannot be written"),
        ("restore notes --data absent", "notes is damaged, or is no Dicetable journal"),
        ("restore data --data data", "Another table is using data"),
    ],
)
def test_a_slip_is_explained_and_loses_nothing(command, running, tmp_path, arguments, words):
    (tmp_path / "notes").write_text("Mine.")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        status, out, errors = command(*arguments.split())
    assert (status, out, words in errors) == (1, "", True), errors
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "notes"]
    assert (tmp_path / "notes").read_text() == "Mine."
