import json
import shutil
import sys
import threading
import zipfile
from dataclasses import replace
from types import SimpleNamespace

import pytest

from dicetable.cli import main
from dicetable.doctor import bundle, devices, examination, machine, software
from firmware import segments
from firmware.board import pi_model
from firmware.health import Health
from tests.firmware.pi import pretend_to_be_a_pi
from tests.vision.sources import fake_picamera2
from vision.settings import CameraSettings

WELL = Health("Raspberry Pi 5", 50.0, False, False, False, True)
off_a_pi = pytest.mark.skipif(pi_model() is not None, reason="this is a Pi")


@pytest.fixture
def settings(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[camera]\nsource = "pi"\nwidth = 320\n[firmware]\npins = "lgpio"\n')
    return path


@pytest.fixture
def doctor(capsys, monkeypatch, settings, tmp_path):
    monkeypatch.setattr(examination, "service_running", lambda: False)
    monkeypatch.setattr(examination, "read_health", lambda: WELL)
    monkeypatch.setattr(software, "check_reader", lambda: iter(()))
    monkeypatch.setattr(bundle, "LOG_COMMAND", (sys.executable, "-c", ""))

    def run(*flags):
        places = ["--settings", str(settings), "--data", str(tmp_path / "data")]
        status = main(["doctor", "--json", *places, *flags])
        findings = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert all(bool(f["remedy"]) == (f["status"] in ("warn", "fail")) for f in findings)
        return status, {finding["check"]: finding for finding in findings}

    return run


@pytest.fixture
def pi(monkeypatch):
    pi = pretend_to_be_a_pi(monkeypatch)
    pi.camera = fake_picamera2.Hardware()
    monkeypatch.setitem(sys.modules, "picamera2", pi.camera.module())
    make_array = fake_picamera2.FakeRequest.make_array
    pi.noise = lambda: pi.camera.owner._frames % 2
    monkeypatch.setattr(
        fake_picamera2.FakeRequest, "make_array", lambda *args: make_array(*args) + pi.noise()
    )
    return pi


def failed(findings):
    return [check for check, finding in findings.items() if finding["status"] == "fail"]


@off_a_pi
@pytest.mark.parametrize("command", [["doctor"], ["run", "--pins", "lgpio", "--port", "0"]])
def test_off_a_pi_it_says_that_there_is_no_gpio(command, capsys, tmp_path):
    (tmp_path / "empty.toml").touch()
    places = ["--settings", str(tmp_path / "empty.toml"), "--data", str(tmp_path / "data")]
    assert main([*command, *places]) == 1
    assert "There is no GPIO here: this computer is not a Raspberry Pi." in "".join(
        capsys.readouterr()
    )


def test_a_sound_pi_passes_and_nothing_is_left_behind(doctor, pi, tmp_path):
    status, findings = doctor()
    assert (status, failed(findings)) == (0, [])
    assert " ".join(findings) == "settings versions camera gpio spi board power heat clock disk"
    assert findings["camera"]["text"] == "320 by 180 pixels, 30 frames a second."
    assert pi.camera.owner is None
    assert [path.name for path in tmp_path.iterdir()] == ["settings.toml"]


def test_each_failure_is_found_in_one_run(doctor, pi):
    pi.camera.plugged_in = False
    pi.lgpio.busy.add(7)
    pi.spi.error = FileNotFoundError(2, "No such file or directory")
    status, findings = doctor()
    assert (status, failed(findings)) == (1, ["camera", "gpio", "spi"])
    assert findings["gpio"]["text"] == "GPIO 7, for buttons.undo, cannot be used (GPIO busy)."


def test_a_frozen_camera_fails(doctor, pi):
    pi.noise = lambda: 0
    assert "frozen" in doctor()[1]["camera"]["remedy"]


def test_a_hung_camera_does_not_hang_the_doctor(pi, monkeypatch):
    monkeypatch.setattr(devices, "CAMERA_WAIT_S", 0)
    pi.camera.may_stop.clear()
    (finding,) = devices.check_camera(CameraSettings("pi", width=320), table_running=False)
    pi.camera.may_stop.set()
    for thread in threading.enumerate():
        if thread.name == "doctor's camera":
            thread.join()
    assert "reseat its cable" in finding.remedy


def test_a_running_table_is_not_disturbed(doctor, pi, monkeypatch):
    monkeypatch.setattr(examination, "service_running", lambda: True)
    status, findings = doctor()
    assert (status, findings["camera"]["status"], findings["gpio"]["status"]) == (0, "skip", "skip")
    assert (pi.camera.calls, pi.lgpio.modes) == ([], {})


def test_bad_settings_fail_and_the_rest_is_still_checked(doctor, pi, settings):
    settings.write_text("[firmware.lamps]\nwin = 17\n")
    status, findings = doctor()
    assert (status, failed(findings), findings["disk"]["status"] != "fail") == (
        1,
        ["settings"],
        True,
    )
    assert "taken by lamps.bets" in findings["settings"]["remedy"]


@pytest.mark.parametrize(
    ("trouble", "expected"),
    [
        ({"undervoltage": True}, ("power", "fail")),
        ({"undervoltage_since_boot": True, "slowed_since_boot": True}, ("power", "warn")),
        ({"undervoltage": None}, ("power", "warn")),
        ({"temperature_c": 83.0}, ("heat", "fail")),
        ({"slowed_since_boot": True}, ("heat", "warn")),
        ({"clock_trusted": False}, ("clock", "warn")),
    ],
)
def test_power_heat_and_clock(trouble, expected):
    findings = machine.check_health(replace(WELL, **trouble))
    assert [(finding.check, finding.status) for finding in findings if finding.remedy] == [expected]


@pytest.mark.parametrize(("free_mb", "status"), [(50, "fail"), (400, "warn")])
def test_a_filling_disk(monkeypatch, tmp_path, free_mb, status):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free_mb * 10**6))
    assert next(machine.check_disk(tmp_path, photo_quota_mb=500)).status == status


