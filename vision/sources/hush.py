"""Keeps OpenCV and FFmpeg from printing their own account of a fault over ours."""

import os

import cv2

FATAL_ONLY = 1


def hush() -> None:
    """Their own variables, if set, still turn the messages on."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    if "OPENCV_LOG_LEVEL" not in os.environ:
        logging = getattr(cv2.utils, "logging", cv2)  # where OpenCV 4.6 keeps it
        logging.setLogLevel(FATAL_ONLY)
