"""Ways of running the table with no croupier: an exhibit, and a scorer."""
