"""What an exhibit notices about itself: the hour, and troubles that need a member of staff."""

from collections.abc import Callable
from datetime import datetime

from controller.modes.settings import OpeningHours
from controller.modes.texts import TEXTS
from controller.table import Table

# One visitor may muddle a few throws. This many in a row is the table's trouble, not theirs.
SHORT_THROWS_IN_A_ROW = 5
UNSURE_THROWS_IN_A_ROW = 10

Calendar = Callable[[], datetime | None]
"""Gives the local time, or None if the clock cannot be trusted."""


class Caretaker:
    def __init__(self, table: Table, hours: OpeningHours, calendar: Calendar) -> None:
        self._table = table
        self._hours = hours
        self._calendar = calendar
        self._reported: dict[str, str | None] = {}
        self._short_throws = 0
        self._short_of = 0
        self._unsure_throws = self._unsure_before = 0

    def is_open(self) -> bool:
        if self._hours.always:
            return True
        moment = self._calendar()
        self._report("clock", "clock_untrusted" if moment is None else None)
        return moment is None or self._hours.include(moment)

    def note_unsure(self, reason_code: str | None, dice: int) -> None:
        if reason_code == "too_few":
            self._short_throws += 1
            self._short_of = dice
        elif reason_code != "too_many":
            self._unsure_throws += 1
        self._report_dice()

    def note_sure(self, dice: int) -> None:
        self._unsure_before, self._unsure_throws = self._unsure_throws, 0
        # Two dice thrown well do not show that the third is back.
        if dice >= self._short_of:
            self._short_throws = 0
        self._report_dice()

    def note_taken_back(self) -> None:
        """The last sure throw was not so after all."""
        self._unsure_throws = self._unsure_before + 1
        self._report_dice()

    def _report_dice(self) -> None:
        code = None
        if self._short_throws >= SHORT_THROWS_IN_A_ROW:
            code = "dice_missing"
        elif self._unsure_throws >= UNSURE_THROWS_IN_A_ROW:
            code = "many_unsure"
        self._report("dice", code)

    def _report(self, part: str, code: str | None) -> None:
        if self._reported.get(part) != code:
            self._reported[part] = code
            self._table.report_fault(part, code, TEXTS[code] if code else "")
