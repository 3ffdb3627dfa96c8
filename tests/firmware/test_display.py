from types import SimpleNamespace

import pytest

from firmware import max7219, segments
from firmware.notices import address_pages


def test_the_bytes_are_those_that_luma_sends():
    sent = []
    port = SimpleNamespace(writebytes=lambda values: sent.append(bytes(values).hex()))
    max7219.BankDisplay(port, brightness=7).show("12345678", now=0)
    assert " ".join(sent) == "0b07 0900 0f00 0a07 017f 0270 035f 045b 0533 0679 076d 0830 0c01"


@pytest.mark.parametrize("text", ["0", "99999999", "192.168.1.", "too biG"])
def test_text_reads_back_from_its_segments(text):
    assert segments.decode(segments.encode(text)) == text


def test_no_two_signs_share_a_shape():
    assert len(segments.SIGNS) == len(segments.SHAPES)


def test_a_number_too_long_is_never_cut_short(rig):
    rig.do("open", game="hazard", rules={"setter": "house"}, house=99_999_999)
    assert rig.display() == "99999999"
    rig.do("buy_in", player=None, amount=1)
    assert rig.display() == "too biG"


@pytest.mark.parametrize(
    ("register", "value"),
    [(max7219.LAMP_TEST, 1), (max7219.POWER, 0), (max7219.DECODE_MODE, 3), (max7219.SCAN_LIMIT, 0)],
)
def test_a_glitch_heals_within_a_second(rig, register, value):
    rig.bet()
    rig.bench.chip.writebytes([register, value])
    (_, broken), (healed_at, healed) = rig.wait(1, rig.display)
    assert broken != healed == "20"
    assert healed_at <= 1


@pytest.mark.parametrize(
    ("host", "port", "pages"),
    [
        ("10.42.0.1", 80, ["10.42.0.1", "Port  80"]),
        ("192.168.1.142", 8000, ["192.168.1.", "142", "Port8000"]),
        ("192.168.178.200", 18080, ["192.168.", "178.200", "P 18080"]),
        ("dicetable.local", 8000, ["no nEt"]),
    ],
)
def test_an_address_is_broken_at_its_dots(host, port, pages):
    assert address_pages(host, port) == pages


def test_the_address_shows_at_the_start_and_then_the_bank(rig):
    rig.bet()
    rig.firmware.show_address("10.42.0.1", 8000)
    rig.firmware.tick()
    assert [text for _, text in rig.wait(22, rig.display)] == ["10.42.0.1", "Port8000"] * 5 + ["20"]
    rig.firmware.show_address("10.42.0.1", 8000)
    assert rig.wait(1, rig.display) == [(0.0, "20")]


def test_a_command_takes_the_notices_down_at_once(rig):
    rig.bet()
    rig.firmware.show_code("482913")
    rig.firmware.tick()
    assert rig.display() == "CodE"
    rig.do("close")
    assert rig.display() == "20"


def test_an_idle_table_shows_the_code_until_it_is_taken_down(rig):
    rig.firmware.show_address("10.42.0.1", 8000)
    rig.firmware.show_code("482913")
    rig.firmware.tick()
    rig.now += 800
    rig.firmware.tick()
    seen = [text for _, text in rig.wait(7.5, rig.display)]
    assert seen == ["10.42.0.1", "Port8000", "CodE", "482913"]
    rig.firmware.show_code(None)
    rig.firmware.tick()
    assert {text for _, text in rig.wait(8, rig.display)} == {"10.42.0.1", "Port8000"}
