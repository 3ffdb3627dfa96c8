"""The four buttons: edges from the pins, and the taps and holds that they amount to."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import Any

from gpiozero import DigitalInputDevice

from firmware.board import Board, pin_in_use
from firmware.settings import ButtonSettings, FirmwareSettings

CHATTER_S = 0.25  # A second press sooner than this is a worn switch or a shaky hand.
HOLD_BEGINS_S = 1.0


class ButtonPins:
    """Calls `on_edge(button, pressed)` on lgpio's thread. Raises GpioError.

    All buttons share that thread, and it dies if a callback raises, so `on_edge` must only queue.
    """

    def __init__(
        self, settings: FirmwareSettings, board: Board, on_edge: Callable[[str, bool], None]
    ) -> None:
        self._devices: dict[str, Any] = {}
        for part, pin in settings.wired().items():
            group, _, button = part.partition(".")
            if group != "buttons":
                continue
            try:
                self._devices[button] = device = DigitalInputDevice(
                    pin,
                    pull_up=not settings.buttons.active_high,
                    bounce_time=settings.buttons.debounce_s or None,
                    pin_factory=board.pin_factory,
                )
            except Exception as error:
                self.close()
                raise pin_in_use(part, pin, error) from error
            device.when_activated = partial(on_edge, button, True)
            device.when_deactivated = partial(on_edge, button, False)

    def is_down(self, button: str) -> bool:
        return bool(self._devices[button].is_active)

    def close(self) -> None:
        for device in self._devices.values():
            with contextlib.suppress(Exception):
                device.close()
        self._devices = {}


class Gestures:
    """Tells a tap from a hold. A button that was already down at start-up is neither."""

    def __init__(self, settings: ButtonSettings) -> None:
        self._settings = settings
        self._tapped_at: dict[str, float] = {}
        self._held_since: float | None = None

    def is_tap(self, button: str, pressed: bool, now: float, may_hold: bool) -> bool:
        """A button taps as it goes down, but the one that can be held must wait to come up."""
        if button == self._settings.shutdown_button:
            held_since, self._held_since = self._held_since, None
            if pressed and may_hold:
                self._held_since = now
                return False
            pressed = pressed or (held_since is not None and now - held_since < HOLD_BEGINS_S)
        if not pressed or now - self._tapped_at.get(button, float("-inf")) < CHATTER_S:
            return False
        self._tapped_at[button] = now
        return True

    def hold_left_s(self, now: float) -> float | None:
        """How much longer the hold must last, or None if there is none."""
        if self._held_since is None or now - self._held_since < HOLD_BEGINS_S:
            return None
        return self._settings.shutdown_hold_s - (now - self._held_since)

    def end_hold(self) -> None:
        self._held_since = None
