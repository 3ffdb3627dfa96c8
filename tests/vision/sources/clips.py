"""Small video files, made on the spot."""

import shutil
import subprocess
from contextlib import closing

import cv2
import numpy as np
import pytest

from vision.sources.base import EndOfClip
from vision.sources.clip import Clip

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg is not installed")


def write_clip(path, images, fps=30):
    writer = None
    for image in images:
        code = cv2.VideoWriter_fourcc(*("MJPG" if path.suffix == ".avi" else "mp4v"))
        writer = writer or cv2.VideoWriter(str(path), code, fps, image.shape[1::-1])
        writer.write(image)
    writer.release()
    return path


def noise(count=60):
    rng = np.random.default_rng(0)
    return [rng.integers(0, 256, (64, 96, 3), np.uint8) for _ in range(count)]


def ffmpeg(source, target, options, before=""):
    command = ["ffmpeg", "-v", "error", *before.split(), "-i", source, *options.split(), target]
    subprocess.run(command, check=True, timeout=60)
    return target


def play(path, frames=None):
    """Every frame. Pass a list to keep those that came before a fault."""
    frames = [] if frames is None else frames
    with closing(Clip(path)) as clip, pytest.raises(EndOfClip):
        clip.open()
        while True:
            frames.append(clip.read())
    return frames
