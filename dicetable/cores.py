"""How many cores OpenCV may take. It holds for the whole process, so `vision` never sets it."""

import os

import cv2

OWNERS_CHOICE = "OPENCV_FOR_THREADS_NUM"


def spare_a_core() -> None:
    """Leave one for the camera and the books.

    OpenCV's threads wait for each other at every layer of a net, so one that shares its core
    holds up the rest. On two cores, a single thread is the quicker.
    """
    if OWNERS_CHOICE not in os.environ:
        cv2.setNumThreads(max(cv2.getNumberOfCPUs() - 1, 1))
