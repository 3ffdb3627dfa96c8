"""A camera-scored table for Hazard and Paschen."""