def test_a_data_folder_that_is_a_file(settings):
    assert "cannot be written to" in next(machine.check_disk(settings, 500)).text


def test_an_old_or_missing_library_is_named(monkeypatch):
    monkeypatch.setattr("cv2.__version__", "4.5.1")
    monkeypatch.setitem(sys.modules, "waitress", None)
    old, missing = [finding.text for finding in software.check_versions() if finding.remedy]
    assert old == "opencv-python-headless is 4.5.1, and must be 4.6 or later."
    assert missing.startswith("waitress cannot be loaded")


@pytest.mark.parametrize("written", ["numpy>=99.1", "numpy (>=99.1)", "numpy >=99.1"])
def test_versions_are_checked_however_the_build_tool_wrote_them(monkeypatch, written):
    monkeypatch.setattr(software.metadata, "requires", lambda _: [written, "x ; extra == 'pi'"])
    (old,) = [finding.text for finding in software.check_versions() if finding.remedy]
    assert old.endswith("must be 99.1 or later.")


def test_a_slow_reader_is_a_warning(monkeypatch):
    monkeypatch.setattr(software, "READS", 1)
    monkeypatch.setattr(software, "SLOW_MS", 0)
    (finding,) = software.check_reader()
    assert (finding.status, finding.text[-4:]) == ("warn", " ms.")


def test_the_bundle_has_the_evidence_and_no_secrets(doctor, pi, settings, tmp_path, monkeypatch):
    log = "The set-up code is 48291377\nsent s3cr3t-value to us\nCamera frontend has timed out"
    log += "\ndicetable.service: Main process exited, code=killed, status=6/ABRT"
    monkeypatch.setattr(bundle, "LOG_COMMAND", (sys.executable, "-c", f"print({log!r})"))
    monkeypatch.setenv("DICETABLE_API_TOKEN", "s3cr3t-value")
    settings.write_text('# ours is 7711\n[web]\npublic_url = "http://ann:hunter2@table.local/"\n')
    (tmp_path / "data").mkdir()
    (tmp_path / "data/pin.json").write_text("scrypt-hash")
    doctor("--bundle", str(tmp_path / "support.zip"))
    with zipfile.ZipFile(tmp_path / "support.zip") as written:
        text = "".join(written.read(name).decode() for name in written.namelist())
    for evidence in ("Camera frontend has timed out", "6/ABRT", "Raspberry Pi 5", '"buzzer": 12'):
        assert evidence in text
    for secret in ("48291377", "s3cr3t-value", "ours is 7711", "hunter2", "scrypt-hash"):
        assert secret not in text


def test_the_bundle_never_replaces_a_file(doctor, pi, settings):
    before = settings.read_text()
    assert doctor("--bundle", str(settings))[0] == 1
    assert settings.read_text() == before


def test_all_off_clears_what_a_crash_left_on(pi, settings):
    pi.lgpio.levels |= {12: 1, 13: 1, 18: 1, 22: 1}
    pi.spi.writebytes([0x0F, 1])
    assert main(["selftest", "--all-off", "--settings", str(settings)]) == 0
    assert not any(pi.lgpio.levels.values())
    assert pi.spi.shapes() == segments.encode("")


def test_all_off_leaves_pins_alone_that_the_table_does_not_use(pi, settings):
    settings.write_text("")
    assert main(["selftest", "--all-off", "--settings", str(settings)]) == 0
    assert pi.lgpio.modes == {}


@pytest.mark.parametrize(("answers", "status"), [(["what?", "Y"], 0), (["no"], 1)])
def test_selftest_exits_by_the_builders_answers(pi, settings, monkeypatch, capsys, answers, status):
    left_out = "".join(
        f"[firmware.{group}]\nfitted = false\n"
        for group in ("lamps", "sound", "buttons", "display")
    )
    settings.write_text(settings.read_text() + left_out)
    monkeypatch.setattr("firmware.selftest.BEAT_S", 10)  # No scene then lasts a beat.
    typed = iter(answers)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert main(["selftest", "--settings", str(settings)]) == status
    assert ("Tray light (header pin 12" in capsys.readouterr().out) == bool(status)
