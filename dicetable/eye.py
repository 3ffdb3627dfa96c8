"""Joins the camera to the table: what the table wants goes one way, and sightings the other."""

import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from controller import camera
from controller.table import Table
from dicetable.cores import spare_a_core
from dicetable.errors import CommandError
from vision.settings import VisionSettings
from vision.simulator.camera import SimulatedCamera
from vision.sources.base import FrameSource, SourceError
from vision.tracking.sighting import Sighting
from vision.watcher import Demand, Watcher, photograph

log = logging.getLogger(__name__)


def try_opening(source: FrameSource) -> None:
    """Raise CommandError now, rather than show a fault later."""
    try:
        source.open()
    except SourceError as error:
        raise CommandError(str(error)) from error
    finally:
        source.close()


def for_table(sighting: Sighting, epoch: int, simulated: bool = False) -> camera.Sighting:
    """The photo is made only if the books ask for it, and not on the camera's thread."""
    return camera.Sighting(
        sighting.kind,
        epoch,
        sighting.status,
        tuple(sighting.faces),
        sighting.reason_code,
        sighting.reason,
        tuple(camera.Place(die.x, die.y, die.size, die.face) for die in sighting.dice),
        simulated,
        partial(photograph, sighting) if sighting.kind in ("throw", "queried") else None,
    )


class Eye:
    """`on_sighting` is told of each sighting just before the table is."""

    def __init__(
        self,
        source: FrameSource,
        settings: VisionSettings,
        table: Table,
        calibration_file: Path,
        on_sighting: Callable[[Sighting], None] | None = None,
    ) -> None:
        spare_a_core()
        self.simulator = source if isinstance(source, SimulatedCamera) else None
        self.hung = False
        self._table = table
        self._on_sighting = on_sighting
        self.watcher = Watcher(
            source,
            settings,
            self._demand,
            self._sight,
            self._report,
            calibration_file,
            on_end=lambda: log.info("The clip has ended. Throws can still be entered by hand."),
        )

    def throw(self, unsure: bool) -> None:
        """Have the simulator throw the game's dice."""
        if self.simulator:
            self.simulator.throw(self._table.camera_view().dice, unsure=unsure)

    def _demand(self) -> Demand:
        view = self._table.camera_view()
        return Demand(view.dice, view.epoch)

    def _sight(self, sighting: Sighting, epoch: int) -> None:
        if self._on_sighting:
            self._on_sighting(sighting)
        self._table.sight(for_table(sighting, epoch, simulated=self.simulator is not None))

    def _report(self, fault: SourceError | None) -> None:
        self.hung = fault is not None and fault.code == "camera_hung"
        if fault is None:
            self._table.report_fault("camera", None)
        else:
            log.warning("%s", fault)
            self._table.report_fault("camera", fault.code, str(fault), dict(fault.values))
