import itertools
import queue
import random

import pytest
from gpiozero import OutputDevice

from controller.table import Table
from firmware.bench import MockBench
from firmware.board import GpioError
from firmware.driver import Firmware
from firmware.settings import (
    ButtonSettings,
    DisplaySettings,
    FirmwareSettings,
    LampSettings,
    LightSettings,
    SoundSettings,
)
from firmware.shows import SHOWS

ALL_OFF = MockBench(FirmwareSettings()).panel()


def test_the_lamps_alone_give_the_main_and_what_to_do_next(rig):
    seen = [(rig.lamps(), rig.display())]
    rig.bet(main=None)
    for name, fields in [
        ("main", {"number": 9}),
        ("close", {}),
        ("throw", {"faces": [1, 3]}),
        ("throw", {"faces": [4, 5]}),
        ("again", {}),
        ("close", {}),
    ]:
        seen.append((rig.lamps(), rig.display()))
        rig.do(name, **fields)
        rig.wait(3)
    assert [*seen, (rig.lamps(), rig.display())] == [
        ("", "--------"),
        ("bets", "20"),
        ("bets main_9", "20"),
        ("throw main_9", "20"),
        ("throw main_9", "20"),
        ("bets lose", "0"),
        ("bets lose main_9", "20"),
        ("throw main_9", "20"),
    ]


def test_a_hold_blinks_slowly_and_confirm_ends_it(rig):
    rig.bet()
    rig.do("close")
    rig.do("hold")
    assert [seen for _, seen in rig.wait(2)] == ["bets main_7", "main_7"] * 2 + ["bets main_7"]
    rig.press("confirm")
    assert rig.lamps() == "throw main_7"


def test_in_score_mode_the_result_stays_until_the_next_throw(rig):
    rig.do("open", game="hazard", rules={"stakes": "none", "auto_close": True, "main": 7})
    rig.do("throw", faces=[5, 6])
    assert rig.wait(4)[-1][1] == "throw win main_7"
    rig.do("throw", faces=[1, 3])
    assert rig.wait(4)[-1][1] == "throw main_7"


def test_a_restart_sets_the_same_outputs_with_no_show(build_rig, tmp_path):
    before = build_rig(data=tmp_path)
    before.bet("paschen")
    before.do("throw", faces=[6, 5, 4])
    before.wait(4)
    panel = before.bench.panel()
    before.close()
    after = build_rig(data=tmp_path)
    assert after.bench.panel() == panel
    assert after.wait(2) == [(0.0, "bets win")]


def test_closing_in_mid_show_switches_everything_off(rig):
    rig.bet()
    rig.table.report_fault("camera", "camera_lost", "The camera has stopped.")
    rig.firmware.tick()
    assert rig.outputs() == "bets fault main_7 880Hz BUZZ"
    assert rig.bench.panel()["light"]
    rig.firmware.close()
    rig.do("close")
    assert rig.bench.panel() == ALL_OFF
    assert not rig.firmware.running()


def test_a_dark_table_is_dark_and_silent_whatever_happens(rig):
    rig.bet()
    rig.firmware.darken(True)
    rig.firmware.attract(True)
    rig.do("throw", faces=[1, 1])
    assert rig.wait(3, rig.bench.panel) == [(0.0, ALL_OFF)]
    rig.firmware.darken(False)
    rig.firmware.attract(False)
    rig.firmware.tick()
    assert (rig.lamps(), rig.bench.panel()["light"]) == ("bets lose", True)


def test_active_low_parts_are_on_when_their_pin_is_low(build_rig):
    settings = FirmwareSettings(
        lamps=LampSettings(active_high=False),
        light=LightSettings(active_high=False),
        sound=SoundSettings(buzzer_active_high=False),
        buttons=ButtonSettings(active_high=True),
    )
    rig = build_rig(settings)
    rig.bet()
    rig.press("close")
    levels = {pin: rig.bench.board.pin_factory.pin(pin).state for pin in (17, 27, 18, 12)}
    assert levels == {17: 1, 27: 0, 18: 0, 12: 1}


@pytest.mark.parametrize("fitted", list(itertools.product([True, False], repeat=3)))
def test_parts_can_be_left_out_and_their_pins_are_not_touched(build_rig, fitted):
    lamps, sound, rest = fitted
    settings = FirmwareSettings(
        lamps=LampSettings(fitted=lamps, main_7=0),
        sound=SoundSettings(fitted=sound),
        light=LightSettings(fitted=rest),
        buttons=ButtonSettings(fitted=rest),
        display=DisplaySettings(fitted=rest),
    )
    rig = build_rig(settings)
    rig.bet()
    rig.do("throw", faces=[3, 4])
    assert rig.outputs().split() == ["bets", "win"] * lamps + ["1047Hz"] * sound
    assert rig.display() == ("0" if rest else "")
    claimed = {info.name for info in rig.bench.board.pin_factory.pins}
    assert claimed == {f"GPIO{pin}" for pin in settings.wired().values()}


