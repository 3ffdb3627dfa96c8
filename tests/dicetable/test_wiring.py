"""What the whole table keeps and reports besides the game."""

import shutil
from dataclasses import replace

import pytest

from dicetable.errors import CommandError
from dicetable.health import Monitor
from dicetable.options import override
from dicetable.settings import Settings
from dicetable.wiring import WholeTable
from firmware.health import Health
from web.settings import WebSettings

WELL = Health("Raspberry Pi 5", 51.2, False, False, False, clock_trusted=True)


def whole_table(data, **flags):
    return WholeTable(override(Settings(), pins="mock", **flags), data)


def test_heat_power_and_a_low_disk_light_the_fault_lamp_until_they_pass(monkeypatch):
    health = [WELL]
    with whole_table(None) as whole:
        monitor = Monitor(whole.table, whole.settings, whole.data, lambda: health[-1])

        def troubles():
            monitor.poll()
            whole.tick()
            return [check.part for check in monitor.checks() if not check.ok]

        assert troubles() == []
        health.append(replace(WELL, temperature_c=83, undervoltage=True, clock_trusted=False))
        with monkeypatch.context() as patch:
            usage = shutil.disk_usage(whole.data)._replace(free=1_000_000)
            patch.setattr(shutil, "disk_usage", lambda path: usage)
            assert troubles() == ["disk", "power", "heat", "clock"]
        assert whole.bench.panel()["lamps"]["fault"]
        assert monitor.local_time() is None
        health.pop()
        assert troubles() == []
        assert not whole.bench.panel()["lamps"]["fault"]


def test_every_fault_is_in_the_health_list():
    with whole_table(None) as whole:
        whole.table.report_fault("dice", "dice_missing", "A die seems to be missing.")
        assert [check.part for check in whole.monitor.checks() if not check.ok][-1] == "dice"


def test_the_volume_outlasts_a_restart_and_a_damaged_file_does_not_stop_one(tmp_path):
    with whole_table(tmp_path) as whole:
        whole.volume.set(15)
    with whole_table(tmp_path) as whole:
        assert whole.firmware.volume == 15
    (tmp_path / "volume.json").write_text('{"version": 1, "percent": "loud"}')
    with whole_table(tmp_path) as whole:
        assert whole.firmware.volume == Settings().firmware.sound.volume


def test_the_exhibit_greets_in_the_tables_language_and_an_unknown_one_is_refused(tmp_path):
    def speaking(language):
        settings = Settings(mode="exhibit", web=WebSettings(language=language))
        return WholeTable(override(settings), tmp_path)

    with speaking("DE") as whole:
        assert whole.mode.view()["languages"] == ["de", "en"]
    with pytest.raises(CommandError, match='language is "fr", but the table speaks en, de'):
        speaking("fr")


def test_a_pin_from_a_newer_release_is_refused_in_words(tmp_path):
    (tmp_path / "pin.json").write_text('{"format": 99}')
    with whole_table(tmp_path) as whole, pytest.raises(CommandError, match="newer Dicetable"):
        whole.app()


def test_a_croupiers_sitting_goes_on_whatever_game_is_asked_for(tmp_path):
    with whole_table(tmp_path, game="paschen") as whole:
        state = whole.table.execute({"do": "seat", "player": "Ann", "counters": 5}).state
    with whole_table(tmp_path, game="hazard") as whole:
        assert whole.table.state() == state


@pytest.mark.parametrize("mode", ["score", "exhibit"])
def test_another_mode_keeps_a_croupiers_sitting_in_a_backup(tmp_path, mode):
    with whole_table(tmp_path, game="hazard") as whole:
        state = whole.table.execute({"do": "seat", "player": "Ann", "counters": 5}).state
    for _ in range(2):
        with whole_table(tmp_path, mode=mode) as whole:
            assert whole.table.state()["phase"] == "throwing"
    with whole_table(tmp_path) as whole:
        (backup,) = whole.table.backups()
        whole.table.restore(backup)
        assert whole.table.state()["players"] == state["players"]
