"""`dicetable run`, with a camera, clocks and a disk that a benchmark works from outside.

    python -m benchmarks.event.inside LINK fast|real FPS ARGUMENT...

LINK is a socket's descriptor. Each message on it names a method of `Hands`, and is answered.
"""

import os
import resource
import sys
import threading
import time
import traceback
from multiprocessing.connection import Connection

POLL_S = 0.003
PANEL_WITHIN_S = 20
LONGEST_SHOW_S = 3


class WallClock:
    """Takes the place of `time.time`, which the journal and the web server read."""

    def __init__(self) -> None:
        self.offset_s = 0.0
        self._true = time.time
        time.time = lambda: self._true() + self.offset_s


class Hands:
    def __init__(self, camera, wall: WallClock) -> None:
        self.whole = None
        self._camera = camera
        self._wall = wall
        self._calls = 0
        self._skipped_s = 0.0
        self._throw_lamp_out_at = 0.0

    def fast_clock(self) -> float:
        return time.monotonic() + self._camera.now + self._skipped_s

    def wind_on(self, seconds: float) -> None:
        self._skipped_s += seconds
        self.whole.firmware.darken(False)  # only to wake it, since it sleeps in real time

    def hear(self, sighting) -> None:
        self._calls += sighting.kind == "throw"

    def show(self, frames: list[bytes], until_called: bool) -> int:
        """Returns how many throws the tracker called meanwhile."""
        before = self._calls
        for jpeg in frames:
            self._camera.show(jpeg)
            if until_called:
                self._camera.await_tracker()
                if self._calls > before:
                    break
        self._camera.await_tracker()
        return self._calls - before

    def play(self, moving: list[bytes], still: list[bytes]) -> float:
        return self._camera.play(moving, still)

    def await_first_frame(self) -> bool:
        return self._camera.ready.wait(60)

    def fail_camera(self, how: str | None) -> None:
        self._camera.fail(how)

    def set_clock(self, offset_s: float) -> None:
        self._wall.offset_s = offset_s

    def refuse_writes(self, refuse: bool) -> None:
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        resource.setrlimit(resource.RLIMIT_FSIZE, (0 if refuse else hard, hard))

    def press(self, button: str) -> None:
        self.whole.bench.press(button)

    def await_panel(self, wanted: tuple[set[str], str]) -> tuple[set[str], str]:
        """Wind past any show. Returns the lit lamps and the display, as soon as they are right."""
        give_up_at = time.monotonic() + PANEL_WITHIN_S
        while True:
            self.wind_on(LONGEST_SHOW_S)
            time.sleep(POLL_S)
            panel = self.whole.bench.panel()
            lamps = {lamp for lamp, lit in panel["lamps"].items() if lit}
            if self.whole.table.state()["faults"]:
                lamps ^= {"fault"}  # It is wanted as well, so it is amiss only if it is dark.
            if (lamps, panel["display"]) == wanted or time.monotonic() > give_up_at:
                return lamps, panel["display"]

    def time_the_throw_lamp(self) -> None:
        """Every result puts it out, if only for a wink."""
        pin = self.whole.bench.board.pin_factory.pin(self.whole.settings.firmware.lamps.throw)
        set_state = pin._set_state

        def timed(level) -> None:
            set_state(level)
            if not level:
                self._throw_lamp_out_at = time.monotonic()

        pin._set_state = timed

    def throw_lamp_out_since(self, moment: float) -> float | None:
        return self._throw_lamp_out_at if self._throw_lamp_out_at > moment else None

    def cpu_s(self) -> float:
        return time.process_time()

    def decoding_s(self) -> float:
        return self._camera.decoding_s

    def obey(self, link: Connection) -> None:
        try:
            while True:
                name, *arguments = link.recv()
                link.send(getattr(self, name)(*arguments))
        except EOFError:
            pass  # The benchmark has gone, and must leave no table behind.
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(1)


def main(link: str, pace: str, fps: str, *arguments: str) -> int:
    wall = WallClock()  # before any module can keep the true one

    from benchmarks.event.cameras import FastCamera, RealTimeCamera
    from dicetable import cli, wiring
    from vision.tracking.tracker import Tracker

    camera = (FastCamera if pace == "fast" else RealTimeCamera)(int(fps))
    hands = Hands(camera, wall)
    clock = hands.fast_clock if pace == "fast" else time.monotonic
    build, feed = wiring.WholeTable.__init__, Tracker.feed

    def build_with_our_camera(whole, *places, **options) -> None:
        options |= {"source": camera, "clock": clock, "on_sighting": hands.hear}
        build(whole, *places, **options)
        hands.whole = whole

    def feed_and_tell(tracker, frame):
        sightings = feed(tracker, frame)
        if not sightings:
            camera.tracked(frame)
            return sightings
        return _then(sightings, lambda: camera.tracked(frame))

    wiring.WholeTable.__init__, Tracker.feed = build_with_our_camera, feed_and_tell
    threading.Thread(target=hands.obey, args=(Connection(int(link)),), daemon=True).start()
    return cli.main(["run", *arguments])


def _then(items, action):
    """A frame is done with only once the table has been handed its sightings."""
    yield from items
    action()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
