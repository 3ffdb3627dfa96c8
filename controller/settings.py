"""What a host may set about the books."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class BooksSettings:
    #: What is kept of each camera throw: the whole tray, the dice alone, or no picture.
    photos: Literal["tray", "dice", "none"] = "tray"
    photo_quota_mb: int = field(default=500, metadata={"range": (1, 100_000)})
    #: How often a backup is taken unasked, if anything has happened since the last one.
    backup_every_s: int = field(default=600, metadata={"range": (10, 86_400)})
    backups_kept: int = field(default=6, metadata={"range": (1, 1000)})
