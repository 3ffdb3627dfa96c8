"""The one settings file, and the one place where it is read."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from controller.modes.settings import ExhibitSettings, ScoreSettings
from controller.rules.games import GAMES
from controller.settings import BooksSettings
from dicetable import schema
from dicetable.errors import CommandError
from firmware.settings import FirmwareSettings
from vision.settings import CameraSettings, TrackerSettings, VisionSettings
from web.settings import WebSettings

VERSION = 1
#: The API token is a secret, so it is set in the environment and not in the file.
TOKEN_VARIABLE = "DICETABLE_API_TOKEN"
LARGEST_FILE = 65536
MOST_MISTAKES = 10

Mode = Literal["croupier", "score", "exhibit"]
if TYPE_CHECKING:
    Game = str
else:
    Game = Literal[tuple(GAMES)]


@dataclass(frozen=True)
class Settings:
    version: int = field(default=VERSION, metadata={"range": (1, VERSION)})
    mode: Mode = "croupier"
    game: Game | None = None
    camera: CameraSettings = field(default_factory=CameraSettings)
    tracker: TrackerSettings = field(default_factory=TrackerSettings)
    books: BooksSettings = field(default_factory=BooksSettings)
    firmware: FirmwareSettings = field(default_factory=FirmwareSettings)
    web: WebSettings = field(default_factory=WebSettings)
    exhibit: ExhibitSettings = field(default_factory=ExhibitSettings)
    score: ScoreSettings = field(default_factory=ScoreSettings)

    def __post_init__(self) -> None:
        if self.mode == "exhibit" and self.game not in (None, "hazard", "paschen"):
            remedy = f'"{self.game}" is for score mode.'
            raise ValueError(f'The exhibit plays "hazard" or "paschen". {remedy}')

    @property
    def vision(self) -> VisionSettings:
        return VisionSettings(self.camera, self.tracker)


def load_settings(path: Path | None) -> Settings:
    """Read a settings file, or with None take every default. Raises CommandError."""
    if path is None:
        return Settings()
    document = _parse(path)
    version = document.get("version")
    # Before anything else, or a newer file's new keys would be called mistakes.
    if type(version) is int and VERSION < version < 2**63:
        raise CommandError(
            f"{path} is a settings file of version {version}, and this Dicetable reads version "
            f"{VERSION}. Upgrade Dicetable."
        )
    try:
        return schema.build(Settings, document)
    except schema.SchemaError as error:
        lines = "".join(f"\n  {mistake}" for mistake in error.mistakes[:MOST_MISTAKES])
        raise CommandError(f"Please correct {path}:{lines}") from error


def _parse(path: Path) -> dict[str, object]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(
            f"Cannot read the settings file {path}: {error.strerror}. Check its name, or leave "
            "out --settings to take the defaults."
        ) from error
    except UnicodeDecodeError as error:
        raise CommandError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    if len(text) > LARGEST_FILE:
        raise CommandError(f"{path} is over {LARGEST_FILE} characters. Is it the settings file?")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise CommandError(
            f'{path} is not TOML: {error}. Lines look like port = 8000, mode = "score" or '
            "fitted = false, and a Windows path goes in 'single quotes'."
        ) from error
