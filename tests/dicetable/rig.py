"""A whole table on a fake clock: rendered frames go in, and pins and SPI bytes come out."""

import numpy as np

from dicetable.options import override
from dicetable.settings import Settings
from dicetable.wiring import WholeTable
from tests.controller.modes.helpers import Clock
from vision.simulator.camera import FPS, SimulatedCamera
from vision.simulator.thrower import Thrower


class Rig:
    """`outputs` lists every change of lamps, sound and display, as one line each."""

    def __init__(self, data, settings=None, camera=None, shut_down=None, **flags):
        self.clock = Clock()
        self.camera = camera or SimulatedCamera(1, self.clock, lambda seconds: None)
        self.hands = Thrower(self.camera.stage, np.random.default_rng(2), FPS)
        settings = override(settings or Settings(), pins="mock", **flags)
        self.whole = WholeTable(
            settings, data, clock=self.clock, source=self.camera, shut_down=shut_down
        )
        self.table, self.bench = self.whole.table, self.whole.bench
        self.outputs, self.events = [], []
        self.table.subscribe(lambda update: self.events.extend(update.events))
        self.wait(0.5)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.whole.__exit__(*error)

    def state(self, *names):
        state = self.table.state()
        return tuple(state[name] for name in names) if len(names) > 1 else state[names[0]]

    def counted(self):
        return [event["faces"] for event in self.events if event["type"] == "thrown"]

    def do(self, name, **fields):
        reply = self.table.execute({"do": name, **fields})
        assert reply.ok, reply.error
        self.step()

    def refusal(self, name, **fields):
        """The code with which a command is refused, or None if it was done."""
        return (self.table.execute({"do": name, **fields}).error or {}).get("code")

    def bet(self, game="hazard"):
        """Ann stakes 10 and Ben covers it."""
        if self.state("game") != game:
            self.do("open", game=game)
            self.do("seat", player="Ann", counters=100)
            self.do("seat", player="Ben", counters=100)
        if game == "hazard":
            self.do("main", number=7)
        self.do("stake", amount=10)
        self.do("cover", player="Ben", amount=10)

    def press(self, button):
        self.bench.press(button)
        self.wait(0.1)

    def throw(self, *faces, cocked=False):
        """Pick up whatever lies in the tray, and throw."""
        self.play(self.hands.pick_up())
        self.wait(0.3)
        self.add(*faces, cocked=cocked)

    def add(self, *faces, cocked=False):
        """Throw dice in beside those that lie there."""
        self.play(self.hands.throw(faces, cocked))
        self.wait(0.8)

    def play(self, movement):
        for _ in movement:
            self.step()

    def wait(self, seconds):
        self.play(range(round(seconds * FPS)))

    def step(self):
        """One frame."""
        self.clock.advance(1 / FPS)
        self.whole.eye.watcher.process(self.camera.read())
        self.whole.tick()
        if (line := self.panel()) not in self.outputs[-1:]:
            self.outputs.append(line)

    def panel(self):
        panel = self.bench.panel()
        lamps = [name for name, lit in panel["lamps"].items() if lit]
        sounds = [f"{panel['tone_hz']}Hz"] * bool(panel["tone_hz"]) + ["BUZZ"] * panel["buzzer"]
        return " ".join([f"[{panel['display'].strip()}]", *lamps, *sounds])
