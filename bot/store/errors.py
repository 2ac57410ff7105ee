"""How the store fails."""


class StoreError(Exception):
    """A fault of the database that may pass, so the same work is worth trying again."""


class NotSavedError(StoreError):
    """The database was locked, full, slow or out of reach, and nothing was changed."""


class UnusableError(NotSavedError):
    """The database is damaged or gone, which only its host can mend."""


class ReadOnlyError(NotSavedError):
    """This user may not write to the database."""


class UnconfirmedError(StoreError):
    """A commit was sent and not confirmed, so it took effect whole or not at all."""


def first_line(error: Exception) -> str:
    """A driver's summary of a failure. Its further lines can quote stored rows."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]
