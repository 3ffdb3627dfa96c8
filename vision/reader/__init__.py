"""Reads the dice in one picture. docs/vision.md gives the method."""

from vision.reader.reader import Reader

__all__ = ["Reader"]
