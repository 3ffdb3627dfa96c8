"""A Pi at its outermost seam: the lgpio and spidev modules, under gpiozero's real factory."""

import sys
from types import SimpleNamespace

import gpiozero.pins.local

from firmware.bench import MockMax7219

OUTPUT, PULL_UP = 1 << 1, 1 << 5


class FakeLgpio:
    """Like the real one, it leaves a pin as it was when the program goes."""

    SET_PULL_NONE, SET_PULL_UP, SET_PULL_DOWN = 128, PULL_UP, 64
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    error = type("error", (Exception,), {})

    def __init__(self):
        self.modes, self.levels, self.pwm, self.callbacks, self.debounce = {}, {}, {}, {}, {}
        self.busy = set()
        self.opens = True

    def gpiochip_open(self, gpiochip):
        if not self.opens:
            raise self.error("can not open gpiochip")
        return 0

    def gpiochip_close(self, handle): ...

    def gpio_free(self, handle, gpio): ...

    def gpio_claim_input(self, handle, gpio, lFlags=0):
        if gpio in self.busy:
            raise self.error("GPIO busy")
        self.modes[gpio] = lFlags
        if lFlags & PULL_UP:
            self.levels[gpio] = 1

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):
        self.modes[gpio], self.levels[gpio] = OUTPUT, level

    def gpio_claim_alert(self, handle, gpio, eFlags, lFlags=0):
        self.modes[gpio] = lFlags

    def gpio_get_mode(self, handle, gpio):
        return self.modes[gpio]

    def gpio_read(self, handle, gpio):
        return self.levels.get(gpio, 0)

    def gpio_write(self, handle, gpio, level):
        self.levels[gpio] = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, debounce_micros):
        self.debounce[gpio] = debounce_micros

    def tx_pwm(self, handle, gpio, pwm_frequency, pwm_duty_cycle):
        if pwm_frequency:
            self.pwm[gpio] = (pwm_frequency, pwm_duty_cycle)
            self.levels[gpio] = 1  # It may be stopped in the high half of a cycle.
        elif self.pwm.pop(gpio, None) is None:
            raise self.error("bad PWM micros")

    def callback(self, handle, gpio, edge, func):
        self.callbacks[gpio] = func
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(gpio))

    def edge(self, gpio, level):
        self.levels[gpio] = level
        self.callbacks[gpio](0, gpio, level, 0)


class FakeSpiDev(MockMax7219):
    error = None

    def open(self, bus, device):
        assert (bus, device) == (0, 0)
        if self.error:
            raise self.error


def pretend_to_be_a_pi(monkeypatch):
    pi = SimpleNamespace(lgpio=FakeLgpio(), spi=FakeSpiDev())
    monkeypatch.setitem(sys.modules, "lgpio", pi.lgpio)
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: pi.spi))
    sys.modules.pop("gpiozero.pins.lgpio", None)  # It holds on to the lgpio that it first met.
    monkeypatch.setattr(gpiozero.pins.local, "get_pi_revision", lambda: 0xD04170)
    for module in ("firmware.board", "firmware.health", "dicetable.doctor.devices"):
        monkeypatch.setattr(f"{module}.pi_model", lambda root=None: "Raspberry Pi 5 Model B")
    return pi
