"""Opens and saves picture files."""

import warnings
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from vision.reading import Image

FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
MOST_MEGAPIXELS = 70
MOST_MEGABYTES = 200
LONGEST_SIDE = 20_000


class PictureError(ValueError):
    """A file that cannot be read as a picture. The text gives the cause and the remedy."""

    def __init__(self, code: str, text: str) -> None:
        super().__init__(text)
        self.code = code


def load_picture(path: Path) -> Image:
    """The picture as 8-bit B, G, R, turned the way up that its camera recorded."""
    _check_file(path)
    try:
        with warnings.catch_warnings():
            # Odd metadata is no reason to refuse a picture, and its size is checked here.
            warnings.simplefilter("ignore")
            with PIL.Image.open(path, formats=FORMATS) as picture:
                width, height = picture.size
                if width * height > MOST_MEGAPIXELS * 1e6 or max(width, height) > LONGEST_SIDE:
                    raise PIL.Image.DecompressionBombError
                picture.load()
                return _as_bgr(PIL.ImageOps.exif_transpose(picture) or picture)
    except PIL.Image.DecompressionBombError:
        limit = f"{MOST_MEGAPIXELS} megapixels, or {LONGEST_SIDE:,} pixels a side"
        raise PictureError("too_large", f"The picture is over {limit}. Scale it down.") from None
    except PIL.UnidentifiedImageError:
        text = "This is not a picture of a kind that can be read. Save it as JPEG or PNG."
        raise PictureError("not_a_picture", text) from None
    except PermissionError:
        raise PictureError(
            "unreadable", "The file may not be read. Check its permissions."
        ) from None
    except Exception as error:  # Pillow's decoders raise many kinds on damaged data.
        text = "The picture is cut short or damaged. Copy it again from where it came."
        raise PictureError("damaged", text) from error


def _check_file(path: Path) -> None:
    try:
        size = path.stat().st_size
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise PictureError("missing", "There is no such file. Check its name.") from None
    except OSError as error:
        text = f"The file cannot be opened: {error.strerror}. Check its name and permissions."
        raise PictureError("unreadable", text) from None
    if not path.is_file():
        raise PictureError("not_a_file", "This is a folder or a device. Name the picture files.")
    if size == 0:
        raise PictureError("empty_file", "The file is empty. Copy it again from where it came.")
    if size > MOST_MEGABYTES * 1e6:
        raise PictureError("too_large", f"The file is over {MOST_MEGABYTES} MB. Scale it down.")


def _as_bgr(picture: PIL.Image.Image) -> Image:
    if picture.mode.startswith(("I", "F")):
        # Deep grey. Many cameras fill only 10 or 12 of the 16 bits, so scale by what is used.
        levels = np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)
        white = next(
            (top for top in (1, 255, 1023, 4095, 65535) if levels.max() <= top), levels.max()
        )
        return cv2.cvtColor(
            cv2.convertScaleAbs(levels, alpha=255 / float(white)), cv2.COLOR_GRAY2BGR
        )
    if picture.mode in ("RGBA", "LA", "PA") or "transparency" in picture.info:
        cloth = PIL.Image.new("RGBA", picture.size, "grey")
        picture = PIL.Image.alpha_composite(cloth, picture.convert("RGBA"))
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)


def save_picture(path: Path, image: Image) -> None:
    """Write a PNG if it is so named, or else a JPEG.

    Unlike `cv2.imwrite`, this takes any name and raises OSError on failure.
    """
    if path.suffix.lower() == ".png":
        _, encoded = cv2.imencode(".png", image)
    else:
        _, encoded = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 92])
    path.write_bytes(encoded.tobytes())
