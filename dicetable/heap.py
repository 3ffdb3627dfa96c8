"""Frames and searches leave holes in glibc's heap, which it keeps unless asked."""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def give_back_memory() -> None:
    if _trim:
        _trim(ctypes.c_size_t(0))
