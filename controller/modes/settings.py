"""The `[exhibit]` and `[score]` tables of the settings file."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

Day = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
DAYS: tuple[Day, ...] = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
TIME_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(:00)?")


@dataclass(frozen=True)
class OpeningHours:
    """Local times, such as "09:30". A table that closes when it opens is open all day."""

    opens: str = "00:00"
    closes: str = "00:00"
    days: tuple[Day, ...] = DAYS

    def __post_init__(self) -> None:
        for name in ("opens", "closes"):
            if not TIME_OF_DAY.fullmatch(getattr(self, name)):
                raise ValueError(f'{name} must be a time on the 24-hour clock, such as "09:30".')
        if not self.days:
            raise ValueError('days must name at least one day, such as ["sat", "sun"].')

    @property
    def always(self) -> bool:
        return _since_midnight(self.opens) == _since_midnight(self.closes) and (
            set(self.days) == set(DAYS)
        )

    def include(self, moment: datetime) -> bool:
        """Hours that run past midnight belong to the day on which they began."""
        opens, closes = _since_midnight(self.opens), _since_midnight(self.closes)
        length = (closes - opens) % timedelta(days=1) or timedelta(days=1)
        shifted = moment - opens
        elapsed = timedelta(hours=shifted.hour, minutes=shifted.minute)
        return DAYS[shifted.weekday()] in self.days and elapsed < length


def _since_midnight(text: str) -> timedelta:
    hours, minutes = text.split(":")[:2]
    return timedelta(hours=int(hours), minutes=int(minutes))


@dataclass(frozen=True)
class ExhibitSettings:
    games: tuple[Literal["hazard", "paschen"], ...] = ("hazard", "paschen")
    stakes: Literal["counters", "none"] = "counters"
    counters: int = field(default=100, metadata={"range": (1, 10_000)})
    stake: int = field(default=10, metadata={"range": (1, 10_000)})
    # A visit ends with the round that is in play when either limit is reached.
    throws: int = field(default=15, metadata={"range": (1, 500)})
    visit_s: float = field(default=150.0, metadata={"range": (30, 3600)})
    # Left alone, the screen warns after idle_s, and resets warning_s later.
    idle_s: float = field(default=30.0, metadata={"range": (10, 600)})
    warning_s: float = field(default=15.0, metadata={"range": (3, 120)})
    farewell_s: float = field(default=12.0, metadata={"range": (3, 120)})
    # In place of the books' own setting: visitors have not agreed to be photographed.
    photos: Literal["tray", "dice", "none"] = "none"
    hours: OpeningHours = field(default_factory=OpeningHours)

    def __post_init__(self) -> None:
        if not self.games or len(set(self.games)) < len(self.games):
            raise ValueError('games must hold "hazard", "paschen" or both, once each.')
        if self.stake > self.counters:
            raise ValueError(
                f"stake is {self.stake}, but a visitor has only {self.counters} counters. "
                f"The nearest valid stake is {self.counters}."
            )


@dataclass(frozen=True)
class ScoreSettings:
    main: int = field(default=7, metadata={"range": (5, 9)})
    # Hazard takes two dice and Paschen three; this is for the game "free".
    dice: int = field(default=2, metadata={"range": (1, 6)})
    pairs_only: bool = False
