import errno
import sys

import pytest

from firmware.board import GpioError, open_board, pi_model
from firmware.buttons import ButtonPins
from firmware.outputs import Outputs, Signals
from firmware.settings import FirmwareSettings
from tests.firmware.pi import pretend_to_be_a_pi


@pytest.fixture
def pi(monkeypatch):
    return pretend_to_be_a_pi(monkeypatch)


def test_off_a_pi_there_is_no_gpio_and_no_fall_back(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    with pytest.raises(GpioError, match="There is no GPIO here: this computer is not a Raspberry"):
        open_board(tmp_path)


@pytest.mark.parametrize(
    ("written", "model"), [("Raspberry Pi 4 Model B\0", "Raspberry Pi 4 Model B"), ("ROCK 5", None)]
)
def test_the_model_comes_from_the_device_tree(tmp_path, written, model):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text(written)
    assert pi_model(tmp_path) == model


def test_the_real_factory_drives_lgpio_and_leaves_every_pin_low(pi):
    board = open_board()
    with board.pin_factory:
        assert type(board.pin_factory).__name__ == "LGPIOFactory"
        outputs = Outputs(FirmwareSettings(), board)
        assert pi.lgpio.pwm == {}
        assert outputs.apply(Signals(frozenset({"win"}), True, True, 880, 100, "42"), 0) == []
        assert {pin for pin, level in pi.lgpio.levels.items() if level} == {22, 18, 12, 13}
        assert (pi.lgpio.pwm, pi.spi.max_speed_hz) == ({13: (880, 50)}, 500_000)
        assert pi.spi.shapes()[-2:] == [0x33, 0x6D]
        assert outputs.apply(Signals(), 1) == []
        assert (pi.lgpio.pwm, pi.lgpio.levels[13]) == ({}, 0)
        outputs.apply(Signals(frozenset({"win"}), True, True, 880, 100, "42"), 2)
        outputs.close()
    assert not any([*pi.lgpio.levels.values(), *pi.lgpio.pwm, *pi.spi.shapes()])


def test_real_buttons_are_pulled_up_and_debounced(pi):
    board, edges = open_board(), []
    with board.pin_factory:
        buttons = ButtonPins(FirmwareSettings(), board, lambda *edge: edges.append(edge))
        pi.lgpio.edge(5, 0)
        pi.lgpio.edge(5, 1)
        buttons.close()
    assert edges == [("confirm", True), ("confirm", False)]
    assert pi.lgpio.debounce == dict.fromkeys((4, 5, 6, 7), 30_000)


def test_a_missing_library_and_a_closed_chip_each_have_a_remedy(pi, monkeypatch, tmp_path):
    pi.lgpio.opens = False
    with pytest.raises(GpioError, match=r"can not open gpiochip.*apt full-upgrade"):
        open_board(tmp_path)
    del sys.modules["gpiozero.pins.lgpio"]
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(GpioError, match=r"lgpio cannot be loaded.*install\.sh"):
        open_board(tmp_path)


@pytest.mark.parametrize(
    ("number", "remedy"), [(errno.ENOENT, "dtoverlay=spi0-1cs"), (errno.EACCES, "adduser")]
)
def test_a_closed_spi_port_has_a_remedy(pi, number, remedy):
    pi.spi.error = OSError(number, "cannot open")
    board = open_board()
    with board.pin_factory, pytest.raises(GpioError, match=remedy):
        Outputs(FirmwareSettings(), board)
