"""State in, signals out: lamps, buzzers, buttons and the bank display."""
