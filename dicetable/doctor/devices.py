"""Can this user reach the camera, the pins and the display?"""

import threading
from collections.abc import Iterator
from concurrent.futures import Future
from typing import TYPE_CHECKING

from dicetable.doctor import Finding
from firmware.board import SPI_DEVICE, GpioError, open_board, pi_model
from firmware.settings import FirmwareSettings
from vision.settings import CameraSettings

if TYPE_CHECKING:
    from vision.sources.base import Frame, FrameSource

FRAMES = 30  # Enough for the exposure to settle.
CAMERA_WAIT_S = 20.0
DARKEST = 25
IN_USE = "The running table holds {}. To check that too: sudo systemctl stop dicetable"


def check_pins(settings: FirmwareSettings, table_running: bool) -> Iterator[Finding]:
    if pi_model() and settings.pins != "lgpio":
        yield Finding("gpio", "skip", f'Not used: the settings say pins = "{settings.pins}".')
        return
    try:
        board = open_board()
    except GpioError as error:
        yield Finding("gpio", "fail", error.cause, error.remedy)
        return
    from firmware.buttons import ButtonPins
    from firmware.outputs import Outputs

    try:
        if table_running:
            yield Finding("gpio", "skip", IN_USE.format("the pins"))
        else:
            ButtonPins(settings, board, lambda *_: None).close()
            Outputs(settings.without_display(), board).close()
            yield Finding("gpio", "ok", f"All {len(settings.wired())} pins are free.")
    except GpioError as error:
        yield Finding("gpio", "fail", error.cause, error.remedy)
    finally:
        board.pin_factory.close()
    if settings.display.fitted:
        try:
            board.open_spi().close()
            yield Finding("spi", "ok", f"{SPI_DEVICE} opens. Only `selftest` can try the display.")
        except GpioError as error:
            yield Finding("spi", "fail", error.cause, error.remedy)


def check_camera(settings: CameraSettings, table_running: bool) -> Iterator[Finding]:
    from vision.sources.base import FAULTS, SourceError
    from vision.sources.choose import choose_source

    source = choose_source(settings)
    if source is None:
        yield Finding("camera", "skip", 'Not used: the settings say source = "none".')
        return
    if table_running:
        yield Finding("camera", "skip", IN_USE.format("the camera"))
        return
    failed = f"Camera {settings.source} gives no picture."
    try:
        frames = _sample_within_deadline(source, settings.timeout_s)
    except SourceError as error:
        detail = f" ({error.__cause__})" if str(error.__cause__ or "") else ""
        yield Finding("camera", "fail", failed + detail, str(error))
    except TimeoutError:
        yield Finding("camera", "fail", failed, FAULTS["camera_hung"])
    else:
        yield _judge(frames, source.live) or Finding(
            "camera", "fail", failed, FAULTS["camera_lost"]
        )


def _judge(frames: list["Frame"], live: bool) -> Finding | None:
    from vision.sources.base import FAULTS

    if len(frames) < 2 or frames[-1].time_s <= frames[0].time_s:
        return None
    first, last = frames[0], frames[-1]
    rate = (len(frames) - 1) / (last.time_s - first.time_s)
    text = f"{last.image.shape[1]} by {last.image.shape[0]} pixels, {rate:.0f} frames a second."
    if last.image.mean() < DARKEST:
        remedy = "The picture is very dark. Take off the lens cap, or try with the room light on."
        return Finding("camera", "warn", text, remedy)
    if live and all((frame.image == first.image).all() for frame in frames):
        return Finding("camera", "fail", text, FAULTS["camera_frozen"])
    return Finding("camera", "ok", text)


def _sample_within_deadline(source: "FrameSource", timeout_s: float) -> list["Frame"]:
    """On a thread of its own, since a camera can hang where no deadline reaches."""
    from vision.sources.base import EndOfClip

    outcome: Future[list[Frame]] = Future()

    def sample() -> None:
        frames: list[Frame] = []
        try:
            try:
                source.open()
                for _ in range(FRAMES):
                    if frame := source.read(timeout_s):
                        frames.append(frame)
            finally:
                source.close()
        except EndOfClip:
            pass
        except Exception as error:
            outcome.set_exception(error)
            return
        outcome.set_result(frames)

    threading.Thread(target=sample, name="doctor's camera", daemon=True).start()
    return outcome.result(CAMERA_WAIT_S)
