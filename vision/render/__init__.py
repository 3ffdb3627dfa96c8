"""Draws dice and what lies about them, for the simulator, the tests and training.

A canvas is a float32 picture in B, G, R order with 1 for white. Paint a surface (`surfaces`), put
things on it (`props`, `dice`), then turn it into a camera's frame (`lens`). `scenes` does all of
that at random. On the table, lengths are in die edges and z points up from the cloth.
"""
