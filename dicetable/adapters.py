"""The camera, in the shapes that the pages ask for."""

from vision.calibration.texts import TEXTS as CALIBRATION_TEXTS
from vision.watcher import Watcher
from web.ports import CalibrationStatus, Picture, Text


def picture(watcher: Watcher) -> Picture | None:
    newest = watcher.picture()
    return Picture(*newest) if newest else None


class GuidedCalibration:
    def __init__(self, watcher: Watcher) -> None:
        self._calibration = watcher.calibration

    def status(self) -> CalibrationStatus:
        progress = self._calibration.status()
        return CalibrationStatus(
            progress.stage,
            Text(CALIBRATION_TEXTS[progress.instruction], progress.values),
            progress.step,
            progress.steps,
            progress.needs_tap,
            [Text(CALIBRATION_TEXTS[code], progress.values) for code in progress.advice],
        )

    def start(self) -> None:
        self._calibration.start()

    def advance(self) -> None:
        self._calibration.advance()

    def cancel(self) -> None:
        self._calibration.cancel()
