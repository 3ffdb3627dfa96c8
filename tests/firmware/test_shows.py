"""Each show from a real command to the mock pins, compared as a whole list of changes."""

import pytest

from controller.camera import Sighting
from firmware.meaning import EVENT_SHOWS
from firmware.settings import LAMPS, FirmwareSettings, SoundSettings
from firmware.shows import SHOWS

MAINS = "main_5 main_6 main_7 main_8 main_9"


def flashes(lit, dark, *tones):
    return [
        change
        for index, tone in enumerate(tones)
        for change in (
            (round(0.4 * index, 1), f"{lit} {tone}"),
            (round(0.4 * index + 0.2, 1), dark),
        )
    ]


def test_a_nick(rig):
    rig.bet()
    rig.do("throw", faces=[3, 4])
    assert rig.wait(4) == [
        *flashes("bets win", "bets", "1047Hz", "1319Hz", "1568Hz", "2093Hz"),
        (1.6, "bets win 2637Hz"),
        (2.0, "bets win"),
    ]


def test_an_out(rig):
    rig.bet()
    rig.do("throw", faces=[1, 1])
    assert rig.wait(4) == [
        *flashes("bets lose", "bets", "1397Hz", "1175Hz"),
        (0.8, "bets lose 880Hz BUZZ"),
        (1.3, "bets lose"),
    ]


def test_a_chance_an_idle_throw_and_a_win(rig):
    rig.bet()
    rig.do("throw", faces=[1, 3])
    assert rig.wait(2) == [
        (0.0, "main_7 1319Hz"),
        (0.2, "throw main_7 1760Hz"),
        (0.4, "throw main_7"),
    ]
    rig.do("throw", faces=[4, 6])
    assert rig.wait(2) == [(0.0, "main_7 1319Hz"), (0.1, "main_7"), (0.2, "throw main_7")]
    rig.do("throw", faces=[2, 2])
    assert rig.wait(4) == [
        *flashes("bets win", "bets", "1047Hz", "1319Hz", "1568Hz"),
        (1.2, "bets win"),
    ]


def test_a_loss(rig):
    rig.bet("paschen")
    rig.do("throw", faces=[1, 2, 4])
    assert rig.wait(4) == [(0.0, "bets lose 1319Hz"), (0.3, "bets lose 1047Hz"), (0.8, "bets lose")]


def test_a_banco(rig):
    rig.bet("paschen")
    rig.do("banco", player="Ben")
    assert rig.wait(3) == flashes(f"bets {MAINS}", "bets", "1568Hz", "1568Hz", "2093Hz")


def test_a_maiden_pasch(rig):
    rig.bet("paschen")
    rig.do("throw", faces=[2, 2, 2])
    assert rig.wait(4) == [
        *flashes(f"bets lose {MAINS}", "bets", "1175Hz", "1175Hz", "1175Hz"),
        (1.2, "bets lose 1568Hz"),
        (1.6, "bets lose"),
    ]


def test_an_unsure_throw_and_its_confirmation(rig):
    rig.bet()
    rig.do("close")
    epoch = rig.table.camera_view().epoch
    rig.table.sight(Sighting("throw", epoch, "unsure", (1, 3), "cocked", "A die is cocked."))
    rig.firmware.tick()
    assert rig.wait(2) == [
        *flashes("check main_7", "main_7", "1760Hz BUZZ", "2093Hz"),
        (0.8, "check main_7"),
    ]
    rig.press("confirm")
    assert rig.table.state()["chance"] == 4


def test_a_fault_covers_a_win_which_then_returns(rig):
    rig.bet()
    rig.do("throw", faces=[3, 4])
    rig.table.report_fault("camera", "camera_lost", "The camera has stopped.")
    rig.firmware.tick()
    assert rig.wait(4) == [
        *flashes("bets fault", "bets", "880Hz BUZZ", "784Hz BUZZ", "880Hz BUZZ"),
        (1.2, "bets win fault 2093Hz"),
        (1.4, "bets fault"),
        (1.6, "bets win fault 2637Hz"),
        (2.0, "bets win fault"),
    ]
    rig.table.report_fault("camera", None)
    rig.firmware.tick()
    assert rig.wait(1) == [(0.0, "bets win")]


def test_a_refused_button(rig):
    rig.bet()
    rig.press("confirm")
    assert rig.wait(1) == [
        (0.0, "bets main_7 784Hz"),
        (0.1, "bets main_7"),
        (0.2, "bets main_7 784Hz"),
        (0.3, "bets main_7"),
    ]


def test_attract_loops_in_silence_until_it_is_ended(rig):
    rig.firmware.attract(True)
    rig.firmware.tick()
    once = [*MAINS.split(), f"win {MAINS}", ""]
    assert [seen for _, seen in rig.wait(7.9)] == once * 2
    assert rig.display() == "PLAy"
    rig.firmware.attract(False)
    assert rig.wait(5) == [(0.0, "")]


def test_an_undo_ends_the_show_at_once(rig):
    rig.bet()
    rig.do("throw", faces=[3, 4])
    rig.do("undo")
    assert rig.wait(3) == [(0.0, "bets main_7")]


def test_a_correction_plays_the_new_result_alone(rig):
    rig.bet()
    rig.do("throw", faces=[3, 4])
    rig.do("correct", faces=[1, 1])
    seen = [outputs for _, outputs in rig.wait(4)]
    assert seen[0] == "bets lose 1397Hz"
    assert not any("win" in outputs for outputs in seen)


def test_mute_silences_both_sounders_and_leaves_the_lamps(rig):
    rig.bet()
    rig.firmware.set_volume(0)
    rig.do("throw", faces=[1, 1])
    assert [seen for _, seen in rig.wait(3)] == ["bets lose", "bets"] * 2 + ["bets lose"]


def test_without_a_piezo_the_buzzer_beats_the_rhythm(build_rig):
    rig = build_rig(FirmwareSettings(sound=SoundSettings(piezo=0)))
    rig.bet("paschen")
    rig.do("banco", player="Ben")
    assert rig.wait(3) == flashes(f"bets {MAINS}", "bets", "BUZZ", "BUZZ", "BUZZ")


@pytest.mark.parametrize("show", SHOWS.values(), ids=SHOWS)
def test_a_show_lights_only_the_lamps_that_it_owns(show):
    assert {lamp for step in show.steps for lamp in step.lit} <= set(show.lamps) <= set(LAMPS)


def test_every_show_has_tones_of_its_own():
    tunes = {tuple(step.tone_hz for step in show.steps if step.tone_hz) for show in SHOWS.values()}
    assert len(tunes) == len(SHOWS)
    assert set(EVENT_SHOWS.values()) <= SHOWS.keys()
