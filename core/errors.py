"""The one error that a player is meant to read."""


class RuleError(Exception):
    """A move or an input that the rules refuse.

    The message is plain text that names the cause and says what to do.
    """
