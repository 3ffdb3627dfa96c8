import pytest

from firmware.health import Health, clock_trusted, read_health

NOW = 1_800_000_000


def write(root, name, text):
    (root / name).parent.mkdir(parents=True, exist_ok=True)
    (root / name).write_text(text)


@pytest.fixture
def root(tmp_path):
    write(tmp_path, "proc/device-tree/model", "Raspberry Pi 5\0")
    return tmp_path


def test_off_a_pi_nothing_is_claimed(tmp_path):
    write(tmp_path, "sys/class/thermal/thermal_zone0/temp", "95000\n")
    health = read_health(tmp_path, lambda: "throttled=0x1")
    assert health == Health(None, None, None, None, None, clock_trusted=True)
    assert health.faults() == {"power": None, "heat": None}


@pytest.mark.parametrize(
    ("answer", "flags"),
    [
        ("throttled=0x0\n", (False, False, False)),
        ("throttled=0x50005\n", (True, True, True)),
        ("throttled=0x10000\n", (False, True, False)),
        ("throttled=0x80008\n", (False, False, True)),
        ("Can't open device file: /dev/vcio\n", (None, None, None)),
    ],
)
def test_the_throttle_bits(root, answer, flags):
    h = read_health(root, lambda: answer)
    assert (h.undervoltage, h.undervoltage_since_boot, h.slowed_since_boot) == flags


def test_low_voltage_and_heat_are_faults(root):
    write(root, "sys/class/thermal/thermal_zone0/temp", "81250\n")
    health = read_health(root, lambda: "throttled=0x1")
    assert health.faults() == {"power": "undervoltage", "heat": "too_hot"}


@pytest.mark.parametrize(
    ("chip", "trusted"), [(NOW - 1, True), (12, False), (946_684_800, False), (NOW + 9000, False)]
)
def test_a_clock_chip_is_trusted_if_it_kept_running_and_set_the_time(root, chip, trusted):
    write(root, "sys/class/rtc/rtc0/since_epoch", f"{chip}\n")
    assert clock_trusted(root, lambda: NOW) is trusted


def test_with_no_chip_only_the_network_makes_the_clock_good(root):
    assert not clock_trusted(root)
    write(root, "run/systemd/timesync/synchronized", "")
    assert clock_trusted(root)
