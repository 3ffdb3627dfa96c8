"""Text for eight seven-segment digits, and back again."""

DIGITS = 8
POINT = 0x80

# Bits 6 to 0 are segments A to G. No two signs share a shape, so the bytes can be read back.
SHAPES = {
    "0": 0x7E, "1": 0x30, "2": 0x6D, "3": 0x79, "4": 0x33,
    "5": 0x5B, "6": 0x5F, "7": 0x70, "8": 0x7F, "9": 0x7B,
    " ": 0x00, "-": 0x01, "A": 0x77, "b": 0x1F, "C": 0x4E, "d": 0x3D, "E": 0x4F, "F": 0x47,
    "G": 0x5E, "H": 0x37, "i": 0x10, "L": 0x0E, "n": 0x15, "o": 0x1D, "P": 0x67, "r": 0x05,
    "t": 0x0F, "U": 0x3E, "y": 0x3B,
}  # fmt: skip
SIGNS = {shape: sign for sign, shape in SHAPES.items()}
TOO_LONG = "too biG"


def width(text: str) -> int:
    """How many digits the text takes: a full stop shares the digit before it."""
    return len(_shapes(text))


def encode(text: str) -> list[int]:
    """The eight digits, leftmost first, with the text set to the right.

    Text that does not fit is never cut short, since part of a number is a wrong number.
    """
    shapes = _shapes(text if width(text) <= DIGITS else TOO_LONG)
    return [0] * (DIGITS - len(shapes)) + shapes


def decode(shapes: list[int]) -> str:
    """What a person would read, without the blanks on the left."""
    signs = (SIGNS.get(shape & ~POINT, "?") + ("." if shape & POINT else "") for shape in shapes)
    return "".join(signs).lstrip()


def _shapes(text: str) -> list[int]:
    shapes: list[int] = []
    for sign in text:
        if sign != ".":
            shapes.append(SHAPES.get(sign, SHAPES.get(sign.swapcase(), SHAPES["-"])))
        elif shapes and not shapes[-1] & POINT:
            shapes[-1] |= POINT
        else:
            shapes.append(POINT)
    return shapes
