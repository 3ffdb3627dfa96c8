"""From rendered frames to mock pins and display bytes, on a fake clock."""

from controller.books.records import Records
from controller.modes.settings import ExhibitSettings, OpeningHours
from dicetable.settings import Settings
from tests.dicetable.rig import Rig


def test_a_round_of_hazard_gives_exactly_these_outputs(rig):
    rig.bet()
    rig.press("close")
    rig.throw(1, 3)
    rig.throw(4, 6)
    rig.throw(2, 2)
    rig.wait(2)
    assert rig.outputs == [
        *("[--------]", "[0]", "[0] bets"),
        *("[0] bets main_7", "[10] bets main_7", "[20] bets main_7", "[20] throw main_7"),
        # The chance.
        *("[20] main_7 1319Hz", "[20] throw main_7 1760Hz", "[20] throw main_7"),
        # A throw that decides nothing.
        *("[20] main_7 1319Hz", "[20] main_7", "[20] throw main_7"),
        # The win.
        *("[0] bets win 1047Hz", "[0] bets", "[0] bets win 1319Hz", "[0] bets"),
        *("[0] bets win 1568Hz", "[0] bets", "[0] bets win"),
    ]
    assert rig.state("players") == [
        {"name": "Ann", "counters": 110},
        {"name": "Ben", "counters": 90},
    ]


def test_an_unsure_throw_at_paschen_gives_exactly_these_outputs(rig):
    rig.bet("paschen")
    rig.press("close")
    rig.throw(4, 5, 6, cocked=True)
    rig.wait(0.5)
    rig.press("no_throw")
    rig.throw(2, 2, 2)
    rig.wait(2)
    mains = "main_5 main_6 main_7 main_8 main_9"
    assert rig.outputs == [
        *("[--------]", "[0]", "[0] bets", "[10] bets", "[10] throw"),
        *("[10] check 1760Hz BUZZ", "[10]", "[10] check 2093Hz", "[10]", "[10] check"),
        "[10] throw",
        # The maiden pasch.
        *(f"[0] bets lose {mains} 1175Hz", "[0] bets") * 3,
        *("[0] bets lose 1568Hz", "[0] bets lose"),
    ]


def test_the_display_is_sent_exactly_these_bytes(rig, monkeypatch):
    rig.bet("paschen")
    rig.do("close")
    sent, write = [], rig.bench.chip.writebytes
    monkeypatch.setattr(
        rig.bench.chip, "writebytes", lambda pair: sent.append(bytes(pair).hex()) or write(pair)
    )
    rig.throw(4, 5, 6)
    # Every write sets the chip up afresh, so that a glitch heals. Digit 1 is the rightmost.
    blanks = ["0300", "0400", "0500", "0600", "0700", "0800"]
    ten, twenty = (
        ["0b07", "0900", "0f00", "0a07", "017e", tens, *blanks, "0c01"] for tens in ("0230", "026d")
    )
    assert sent == ten + twenty


def test_nothing_shows_before_its_entry_is_committed(rig, tmp_path):
    on_disk = []
    rig.bet()
    rig.table.subscribe(
        lambda update: on_disk.append((update.state["seq"], Records(tmp_path).last_seq()))
    )
    rig.do("close")
    rig.throw(3, 4)
    assert len(set(on_disk)) == 2
    assert all(shown == committed for shown, committed in on_disk)


def test_a_correction_sets_lamps_and_display_right_at_once(rig):
    rig.bet("paschen")
    rig.do("close")
    rig.throw(4, 5, 6)
    rig.do("correct", faces=[1, 2, 4])
    rig.wait(2.5)
    assert rig.panel() == "[0] bets lose"
    rig.press("undo")
    assert rig.panel() == "[20] bets win"


def test_after_a_restart_in_mid_round_the_outputs_are_as_they_were(tmp_path):
    with Rig(tmp_path) as rig:
        rig.bet()
        rig.do("close")
        rig.throw(1, 3)
        assert rig.panel() == "[20] throw main_7"
    assert rig.panel() == "[]"
    with Rig(tmp_path, camera=rig.camera) as again:
        again.wait(1)
        assert again.outputs == ["[20] throw main_7"]
        # The 4 that set the chance still lies there. Counted again, it would win.
        assert again.counted() == []
        again.throw(2, 5)
        assert again.state("players")[1] == {"name": "Ben", "counters": 110}


def test_each_camera_throw_keeps_its_photo(tmp_path):
    with Rig(tmp_path) as rig:
        rig.bet()
        rig.do("close")
        rig.throw(3, 4)
    (photo,) = tmp_path.rglob("*.jpg")
    assert photo.read_bytes().startswith(b"\xff\xd8")


def test_score_mode_follows_the_dice_with_no_command(tmp_path):
    with Rig(tmp_path, mode="score") as rig:
        for faces in [(1, 3), (2, 2), (1, 1)]:
            rig.throw(*faces)
        assert [throw["result"] for throw in rig.state("recent")] == ["out", "win", "chance"]
        rig.press("undo")
        rig.wait(1)
        assert rig.state("tally") == {"throws": 2, "wins": 1, "losses": 0}


def test_a_closed_exhibit_is_dark_unless_staff_need_its_light_or_display(monkeypatch):
    monkeypatch.setattr(OpeningHours, "include", lambda hours, moment: False)
    settings = Settings(exhibit=ExhibitSettings(hours=OpeningHours("10:00", "17:00")))
    with Rig(None, settings, mode="exhibit") as rig:

        def seen():
            rig.wait(0.1)
            return rig.panel(), rig.bench.panel()["light"]

        assert seen() == ("[]", False)
        rig.whole.eye.watcher.calibration.start()
        assert seen()[1]
        rig.whole.eye.watcher.calibration.cancel()
        assert seen() == ("[]", False)
        rig.whole.app().test_client().get("/croupier", follow_redirects=True)
        assert seen() == ("[CodE]", True)
        rig.clock.advance(600)
        assert seen() == ("[]", False)


def test_the_exhibit_is_played_by_dice_and_buttons_and_keeps_no_picture(tmp_path):
    with Rig(tmp_path, mode="exhibit") as rig:
        assert rig.panel().startswith("[PLAy]")
        rig.throw(3, 4)
        assert rig.whole.mode.view()["gain"] == 10
        rig.press("confirm")
        rig.throw(4, 5, 6, cocked=True)
        rig.throw(1, 2, 4)
        assert (rig.state("game"), rig.whole.mode.view()["gain"]) == ("paschen", -10)
    assert not list(tmp_path.rglob("*.jpg"))
