"""Tells a video file that was cut short from one that merely has fewer frames than it claims.

A whole file may claim too many: a phone trims a clip by hiding frames, and for Matroska the
number is a guess from the length. But each of these formats states its own size.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

MP4_STARTS = (b"ftyp", b"moov", b"mdat", b"free", b"wide")
MATROSKA = bytes.fromhex("1a45dfa3")
MOST_BOXES = 100_000


def is_cut_short(path: Path) -> bool:
    """For MP4, MOV, AVI, MKV and WebM. Any other file is taken to be whole."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            start = file.read(8)
            if start[4:] in MP4_STARTS:
                return any(end > size for _, _, end in _boxes(file))
            if start[:4] == b"RIFF":
                return 8 + int.from_bytes(start[4:], "little") > size
            return start[:4] == MATROSKA and _matroska_size(file) > size
    except OSError:
        return True


def stated_length_s(path: Path) -> float:
    """How long an MP4 or MOV file says that it plays, hidden frames left out. Otherwise 0."""
    with suppress(OSError), path.open("rb") as file:
        for name, start, _ in _boxes(file):
            file.seek(start + 8)
            header = file.read(40)
            if name == b"moov" and header[4:8] == b"mvhd" and len(header) == 40:
                rate, ticks = struct.unpack_from(">28xIQ" if header[8] else ">20xII", header)
                return float(ticks / rate) if rate else 0
    return 0


def _boxes(file: BinaryIO) -> Iterator[tuple[bytes, int, int]]:
    """The name, start and end of each outermost box of an MP4 file."""
    start, last = 0, file.seek(0, 2)
    for _ in range(MOST_BOXES):
        file.seek(min(start, last))
        header = file.read(16)
        name, size = header[4:8], int.from_bytes(header[:4])
        size = int.from_bytes(header[8:]) if size == 1 else size
        # Some phones add data of their own after the last box.
        if size < 8 or not name.isalnum():
            return
        yield name, start, start + size
        start += size


def _matroska_size(file: BinaryIO) -> int:
    """The end of the header and of the segment after it, or 0 if a live recorder left it open."""
    end, last = 0, file.seek(0, 2)
    for _ in range(2):
        file.seek(min(end + 4, last))
        number = file.read(8)
        if not number or not number[0]:
            break
        width = 9 - number[0].bit_length()
        unknown = (1 << 7 * width) - 1
        size = int.from_bytes(number[:width]) & unknown
        if size == unknown:
            return 0
        end += 4 + width + size
    return end
