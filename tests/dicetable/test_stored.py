"""What a release has stored, every later release opens whole. Never edit a folder to pass this."""

import json
import shutil
from pathlib import Path

import pytest

from controller.books.audit import verify
from controller.table import Table
from dicetable.settings import load_settings
from tests.dicetable.rig import Rig
from tests.dicetable.stored.facts import facts

STORED = Path(__file__).with_name("stored")
RELEASES = ["0.1.0"]


def includes(found, expected):
    """A later release may know more."""
    if isinstance(expected, dict):
        return {key: includes(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(includes, found, expected))
    return found


@pytest.fixture(params=RELEASES)
def stored(request, tmp_path):
    expected = json.loads((STORED / f"{request.param}.json").read_bytes())
    return shutil.copytree(STORED / request.param, tmp_path / "data"), expected


def test_it_opens_whole_and_play_goes_on(stored):
    data, expected = stored
    with Rig(data, load_settings(data / "settings.toml")) as rig:
        assert includes(facts(rig), expected) == expected
        assert [notice["code"] for notice in rig.state("notices")] == ["resumed"]
        rig.do("odds", player="Ann", on="chance", amount=10, against="Zoë", id="the odds")
        rig.do("throw", faces=[1, 4])
        assert [player["counters"] for player in rig.state("players")] == [138, 65, 50]
        for _ in range(4):
            rig.do("undo")
        assert rig.state("chance", "odds_bets") == (4, [])
        rig.do("correct", faces=[1, 1])
        assert [player["counters"] for player in rig.state("players")] == [103, 100]
    assert verify(data).counters == 1200


def test_its_backup_restores(stored):
    (backup,) = (stored[0] / "backups").iterdir()
    with Table() as table:
        table.restore(backup)
        assert [player["counters"] for player in table.state()["players"]] == [110, 90]
