"""The default pins, the build guide's table and the wiring diagram must tell one story."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from firmware.header import HEADER_PINS, connections
from firmware.settings import FirmwareSettings

HARDWARE = Path(__file__).parents[2] / "hardware"
SVG = "{http://www.w3.org/2000/svg}"
WIRES = connections(FirmwareSettings())


def groups_of_wiring():
    """The words that a reader sees in each named group of the diagram."""
    drawing = ElementTree.parse(HARDWARE / "wiring.svg").getroot()
    return {
        group.get("id"): [text.text for text in group.iter(f"{SVG}text")]
        for group in drawing.findall(f"{SVG}g")
    }


def rows(text):
    lines = (line.strip("|").split("|") for line in text.splitlines() if line.startswith("| "))
    return [[cell.strip() for cell in line] for line in lines]


def pin_table():
    guide = (HARDWARE / "BUILD.md").read_text("utf-8")
    return rows(guide.partition("## 10. The header")[2].partition("\n## ")[0])[1:]


@pytest.mark.parametrize("revision", ["c03114", "d04170"], ids=["Pi 4", "Pi 5"])
def test_our_header_is_gpiozeros(revision):
    board = MockFactory(revision).board_info
    assert {gpio: next(board.find_pin(gpio))[1].number for gpio in range(2, 28)} == HEADER_PINS


def test_the_pin_table_is_the_defaults():
    table = [(label, int(pin), int(gpio), key) for label, pin, gpio, _, key in pin_table()]
    assert len(table) == 21
    assert table == [
        (w.label, w.header_pin, w.gpio, "fixed" if part.startswith("display") else f"`{part}`")
        for part, w in WIRES.items()
    ]


def test_the_diagrams_wires_are_the_defaults():
    drawn = {
        part: (*words[:2], words[-1]) for part, words in groups_of_wiring().items() if "." in part
    }
    assert drawn == {
        part: (f"pin {wire.header_pin}", f"GPIO {wire.gpio}", wire.label)
        for part, wire in WIRES.items()
    }


def test_the_diagrams_header_is_the_defaults():
    header = [words for name, words in groups_of_wiring().items() if name.startswith("header-")]
    assert [int(words[0]) for words in header] == list(range(1, 41))
    named = {wire.header_pin: re.sub(" (lamp|button)$", "", wire.label) for wire in WIRES.values()}
    assert {int(words[0]): words[1] for words in header if words[1:]} == {
        2: "5 V",
        6: "Ground",
        **named,
    }


def test_the_table_and_the_diagram_use_the_same_chip_legs():
    drawn = groups_of_wiring()
    legs = [
        (goes_to.split()[-1], drawn[part][2])
        for part, (_, _, _, goes_to, _) in zip(WIRES, pin_table(), strict=True)
        if " leg " in goes_to
    ]
    assert len(legs) == 15
    assert all(in_table == in_diagram for in_table, in_diagram in legs)


def test_outputs_are_on_pins_that_pull_down_at_power_on():
    outputs = {pin for part, pin in FirmwareSettings().wired().items() if "buttons" not in part}
    assert min(outputs) >= 9
    assert not outputs & {14, 15}  # The serial port pulses these as the Pi starts.


def test_the_bill_adds_up():
    summary, *builds, _ = (HARDWARE / "BOM.md").read_text("utf-8").split("\n## ")
    costs = [sum(int(row[-1]) for row in rows(build)[1:]) for build in builds]
    assert [row[-1] for row in rows(summary)[1:]] == [f"€{sum(costs[:n])}" for n in (1, 2, 3)]
