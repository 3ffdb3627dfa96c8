"""What the four nets take and give. Training builds them to these measures."""

import math
from pathlib import Path

import cv2
import numpy as np

from vision.reading import Image

MODELS = Path(__file__).parent.parent / "models"

# The nets see this grey beyond the picture's edge.
BEYOND = (128, 128, 128)

# The locator finds dice whose edge is from about 0.7 to 1.5 times this, in pixels.
LOCATOR_SIZE = 16.0
# For each square of LOCATOR_STRIDE pixels it gives, for each of the four cells in that square:
# the logit of a top face's centre, the centre's x and y in cells, and log(size / LOCATOR_SIZE).
LOCATOR_STRIDE = 8
CELL = 4

# The classifier sees a square of CROP pixels in which a die's edge is about CROP_DIE.
CROP = 48
CROP_DIE = 24.0
# Its outputs. Lengths are in half edges of a die of CROP_DIE pixels.
FACE = slice(0, 6)
PRESENCE = 6
FLAGS = slice(7, 11)
FLAG_NAMES = ("cocked", "stacked", "covered", "cut_off")
CENTRE = slice(11, 13)
LOG_SIZE = 13
# The top face is a square, turned and then squashed by a symmetric matrix. A quarter turn changes
# nothing, so the turn is given as the cosine and sine of four times its angle.
SQUASH = slice(14, 17)  # xx - 1, yy - 1, xy
TURN = slice(17, 19)
# From the cube's centre to its top face's, over half an edge. Seen from above it is 0.
LEAN = slice(19, 21)
OUTPUTS = 21

# The inspector sees a square of CROP pixels too, with the top face squared up in its middle at
# CROP_DIE pixels. Its outputs begin as the classifier's, and end with the lean along that face.
FACE_LEAN = slice(11, 13)
INSPECTOR_OUTPUTS = 13
_SUM_WITH_FLOOR = np.array([(1, 1, 1, 0.05)])

# The loupe sees little but the top face, squared up. It gives the logit of each FACE.
CLOSE_UP = 32
CLOSE_UP_DIE = 28.0


def path_of(net: str, models: Path) -> Path:
    """A folder of models need not hold a loupe: the shipped one then serves."""
    path = models / f"{net}.onnx"
    return MODELS / path.name if net == "loupe" and not path.exists() else path


def as_planes(picture: Image) -> Image:
    """What a net takes: each square of four pixels as one, after a border of one pixel.

    OpenCV is slow at a first layer of few planes. The export folds that layer to match.
    """
    bordered = cv2.copyMakeBorder(picture, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    rows, columns = bordered.shape[0] // 2, bordered.shape[1] // 2
    squares = bordered.reshape(rows, 2, columns, -1).transpose(1, 3, 0, 2)
    return np.ascontiguousarray(squares).reshape(1, -1, rows, columns)


def locator_input(pictures: Image) -> Image:
    """From (count, height, width, 3) bytes to the locator's floats, in the same order of axes."""
    return (pictures.astype(np.float32) - BEYOND[0]) * np.float32(1 / 64)


def classifier_input(crop: Image) -> Image:
    """One crop, levelled by its middle so that neither exposure nor the cloth's tone matters."""
    margin = len(crop) // 6
    means, spreads = cv2.meanStdDev(crop[margin:-margin, margin:-margin])
    gain = 1 / (sum(spreads.ravel().tolist()) / 3 + 6)
    blue, green, red = (-gain * mean for mean in means.ravel().tolist())
    levels = np.array([(gain, 0, 0, blue), (0, gain, 0, green), (0, 0, gain, red)])
    return cv2.transform(crop.astype(np.float32), levels)


def along(axes: Image, lean: Image) -> tuple[float, float]:
    """How many of each of a face's axes make up its lean."""
    (a, b), (c, d) = axes.tolist()
    x, y = lean.tolist()
    area = a * d - b * c or 1e-9
    return (d * x - b * y) / area, (a * y - c * x) / area


def squaring(axes: Image, lean: Image) -> Image:
    """A face's axes, swapped and flipped so that the die leans along the first and then the second.

    The sides then show in the same part of every crop, which leaves the inspector less to learn.
    """
    first, second = along(axes, lean)
    flipped: Image = axes * (math.copysign(1, first), math.copysign(1, second))
    return flipped[:, ::-1] if abs(second) > abs(first) else flipped


def inspector_input(crop: Image) -> Image:
    """As the classifier's, and a fourth plane of edges in which faint ones count for much."""
    levelled = classifier_input(crop)
    across, down = cv2.Sobel(levelled, -1, 1, 0), cv2.Sobel(levelled, -1, 0, 1)
    strength = cv2.transform(across * across + down * down, _SUM_WITH_FLOOR)
    planes = cv2.cvtColor(levelled, cv2.COLOR_BGR2BGRA)
    planes[..., 3] = 0.4 * np.log(strength)
    return planes


def loupe_input(crop: Image) -> Image:
    """As the classifier's, and the colours themselves: a clear die's far pips take its tint."""
    colours = crop * np.float32(3 / (int(crop.max()) + 20)) - 1.5
    return np.concatenate([classifier_input(crop), colours], axis=2)
