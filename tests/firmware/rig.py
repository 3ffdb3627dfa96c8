"""A real table and the real firmware on mock pins, with a clock that the test moves."""

from controller.table import Table
from firmware.bench import MockBench
from firmware.driver import Firmware
from firmware.settings import FirmwareSettings

TICKS_A_SECOND = 64  # A power of two, so that the clock adds up exactly.


class Rig:
    def __init__(self, settings=None, data=None):
        self.settings = settings or FirmwareSettings()
        self.now = 0.0
        self.shutdowns = 0
        self.shutdown_error = None
        self.table = Table(data)
        self.bench = MockBench(self.settings)
        self.firmware = Firmware(
            self.settings, self.bench.board, self.table, lambda: self.now, self._shut_down
        )
        self.firmware.tick()

    def close(self):
        self.firmware.close()
        self.table.close()

    def do(self, name, **fields):
        reply = self.table.execute({"do": name, **fields})
        assert reply.ok, reply.error
        self.firmware.tick()

    def bet(self, game="hazard", main=7, **rules):
        """Ann stakes 10 and Ben covers it."""
        self.do("open", game=game, rules=rules)
        self.do("seat", player="Ann", counters=100)
        self.do("seat", player="Ben", counters=100)
        if game == "hazard" and main:
            self.do("main", number=main)
        self.do("stake", amount=10)
        self.do("cover", player="Ben", amount=10)
        self.wait(1.25)

    def press(self, button):
        self.bench.press(button)
        self.firmware.tick()

    def lamps(self):
        return " ".join(name for name, lit in self.bench.panel()["lamps"].items() if lit)

    def display(self):
        return self.bench.panel()["display"]

    def outputs(self):
        """The lit lamps, then any tone and buzz, as one line."""
        panel = self.bench.panel()
        sounds = [f"{panel['tone_hz']}Hz"] * bool(panel["tone_hz"]) + ["BUZZ"] * panel["buzzer"]
        return " ".join([*self.lamps().split(), *sounds])

    def wait(self, seconds, watch=None):
        """Returns every change in what is watched, with the tenth of a second at which it came."""
        watch, began = watch or self.outputs, self.now
        changes = [(0.0, watch())]
        for _ in range(round(seconds * TICKS_A_SECOND)):
            self.now += 1 / TICKS_A_SECOND
            self.firmware.tick()
            if (seen := watch()) != changes[-1][1]:
                changes.append((round(self.now - began, 1), seen))
        return changes

    def _shut_down(self):
        self.shutdowns += 1
        if self.shutdown_error:
            raise self.shutdown_error