def test_a_failing_display_is_a_fault_that_clears_and_the_lamps_go_on(rig, monkeypatch):
    def unplugged(values):
        raise OSError("Input/output error")

    with monkeypatch.context() as patch:
        patch.setattr(rig.bench.chip, "writebytes", unplugged)
        rig.bet()
        assert [fault["code"] for fault in rig.table.state()["faults"]] == ["outputs_failed"]
        assert rig.lamps() == "bets fault main_7"
    rig.wait(0.1)
    assert (rig.lamps(), rig.display()) == ("bets main_7", "20")


def test_a_pin_in_use_is_named_and_nothing_is_left_claimed(rig):
    rig.firmware.close()
    factory = rig.bench.board.pin_factory
    with OutputDevice(7, pin_factory=factory), pytest.raises(GpioError, match=r"7, for buttons\."):
        Firmware(rig.settings, rig.bench.board, rig.table)
    Firmware(rig.settings, rig.bench.board, rig.table).close()


def test_no_storm_of_shows_breaks_the_flash_or_buzzer_limits(rig):
    rig.bet()
    rng = random.Random(7)
    panels = [rig.bench.panel()]
    for _ in range(30 * 64):
        if rng.random() < 0.3:
            rig.firmware.play(rng.choice(["fault", "out", "unsure", "nick", "banco"]))
        rig.firmware.darken(rng.random() < 0.2)
        rig.now += 1 / 64
        rig.firmware.tick()
        panels.append(rig.bench.panel())
    for levels in [[p["lamps"][lamp] for p in panels] for lamp in ("fault", "bets")]:
        rises = [tick for tick, pair in enumerate(itertools.pairwise(levels)) if pair == (0, 1)]
        assert len(rises) > 30
        assert min(fourth - first for first, fourth in zip(rises, rises[3:], strict=False)) > 64
    assert 3 < sum(panel["buzzer"] for panel in panels) / 64 <= 1 + 30 / 5


@pytest.mark.parametrize("show", ["nick", "attract", "refused"])
def test_sleeping_between_ticks_misses_no_step_and_is_seldom_woken(rig, show):
    def heard(wait_s):
        rig.firmware.play(show)
        end, changes, ticks = rig.now + 5, [], 0
        while rig.now < end:
            rig.firmware.tick()
            if not changes or changes[-1][1] != rig.outputs():
                changes.append((rig.now - end, rig.outputs()))
            rig.now, ticks = rig.now + wait_s(), ticks + 1
        return *zip(*changes, strict=True), ticks

    times, outputs, ticks = heard(rig.firmware.next_tick_s)
    true_times, true_outputs, _ = heard(lambda: 0.005)
    assert (outputs, times) == (true_outputs, pytest.approx(true_times, abs=0.016))
    assert ticks < 70


def test_a_sounding_buzzer_is_watched_closely_for_its_cap(rig):
    rig.firmware.play("fault")
    rig.firmware.tick()
    assert rig.firmware.next_tick_s() == 0.01


def test_an_unknown_show_is_refused_on_the_callers_thread(rig):
    with pytest.raises(ValueError, match=", ".join(SHOWS)):
        rig.firmware.play("fireworks")


def test_the_watchdog_hears_when_ticks_stop(rig):
    assert rig.firmware.running()
    rig.now += 60
    assert not rig.firmware.running()


def test_on_its_own_thread_a_press_reaches_the_table_and_the_lamps(monkeypatch):
    bench = MockBench(FirmwareSettings())
    shown = queue.SimpleQueue()
    write = bench.chip.writebytes
    monkeypatch.setattr(bench.chip, "writebytes", lambda v: (write(v), shown.put(bench.panel())))
    with Table() as table:
        table.start()
        table.execute({"do": "open", "game": "hazard", "rules": {"setter": "house"}})
        table.execute({"do": "seat", "player": "Ann", "counters": 100})
        table.execute({"do": "main", "number": 6})
        table.execute({"do": "stake", "amount": 10})
        firmware = Firmware(FirmwareSettings(), bench.board, table)
        firmware.start()
        try:
            bench.press("close")
            panels = (shown.get(timeout=30) for _ in range(200))
            assert any(p["lamps"]["throw"] and p["display"] == "990" for p in panels)
        finally:
            firmware.close()
    assert bench.panel() == ALL_OFF
