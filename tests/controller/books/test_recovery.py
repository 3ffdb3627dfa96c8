import random
import shutil

import pytest

from controller.books import store
from controller.books.audit import verify
from controller.errors import BooksError
from controller.table import Table
from tests.controller import moves
from tests.controller.books.damage import JOURNAL, LOG, as_if_cut_off, garble, garble_entry
from tests.controller.helpers import Croupier, lasting

ENTRIES = 90


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    """The state after every entry, and the folder as if cut off and as if shut down.

    Entries 1 to 30 are in the journal's own file, and the rest in its log.
    """
    folder, chance = tmp_path_factory.mktemp("evening"), random.Random(7)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "SNAPSHOT_EVERY", 20)
        with Table(folder / "shut") as table:
            states = {0: table.state(), **moves.play(table, chance, 30)}
        with Table(folder / "shut") as table:
            states |= moves.play(table, chance, ENTRIES - 30)
            as_if_cut_off(folder / "shut", folder / "cut")
    return states, folder


def opened(data, states):
    """Open damaged books, check them against the past, and return the notice and its entry."""
    damaged = {
        name: (data / name).read_bytes() for name in (JOURNAL, LOG) if (data / name).exists()
    }
    with Table(data) as table:
        state = table.state()
        (notice,) = state["notices"] or [{"code": None, "values": {"seq": state["seq"]}}]
        seq = notice["values"]["seq"]
        assert lasting(state) | {"undo": 0, "call": 0} == lasting(states[seq]) | {
            "undo": 0,
            "call": 0,
        }
        if notice["code"] not in (None, "resumed"):
            assert {name: (data / "damaged/1" / name).read_bytes() for name in damaged} == damaged
        moves.play(table, random.Random(0), 3)
    assert verify(data).seq == state["seq"] + 3
    return notice["code"], seq


def test_after_a_kill_the_table_resumes_and_says_so(evening, tmp_path):
    states, folder = evening
    assert opened(shutil.copytree(folder / "cut", tmp_path / "d"), states) == ("resumed", ENTRIES)


@pytest.mark.parametrize("harm", ["cut short", "garbled"])
def test_a_damaged_log_gives_a_true_earlier_state_and_owns_up(evening, tmp_path, harm):
    (states, folder), chance, reached = evening, random.Random(harm), []
    places = sorted(chance.randrange((folder / "cut" / LOG).stat().st_size) for _ in range(20))
    for place in [0, 20, *places]:
        data = shutil.copytree(folder / "cut", tmp_path / str(place))
        if harm == "garbled":
            garble(data / LOG, place, chance.randbytes(chance.choice((4, 512, 8192))))
        else:
            (data / LOG).write_bytes((data / LOG).read_bytes()[:place])
        code, seq = opened(data, states)
        assert code == "recovered_part"
        reached.append(seq)
    assert reached == sorted(reached)
    assert reached[0] == 30 and len(set(reached)) > 10 and reached[-1] > 80


def test_with_no_witness_a_short_log_still_gives_a_true_state(evening, tmp_path):
    states, folder = evening
    data = shutil.copytree(folder / "cut", tmp_path / "d")
    (data / "table.lock").write_bytes(bytes(80))
    (data / LOG).write_bytes((data / LOG).read_bytes()[:200_000])
    assert 30 < opened(data, states)[1] < ENTRIES


def test_a_journal_garbled_anywhere_gives_a_true_state(evening, tmp_path):
    (states, folder), chance, codes = evening, random.Random(3), set()
    size = (folder / "shut" / JOURNAL).stat().st_size
    for place in range(0, size, 4096):
        data = shutil.copytree(folder / "shut", tmp_path / str(place))
        garble(data / JOURNAL, place + chance.choice((0, 8, 3000)), chance.randbytes(600))
        code, seq = opened(data, states)
        assert (seq == ENTRIES) == (code in (None, "recovered_all", "recovered_state"))
        codes.add(code)
    assert {"recovered_all", "recovered_state", "recovered_part"} <= codes


@pytest.mark.parametrize("share", [0.5, 0.9])
def test_a_journal_cut_short_keeps_its_beginning(evening, tmp_path, share):
    states, folder = evening
    data = shutil.copytree(folder / "shut", tmp_path / "d")
    whole = (data / JOURNAL).read_bytes()
    (data / JOURNAL).write_bytes(whole[: int(len(whole) * share)])
    assert opened(data, states)[1] > ENTRIES * share / 2


def test_a_garbled_header_loses_nothing(evening, tmp_path):
    states, folder = evening
    data = shutil.copytree(folder / "shut", tmp_path / "d")
    garble(data / JOURNAL, 0, bytes(4096))
    assert opened(data, states) == ("recovered_all", ENTRIES)


@pytest.fixture
def backed_up(tmp_path):
    with Croupier(tmp_path) as croupier:
        croupier.sit().bet().table.backup()
        croupier.throw(3, 4)
    return tmp_path


def test_a_backup_fills_a_gap(backed_up):
    garble_entry(backed_up / JOURNAL, b'"player":"Cy')
    with Croupier(backed_up) as croupier:
        assert (croupier["notices"][0]["code"], croupier.hands()) == (
            "recovered_all",
            [110, 90, 100],
        )
        croupier.do("undo")
        assert croupier["notices"] != [] == croupier.sit()["notices"]


@pytest.mark.parametrize("left", [None, b"", b"Dear diary" * 999])
def test_a_lost_journal_is_no_fresh_start(backed_up, left):
    (backed_up / JOURNAL).unlink() if left is None else (backed_up / JOURNAL).write_bytes(left)
    with Croupier(backed_up) as croupier:
        assert (croupier["notices"][0]["code"], croupier["at_stake"]) == ("recovered_part", 20)
        assert croupier["seq"] == 9


def test_damage_found_in_play_loses_no_counter(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "SNAPSHOT_EVERY", 5)
    monkeypatch.setattr(store, "CHECKED_AT_START_BYTES", 0)
    with Croupier(tmp_path) as croupier:
        croupier.sit().bet().throw(3, 4)
    garble_entry(tmp_path / JOURNAL, b'"player":"Cy')
    with Croupier(tmp_path) as croupier:
        croupier.bet().throw(2, 2)
        croupier.table.tick()
        assert (croupier["notices"][0]["code"], croupier["faults"]) == ("recovered_state", [])
        croupier.refuse("nothing_to_undo", "undo")
        croupier.throw(2, 2)
        assert croupier.hands() == [120, 80, 100]
        assert [line["balance"] for line in croupier.records.statements()[0]["lines"]] == [110, 120]
        assert croupier.records.rounds()[0]["outcome"] == "won"
        with pytest.raises(BooksError, match="no script can give these counters"):
            croupier.records.export("script")
    assert verify(tmp_path).counters == 1300
