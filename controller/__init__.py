"""Commands in, state out: the rules, the table that runs them, and the journal."""
