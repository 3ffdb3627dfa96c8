"""Frames in, throws out. Nothing here has a thread or a clock of its own."""
