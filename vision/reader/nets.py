"""What the two nets take and give. Training builds them to these measures."""

from pathlib import Path

import cv2
import numpy as np

from vision.reading import Image

MODELS = Path(__file__).parent.parent / "models"

# Both nets see this grey beyond the picture's edge.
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


def locator_input(pictures: Image) -> Image:
    """From (count, height, width, 3) bytes to the locator's floats, in the same order of axes."""
    return (pictures.astype(np.float32) - BEYOND[0]) * np.float32(1 / 64)


def classifier_input(crop: Image) -> Image:
    """One crop, levelled by its middle so that neither exposure nor the cloth's tone matters."""
    margin = CROP // 6
    means, spreads = cv2.meanStdDev(crop[margin:-margin, margin:-margin])
    gain = 1 / (sum(spreads.ravel().tolist()) / 3 + 6)
    blue, green, red = (-gain * mean for mean in means.ravel().tolist())
    levels = np.array([(gain, 0, 0, blue), (0, gain, 0, green), (0, 0, gain, red)])
    return cv2.transform(crop.astype(np.float32), levels)
