"""The one place where camera, table, firmware and pages are joined."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask

from controller.errors import BooksError
from controller.modes import usage
from controller.modes.exhibit import Exhibit
from controller.modes.mode import Mode
from controller.modes.score import Scorer
from controller.modes.visit import VISITOR
from controller.table import Table
from dicetable import adapters
from dicetable.errors import CommandError
from dicetable.eye import Eye, try_opening
from dicetable.health import Monitor
from dicetable.settings import Settings
from dicetable.volume import StoredVolume
from firmware.bench import MockBench
from firmware.board import Board, GpioError, open_board
from firmware.driver import Firmware
from firmware.notices import CODE_S
from firmware.settings import BUTTONS
from vision.sources.base import FrameSource
from vision.sources.choose import choose_source
from vision.sources.clip import PlayedClip
from vision.tracking.sighting import Sighting
from web.app import create_app
from web.languages import OWNERS_FOLDER, language_codes
from web.lock import LockError
from web.ports import Ports

log = logging.getLogger(__name__)

SCRATCH = "dicetable-"


class WholeTable:
    """Every part that the settings ask for, joined but not yet moving. Raises CommandError.

    Either `start()` the parts' threads, or on a fake clock give the watcher its frames and call
    `tick()`. With no `data` folder, nothing is kept. `source` takes the place of the camera that
    the settings name. Without `shut_down`, neither a button nor a page can switch the machine off.
    """

    def __init__(
        self,
        settings: Settings,
        data: Path | None,
        *,
        clock: Callable[[], float] = time.monotonic,
        source: FrameSource | None = None,
        on_sighting: Callable[[Sighting], None] | None = None,
        shut_down: Callable[[], None] | None = None,
    ) -> None:
        self.settings = settings
        self.bench = MockBench(settings.firmware) if settings.firmware.pins == "mock" else None
        self._clock = clock
        self._shut_down = shut_down
        self._code_until = -math.inf
        try:
            with ExitStack() as parts:
                # What can be refused without touching the data comes first.
                board = self._open_board()
                source = source or self._choose_source()
                self.data = data or Path(parts.enter_context(TemporaryDirectory(prefix=SCRATCH)))
                self._languages = self._find_languages()
                self.table = parts.enter_context(self._open_books(data))
                self.monitor = Monitor(self.table, settings, self.data)
                self.firmware = self._fit(board) if board else None
                self.volume = None
                if self.firmware:
                    parts.callback(self.firmware.close)
                    self.volume = StoredVolume(self.firmware, self.data / "volume.json")
                self.eye = self._open_eye(source, on_sighting) if source else None
                self.mode = self._enter_mode()
                self._parts = parts.pop_all()
        except (BooksError, GpioError) as error:
            raise CommandError(str(error)) from error

    def __enter__(self) -> "WholeTable":
        return self

    def __exit__(self, *_: object) -> None:
        """Stop in the reverse order: camera, mode, outputs, and the books last."""
        self._parts.close()

    def start(self) -> None:
        self.table.start()
        if self.firmware:
            self.firmware.start()
        if self.mode:
            self.mode.start()
            self._parts.callback(self.mode.close)
        if self.eye:
            self.eye.watcher.start()
            self._parts.callback(self.eye.watcher.stop)
        if self.settings.mode == "exhibit":
            threading.Thread(target=self._count_visits, name="visits", daemon=True).start()

    def tick(self) -> None:
        for part in (self.table, self.mode, self.firmware):
            if part:
                part.tick()

    def running(self) -> bool:
        """Whether the game still advances. A lost camera is a fault to show, not a stall."""
        return all(part.running() for part in (self.table, self.mode, self.firmware) if part)

    def app(self, token: str | None = None, unlocked: bool = False) -> Flask:
        eye = self.eye
        ports = Ports(
            picture=partial(adapters.picture, eye.watcher) if eye else None,
            calibration=adapters.GuidedCalibration(eye.watcher) if eye else None,
            throw=eye.throw if eye and eye.simulator else None,
            bench=self.bench,
            volume=self.volume,
            health=self.monitor.checks,
            show_code=self._show_code,
            shut_down=self._shut_down,
            mode=self.mode,
        )
        try:
            return create_app(
                self.table,
                data=self.data,
                settings=self.settings.web,
                ports=ports,
                mode=self.settings.mode,
                token=token,
                unlocked=unlocked,
            )
        except LockError as error:
            raise CommandError(str(error)) from error

    def _open_board(self) -> Board | None:
        if self.settings.firmware.pins == "lgpio":
            return open_board()
        return self.bench.board if self.bench else None

    def _choose_source(self) -> FrameSource | None:
        source = choose_source(self.settings.camera, lambda: self.table.camera_view().waiting)
        # A camera may be plugged in later, but a clip that cannot be read is a slip.
        if isinstance(source, PlayedClip):
            try_opening(source)
        return source

    def _find_languages(self) -> list[str]:
        """The table's own language comes first."""
        own = self.settings.web.language
        codes = language_codes(self.data, own)
        if own not in codes:
            raise CommandError(
                f'web.language is "{own}", but the table speaks {", ".join(codes)}. Choose one of '
                f"those, or put a catalogue in {self.data / OWNERS_FOLDER}."
            )
        return codes

    def _open_books(self, data: Path | None) -> Table:
        books = self.settings.books
        if self.settings.mode == "exhibit":
            books = replace(books, photos=self.settings.exhibit.photos)
        try:
            self.data.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CommandError(
                f"Cannot make the data folder {self.data}: {error.strerror}. "
                "Give --data a folder that you may write to."
            ) from error
        return Table(data, books, timer=self._clock)

    def _fit(self, board: Board) -> Firmware:
        return Firmware(self.settings.firmware, board, self.table, self._clock, self._shut_down)

    def _open_eye(self, source: FrameSource, on_sighting: Callable[[Sighting], None] | None) -> Eye:
        calibration_file = self.data / "calibration.json"
        return Eye(source, self.settings.vision, self.table, calibration_file, on_sighting)

    def _enter_mode(self) -> Mode | None:
        settings, game, firmware = self.settings, self.settings.game, self.firmware
        if settings.mode == "croupier":
            self._open_sitting()
            return None
        self._keep_guests()
        mode: Mode
        if settings.mode == "score":
            mode = Scorer(self.table, settings.score, game or "hazard", firmware, self._clock)
        else:
            exhibit = settings.exhibit
            if game == "hazard":
                exhibit = replace(exhibit, games=("hazard",))
            elif game == "paschen":
                exhibit = replace(exhibit, games=("paschen",))
            mode = Exhibit(
                self.table,
                exhibit,
                firmware,
                self._clock,
                self.monitor.local_time,
                self._languages,
                staff_at_work=self._staff_at_work,
            )
        if firmware:
            firmware.take_buttons(lambda name: mode.press_button(BUTTONS.index(name)))
            firmware.allow_shutdown(settings.mode != "exhibit")
        return mode

    def _open_sitting(self) -> None:
        """A sitting in progress goes on, whatever its game: this may be a restart in mid-round."""
        state, game = self.table.state(), self.settings.game
        if game and (state["game"] is None or (state["ended"] and state["game"] != game)):
            self.table.execute({"do": "open", "game": game}, source="settings")
        elif game and game != state["game"]:
            log.info("The sitting of %s goes on. Change the game under Set-up.", state["game"])

    def _keep_guests(self) -> None:
        """A mode opens a sitting of its own, and no undo could bring a croupier's back."""
        state = self.table.state()
        if not state["ended"] and any(guest["name"] != VISITOR for guest in state["standings"]):
            backup = self.table.backup()
            log.info("The croupier's sitting ends here. To go on with it, restore %s", backup)

    def _count_visits(self) -> None:
        """A day's worth at each start, so that staff never wait for a year's."""
        with suppress(BooksError):
            usage.by_day(self.table.records, self.data)

    def _staff_at_work(self) -> bool:
        calibrating = self.eye is not None and self.eye.watcher.calibration.running
        return calibrating or self._clock() < self._code_until

    def _show_code(self, code: str | None) -> None:
        self._code_until = self._clock() + CODE_S if code else -math.inf
        if code:
            log.info("To choose the croupier's PIN, enter this set-up code: %s", code)
        if self.firmware:
            self.firmware.show_code(code)
