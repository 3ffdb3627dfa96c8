"""Are the dice fair? Statistics over the throws that the camera read."""
