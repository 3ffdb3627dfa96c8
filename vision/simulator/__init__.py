"""A rendered table for when there is no camera, and people who misbehave at it."""
