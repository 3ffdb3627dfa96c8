"""A camera-scored table for Hazard and Paschen.

>>> import dicetable
>>> dicetable.read("photo.jpg").faces  # doctest: +SKIP
(2, 5)
"""

from dicetable.api import InputError, Reading, Throw, read, watch

__all__ = ["InputError", "Reading", "Throw", "read", "watch"]
