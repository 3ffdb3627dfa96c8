"""A museum's own wording and logo for the exhibit, kept in the data folder."""

import io
import json
import logging
from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageOps

from controller.books.files import write_whole
from web.refusals import Refused

FORMAT = 1
WORDING_FILE = "wording.json"
LOGO_FILE = "logo.png"
LONGEST = {"title": 40, "welcome": 160, "heading": 40, "story": 300}
LOGO_SIZE = (800, 300)
LOGO_MOST_MB = 10
LOGO_MOST_PIXELS = 25_000_000

log = logging.getLogger(__name__)

Wording = dict[str, dict[str, str]]  # by language, then by a key of LONGEST


def read_wording(data: Path) -> Wording:
    """Raises Refused for a newer release's file. A damaged one counts as none."""
    path = data / WORDING_FILE
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise Refused(409, "newer_wording", file=str(path))
        return {
            code: {key: str(texts.get(key, "")) for key in LONGEST}
            for code, texts in stored["wording"].items()
        }
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        log.warning("%s cannot be read (%s), so the usual wording is shown.", path, error)
        return {}


def save_wording(data: Path, language: str, texts: Mapping[str, str]) -> None:
    for key, most in LONGEST.items():
        if len(texts[key]) > most:
            raise Refused(400, "long_wording", most=most)
    wording = read_wording(data) | {language: {key: texts[key].strip() for key in LONGEST}}
    write_whole(data / WORDING_FILE, json.dumps({"format": FORMAT, "wording": wording}).encode())


def save_logo(data: Path, source: Path) -> None:
    """The picture is drawn afresh, so that nothing but its pixels is ever served."""
    unreadable = Refused(400, "bad_logo", most=LOGO_MOST_MB)
    if source.stat().st_size > LOGO_MOST_MB * 10**6:
        raise unreadable
    png = io.BytesIO()
    try:
        with Image.open(source, formats=("PNG", "JPEG", "GIF", "WEBP")) as given:
            if given.width * given.height > LOGO_MOST_PIXELS:
                raise unreadable
            logo = (ImageOps.exif_transpose(given) or given).convert("RGBA")
        logo.thumbnail(LOGO_SIZE)
        logo.save(png, "PNG")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise unreadable from None
    write_whole(data / LOGO_FILE, png.getvalue())


def logo_url(data: Path) -> str | None:
    try:
        return f"/exhibit/logo.png?{(data / LOGO_FILE).stat().st_mtime_ns}"
    except OSError:
        return None
