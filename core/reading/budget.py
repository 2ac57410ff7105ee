"""Bounds the work that one list can ask for."""

from core.errors import RuleError

MAX_ENTRIES = 20_000


class Budget:
    """Counts the slow steps: a word or a line not seen before, a title, a range, a table's row.

    The unit is the time that one new line takes to parse. A repeat is looked up and is free, so
    eight packs in any notation use a small part of the budget.
    """

    def __init__(self) -> None:
        self._left: float = MAX_ENTRIES

    def spend(self, entries: float = 1) -> None:
        self._left -= entries
        if self._left < 0:
            raise RuleError(
                f"That list has more than about {MAX_ENTRIES:,} different entries, far more than "
                "any deck. Send only the cards of the packs that you want checked."
            )
