"""Scores the reader against a folder of labelled photos."""

import json
import math
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Literal

import cv2
import numpy as np

from vision.annotate import FONT, annotate
from vision.reading import Image, Reading

Verdict = Literal["right", "referred", "miscounted", "wrong"]
VERDICTS: tuple[Verdict, ...] = ("right", "referred", "miscounted", "wrong")
LABELS = "labels.jsonl"
MOST_LABEL_MEGABYTES = 50
EXAMPLE = '{"file": "one.jpg", "faces": [2, 5]}'
TILE, CAPTION, COLUMNS = 400, 54, 5


class LabelError(ValueError):
    """The labels, or one line of them, cannot be used."""


@dataclass(frozen=True)
class Label:
    file: str
    source: str
    faces: list[int]  # sorted; 0 is a die that makes it no throw


def find_file(folder: Path, name: str) -> Path:
    """The file of that name, or else the only one that Windows or macOS would take it for."""
    with suppress(OSError, ValueError):
        if not (folder / name).exists():
            found = folder
            for part in PureWindowsPath(name).parts:
                (found,) = (path for path in found.iterdir() if _alike(path.name, part))
            return found
    return folder / name


def _alike(one: str, other: str) -> bool:
    return _one_line(one).casefold() == _one_line(other).casefold()


def _one_line(text: str) -> str:
    """One spelling for accents, and one space for any run of spaces or control codes."""
    letters = unicodedata.normalize("NFC", text)
    return " ".join("".join(" " if letter < " " else letter for letter in letters).split())


def read_label_lines(folder: Path) -> list[tuple[int, bytes]]:
    """The lines that are not blank, each with its number."""
    path = find_file(folder, LABELS)
    try:
        if path.stat().st_size > MOST_LABEL_MEGABYTES * 1e6:
            raise LabelError(f"{path} is over {MOST_LABEL_MEGABYTES} MB. Split the folder.")
        data = path.read_bytes()
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        remedy = f"The folder needs that file, with a line such as {EXAMPLE} for each photo."
        raise LabelError(f"Cannot read {path}: {error.strerror}. {remedy}") from None
    except UnicodeDecodeError:
        raise LabelError(f"{path} is not in UTF-8. Save it as that.") from None
    lines = [(n, line) for n, line in enumerate(text.encode().splitlines(), 1) if line.strip()]
    if not lines:
        raise LabelError(f"{path} is empty. Give it a line such as {EXAMPLE} for each photo.")
    return lines


def parse_label(line: bytes) -> Label:
    try:
        fields = {key.strip().lower(): value for key, value in json.loads(line).items()}
    except (ValueError, AttributeError, RecursionError) as error:
        cause = "This is no label"
        if isinstance(error, json.JSONDecodeError):
            cause = f"The JSON goes wrong at column {error.colno}"
        raise LabelError(f"{cause}. Write one JSON object a line, like {EXAMPLE}.") from None
    file, faces = fields.get("file"), fields.get("faces")
    if not isinstance(file, str) or not file.strip():
        raise LabelError(f'"file" must name a photo, as in {EXAMPLE}.')
    if not isinstance(faces, list) or any(type(f) is not int or not 0 <= f <= 6 for f in faces):
        raise LabelError(
            f'"faces" must be a list like [2, 5], not {json.dumps(faces):.40}. '
            "A face is from 1 to 6, or 0 for a die that does not count."
        )
    source = _one_line(str(fields.get("source") or "")) or "(no source)"
    return Label(file.strip(), source, sorted(faces))


def verdict(label: Label, reading: Reading) -> Verdict:
    if reading.status == "unsure":
        return "referred"
    if reading.faces == label.faces:
        return "right"
    return "wrong" if len(reading.faces) == len(label.faces) else "miscounted"


def upper_bound(seen: int, trials: int) -> float:
    """The highest rate that `seen` in `trials` allows at 95% confidence (Clopper-Pearson)."""
    counts = np.arange(seen + 1)
    ways = np.array(
        [math.lgamma(trials + 1) - math.lgamma(k + 1) - math.lgamma(trials - k + 1) for k in counts]
    )
    low, high = seen / trials, 1.0
    while high - low > 1e-7:
        rate = (low + high) / 2
        so_few = np.exp(
            ways + counts * math.log(rate) + (trials - counts) * math.log1p(-rate)
        ).sum()
        low, high = (rate, high) if so_few > 0.05 else (low, rate)
    return high


def summary(source: str, counts: Counter[Verdict]) -> dict[str, str | float]:
    photos = counts.total()
    bound = round(upper_bound(counts["wrong"], photos), 5)
    return {
        "source": source,
        "photos": photos,
        **{v: counts[v] for v in VERDICTS},
        "wrong_at_most": bound,
    }


def miss_tile(image: Image, label: Label, reading: Reading) -> Image:
    """One square of the contact sheet."""
    scale = TILE / max(image.shape[:2])
    size = (max(round(image.shape[1] * scale), 1), max(round(image.shape[0] * scale), 1))
    tile = np.full((TILE + CAPTION, TILE, 3), 30, np.uint8)
    marked = cv2.resize(annotate(image, reading), size, interpolation=cv2.INTER_AREA)
    tile[CAPTION : CAPTION + size[1], : size[0]] = marked
    lines = (
        label.file.encode("ascii", "replace").decode(),
        f"{verdict(label, reading)} {reading.reason_code or ''}",
        f"labelled {''.join(map(str, label.faces))}, read {''.join(map(str, reading.faces))}",
    )
    for row, line in enumerate(lines):
        cv2.putText(tile, line, (4, 15 + 16 * row), FONT, 0.45, (255, 255, 255), 1, cv2.LINE_AA)
    return tile


def contact_sheet(tiles: Sequence[Image]) -> Image:
    columns = min(COLUMNS, len(tiles))
    padded = [*tiles, *[np.zeros_like(tiles[0])] * (-len(tiles) % columns)]
    return np.vstack([np.hstack(padded[n : n + columns]) for n in range(0, len(padded), columns)])
