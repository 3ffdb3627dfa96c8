"""Every check, in order."""

from collections.abc import Callable, Iterator
from pathlib import Path

from dicetable.doctor import Finding, devices, machine, software
from dicetable.settings import Settings
from firmware.health import read_health
from firmware.systemd import service_running


def examine(settings: Settings, data: Path) -> Iterator[Finding]:
    """A check that breaks is a finding like any other, and the rest still run."""
    running = service_running()
    checks: dict[str, Callable[[], Iterator[Finding]]] = {
        "versions": software.check_versions,
        "camera": lambda: devices.check_camera(settings.camera, running),
        "gpio": lambda: devices.check_pins(settings.firmware, running),
        "power": lambda: machine.check_health(read_health()),
        "disk": lambda: machine.check_disk(data, settings.books.photo_quota_mb),
        "reader": software.check_reader,
    }
    for name, check in checks.items():
        try:
            yield from check()
        except Exception as error:
            yield Finding(name, "fail", f"The check broke off: {error!r}", software.REINSTALL)
