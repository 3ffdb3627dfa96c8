"""The one error that a command raises for its user."""


class CommandError(Exception):
    """Input was refused. The text names the cause and the remedy; the exit status is 1."""
