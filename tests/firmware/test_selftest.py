from firmware import segments
from firmware.bench import MockBench
from firmware.header import LABELS, connections
from firmware.selftest import SelfTest
from firmware.settings import BUTTONS, LAMPS, FirmwareSettings

SETTINGS = FirmwareSettings()


class Builder:
    """Sits at the bench, notes what each question came with, and presses what is asked for."""

    def __init__(self, says_no_to="nothing", presses=None):
        self.bench = MockBench(SETTINGS)
        self.noticed = {}
        self.told = []
        self._seen = []
        self._says_no_to = says_no_to
        self._presses = {name: name for name in BUTTONS} | (presses or {})

    def test(self):
        return SelfTest(SETTINGS, self.bench.board, self._answer, self._hear, self._look).run()

    def _look(self, seconds):
        panel = self.bench.panel()
        on = [name for name, lit in panel["lamps"].items() if lit]
        on += [name for name in ("light", "buzzer") if panel[name]]
        for thing in filter(None, [*on, panel["tone_hz"], panel["display"]]):
            if thing not in self._seen:
                self._seen.append(thing)

    def _answer(self, question):
        self.noticed[question], self._seen = self._seen, []
        return self._says_no_to not in question

    def _hear(self, line):
        self.told.append(line)
        asked = next(name for name in BUTTONS if line.startswith(LABELS[f"buttons.{name}"]))
        if self._presses[asked]:
            self.bench.press(self._presses[asked])


def test_it_works_each_part_alone_and_names_its_header_pin():
    builder = Builder()
    assert builder.test() == []
    assert list(builder.noticed.values()) == [
        *([lamp] for lamp in LAMPS),
        ["buzzer"],
        [1047, 1319, 1568, 2093],
        ["light"],
        ["8." + " " * gap for gap in reversed(range(segments.DIGITS))],
        ["12345678"],
    ]
    said = "\n".join([*builder.noticed, *builder.told])
    assert "Win lamp (header pin 15, GPIO 22): is it lit, and no other?" in said
    assert all(str(wire) in said for wire in connections(SETTINGS).values())
    assert builder.bench.panel() == MockBench(SETTINGS).panel()


def test_a_dark_lamp_a_swapped_button_and_a_dead_one_are_each_named():
    builder = Builder(says_no_to="Main 6", presses={"confirm": "undo", "undo": None})
    lamp, swapped, dead = builder.test()
    assert lamp.startswith("Main 6 lamp (header pin 35") and "ULN2803A" in lamp
    assert "(header pin 29, GPIO 5) came through as Undo button" in swapped
    assert dead.startswith("Undo button (header pin 26, GPIO 7) was not pressed")
