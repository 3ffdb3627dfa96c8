"""Reading a script: one command a line, however an editor saved it."""

import codecs
import io
from collections.abc import Iterator

from controller.rules.commands import MAX_BYTES

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_PADDING = " \t\n\x0b\x0c\x1a\xa0\ufeff"


def lines(file: io.BufferedReader) -> Iterator[tuple[int, bytes]]:
    """Each command's line number and bytes, as they arrive. Blank lines and comments are skipped.

    A line that is too long or not text is passed on in a form that the table will refuse, and is
    never held whole.
    """
    start = file.peek(4)
    encoding = next((name for mark, name in _MARKS.items() if start.startswith(mark)), "utf-8")
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with io.TextIOWrapper(file, encoding, errors) as text:
        yield from _commands(text)


def _commands(text: io.TextIOWrapper) -> Iterator[tuple[int, bytes]]:
    number, most = 0, MAX_BYTES + 2
    while line := text.readline(most):
        number += 1
        too_long = len(line) == most and not line.endswith("\n")
        command = line if too_long else line.strip(_PADDING)
        if command and not command.startswith(("#", "//")):
            yield number, command.encode("utf-8", "surrogateescape")
        while len(line) == most and not line.endswith("\n"):
            line = text.readline(most)
