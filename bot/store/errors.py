"""How the store fails."""


class NotSavedError(Exception):
    """The database was locked, full, slow or out of reach, and nothing was changed."""


class UnconfirmedError(Exception):
    """A commit was sent and not confirmed, so it took effect whole or not at all."""


def first_line(error: Exception) -> str:
    """A driver's summary of a failure. Its further lines can quote stored rows."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]
