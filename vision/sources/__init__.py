"""Where frames come from: a Pi camera, a USB camera or a clip."""
