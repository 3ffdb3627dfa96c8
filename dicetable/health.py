"""Watches the machine under the table, and lists the health of every part for the pages."""

import shutil
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from controller.modes.texts import TEXTS as MODE_TEXTS
from controller.table import Table
from controller.texts import TEXTS as TABLE_TEXTS
from dicetable.folders import LOW_DISK_MB
from dicetable.settings import Settings
from firmware import driver, health
from vision.sources.base import FAULTS as CAMERA_FAULTS
from web.ports import Check, Text

TEXTS = {
    "camera_ok": "The camera is working.",
    "camera_simulated": "The camera is simulated.",
    "camera_none": "No camera is set up, so throws are entered by hand.",
    "disk_ok": "The disk has {free_mb} MB free.",
    "disk_low": "The disk is nearly full. Delete old backups, or lower the photo quota.",
    "outputs_lgpio": "Lamps, sounders, buttons and the display are driven from the pins.",
    "outputs_mock": "Lamps, sounders, buttons and the display are simulated.",
    "outputs_none": "No lamps, sounders, buttons or display are set up.",
    "power_ok": "The power supply is good.",
    "heat_ok": "The Pi is at {celsius} °C.",
    "clock_ok": "The clock is set.",
    "clock_unset": "The clock is not set, so dates may be wrong. Connect a network or fit a clock.",
}
TEMPLATES = TABLE_TEXTS | MODE_TEXTS | CAMERA_FAULTS | TEXTS
TEMPLATES |= driver.FAULT_TEXTS | health.FAULT_TEXTS


class Monitor:
    """Call `poll` every few seconds. It may be slow; the other methods give its last findings."""

    def __init__(
        self,
        table: Table,
        settings: Settings,
        data: Path,
        read_health: Callable[[], health.Health] = health.read_health,
    ) -> None:
        self._table = table
        self._settings = settings
        self._data = data
        self._read_health = read_health
        self._reported: dict[str, str | None] = {}
        self.poll()

    def poll(self) -> None:
        self._health = self._read_health()
        try:
            self._free_mb = shutil.disk_usage(self._data).free // 1_000_000
        except OSError:
            self._free_mb = 0
        disk = "disk_low" if self._free_mb < LOW_DISK_MB else None
        for part, code in {**self._health.faults(), "disk": disk}.items():
            if self._reported.get(part) != code:
                self._reported[part] = code
                self._table.report_fault(part, code, TEMPLATES[code] if code else "")

    def local_time(self) -> datetime | None:
        """None if the clock cannot be trusted."""
        return datetime.now() if self._health.clock_trusted else None

    def checks(self) -> list[Check]:
        """A line for each part. Some, such as the dice, have one only while they are at fault."""
        checks = {
            part: Check(part, code != "clock_unset", Text(TEXTS[code], values))
            for part, code, values in self._when_well()
        }
        for fault in self._table.state()["faults"]:
            part = "disk" if fault["part"] == "books" else fault["part"]
            template = TEMPLATES.get(fault["code"], fault["text"])
            checks[part] = Check(part, False, Text(template, fault["values"]))
        return list(checks.values())

    def _when_well(self) -> list[tuple[str, str, dict[str, object]]]:
        cameras = {"none": "camera_none", "sim": "camera_simulated"}
        parts: list[tuple[str, str, dict[str, object]]] = [
            ("camera", cameras.get(self._settings.camera.source, "camera_ok"), {}),
            ("disk", "disk_ok", {"free_mb": self._free_mb}),
            ("outputs", f"outputs_{self._settings.firmware.pins}", {}),
        ]
        if self._health.undervoltage is not None:
            parts.append(("power", "power_ok", {}))
        if self._health.temperature_c is not None:
            parts.append(("heat", "heat_ok", {"celsius": round(self._health.temperature_c)}))
        return [*parts, ("clock", "clock_ok" if self._health.clock_trusted else "clock_unset", {})]
