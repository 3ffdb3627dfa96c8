"""What a table learns about its tray, its dice and its camera."""
