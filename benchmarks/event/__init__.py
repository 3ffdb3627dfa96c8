"""An event in miniature, for the soak and the speed benchmark: a table, its dice and its people."""
