import pytest

from controller.camera import Sighting
from firmware.settings import ButtonSettings, FirmwareSettings


def phase(rig):
    return rig.table.state()["phase"]


def test_buttons_alone_run_round_after_round(rig):
    rig.bet(main=8)
    rig.press("close")
    assert phase(rig) == "throwing"
    rig.table.sight(Sighting("throw", rig.table.camera_view().epoch, "sure", (4, 4)))
    rig.wait(3)
    rig.press("close")
    state = rig.table.state()
    assert (state["phase"], state["main"], state["at_stake"]) == ("throwing", 8, 20)
    rig.table.sight(Sighting("throw", rig.table.camera_view().epoch, "unsure", (1, 1), "cocked"))
    rig.wait(1)
    rig.press("no_throw")
    assert phase(rig) == "throwing"
    rig.press("undo")
    assert phase(rig) == "unsure"


def test_confirm_counts_dice_that_were_thrown_too_early(rig):
    rig.bet()
    rig.table.sight(Sighting("throw", rig.table.camera_view().epoch, "sure", (1, 3)))
    rig.wait(1)
    assert rig.table.state()["chance"] is None
    rig.press("confirm")
    assert rig.table.state()["chance"] == 4


def test_a_callback_only_queues(rig):
    rig.bet()
    rig.bench.press("close")
    assert phase(rig) == "betting"
    rig.firmware.tick()
    assert phase(rig) == "throwing"


def test_a_chattering_switch_undoes_once(rig):
    rig.bet()
    for _ in range(5):
        rig.press("undo")
        rig.wait(0.03)
    assert rig.table.state()["at_stake"] == 10
    rig.wait(0.3)
    rig.press("undo")
    assert rig.table.state()["at_stake"] == 0


def test_a_press_is_refused_if_the_tablet_got_there_first(rig):
    rig.bet()
    rig.bench.press("undo")
    rig.do("undo")
    assert rig.table.state()["at_stake"] == 10


def test_a_long_hold_counts_down_and_shuts_down_once(rig):
    rig.bet()
    rig.do("close")
    seq = rig.table.state()["seq"]
    rig.bench.push("no_throw")
    assert rig.wait(4, rig.display) == [
        (0.0, "20"),
        (1.0, "oFF  3"),
        (2.0, "oFF  2"),
        (3.0, "oFF  1"),
        (4.0, "byE"),
    ]
    assert rig.wait(10) == [
        (0.0, "throw fault main_7 1568Hz"),
        (0.2, "throw fault main_7 1319Hz"),
        (0.4, "throw fault main_7 1047Hz"),
        (0.8, "throw main_7"),
    ]
    rig.bench.release("no_throw")
    rig.wait(1)
    assert (rig.shutdowns, rig.table.state()["seq"]) == (1, seq)


def test_a_hold_let_go_early_does_nothing(rig):
    rig.bet()
    rig.do("close")
    seq = rig.table.state()["seq"]
    rig.bench.push("no_throw")
    rig.wait(3)
    rig.bench.release("no_throw")
    rig.wait(5)
    assert (rig.shutdowns, rig.table.state()["seq"], rig.display()) == (0, seq, "20")


def test_a_lost_edge_does_not_shut_down(rig):
    rig.bench.push("no_throw")
    rig.wait(0.5)
    rig.bench.board.pin_factory.pin(6).when_changed = None
    rig.bench.release("no_throw")
    rig.wait(6)
    assert rig.shutdowns == 0


def test_a_refused_shutdown_is_a_fault_until_the_next_tap(rig):
    rig.shutdown_error = OSError("Access denied")
    rig.bench.push("no_throw")
    rig.wait(6)
    assert [fault["code"] for fault in rig.table.state()["faults"]] == ["shutdown_failed"]
    rig.press("confirm")
    assert (rig.table.state()["faults"], rig.display()) == ([], "--------")


@pytest.mark.parametrize("forbidden_by", ["mode", "settings"])
def test_where_shutdown_is_forbidden_a_hold_is_one_tap(build_rig, forbidden_by):
    button = "none" if forbidden_by == "settings" else "no_throw"
    rig = build_rig(FirmwareSettings(buttons=ButtonSettings(shutdown_button=button)))
    rig.firmware.allow_shutdown(forbidden_by != "mode")
    taps = []
    rig.firmware.take_buttons(taps.append)
    rig.bench.push("no_throw")
    assert rig.wait(8, rig.display) == [(0.0, "--------")]
    rig.bench.release("no_throw")
    rig.wait(1)
    assert (rig.shutdowns, taps) == (0, ["no_throw"])


def test_a_mode_takes_the_buttons_and_may_fail_without_harm(rig):
    rig.bet()
    taps = []

    def on_tap(button):
        taps.append(button)
        raise RuntimeError("a mode's bug")

    rig.firmware.take_buttons(on_tap)
    for button in ("close", "confirm", "no_throw", "undo"):
        rig.press(button)
    assert (taps, phase(rig)) == (["close", "confirm", "no_throw", "undo"], "betting")
    rig.firmware.take_buttons(None)
    rig.wait(0.5)
    rig.press("close")
    assert phase(rig) == "throwing"


def test_the_bench_names_its_buttons(rig):
    with pytest.raises(ValueError, match="close, confirm, no_throw, undo"):
        rig.bench.press("jackpot")
