"""The throws in a clip or before a camera, with no table and no set-up."""

import queue
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress

from vision.reader import Reader
from vision.settings import CameraSettings, VisionSettings
from vision.sources.base import EndOfClip, FrameSource, SourceError
from vision.sources.choose import choose_source
from vision.sources.clip import Clip
from vision.tracking.sighting import Sighting
from vision.tracking.tracker import Tracker
from vision.watcher import Demand, Watcher

Progress = Callable[[int, int], None]
Sightings = Generator[Sighting, None, None]


def follow(source: str, dice: int, progress: Progress | None = None) -> Iterator[Sighting]:
    """Yield each throw, and each query of one. Raise SourceError, after those before the fault.

    A clip runs as fast as it can. `progress` is given its frames done and its length, or 0.
    """
    settings = VisionSettings(CameraSettings(source=source))
    frames = choose_source(settings.camera)
    if frames is None:
        raise SourceError("camera_missing")
    if isinstance(frames, Clip):
        sightings = _in_clip(frames, dice, progress)
    else:
        sightings = _before_camera(frames, dice, settings)
    with closing(sightings):
        yield from (each for each in sightings if each.kind in ("throw", "queried"))


def _in_clip(clip: Clip, dice: int, progress: Progress | None) -> Sightings:
    with closing(clip):
        clip.open()
        tracker = Tracker(Reader(), dice)
        try:
            while True:
                frame = clip.read()
                yield from tracker.feed(frame)
                if progress:
                    progress(frame.index + 1, clip.length)
        except EndOfClip:
            yield from tracker.finish()
        except SourceError:
            yield from tracker.finish()
            raise


def _before_camera(camera: FrameSource, dice: int, settings: VisionSettings) -> Sightings:
    news: queue.SimpleQueue[Sighting | SourceError | None] = queue.SimpleQueue()
    watcher = Watcher(
        camera, settings, lambda: Demand(dice, 0), lambda seen, _: news.put(seen), news.put
    )
    watcher.start()
    try:
        while True:
            # Waking now and then lets Ctrl-C through on Windows.
            with suppress(queue.Empty):
                item = news.get(timeout=0.5)
                if isinstance(item, SourceError):
                    raise item
                if item:
                    yield item
    finally:
        watcher.stop()
