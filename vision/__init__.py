"""Frames in, throws out: cameras, the reader, the throw tracker and the dice renderer."""
