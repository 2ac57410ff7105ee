"""Budgets for reading one workbook. Exceeding one raises a refusal that names it."""

from core.files.values import Purpose
from core.messages import Message, say

# An ordinary cell has about five tags and attributes in all.
_MARKUP_PER_CELL = 10
# Styles, rules, charts and the like. Each takes a library far more memory than a cell does.
_MOST_EXTRAS = 100_000
# Empty cells that are skipped to reach formatted cells far to the right of any text.
_MOST_GAPS = 5_000_000


class Limit:
    def __init__(self, purpose: Purpose, most: int, why: Message) -> None:
        self._purpose, self._left, self._why = purpose, most, why

    def allows(self, amount: int) -> bool:
        return amount <= self._left

    def check(self, amount: int) -> None:
        if not self.allows(amount):
            raise self._purpose.exceeded(self._why)

    def take(self, amount: int) -> None:
        self.check(amount)
        self._left -= amount


class Limits:
    def __init__(self, purpose: Purpose) -> None:
        size, cells = purpose.most_unpacked, purpose.most_cells
        too_large = say("That workbook unpacks to over {most} MiB.", most=size >> 20)
        too_much_text = say("That workbook holds over {most} characters of text.", most=size)
        too_many_cells = say(
            "That workbook has over {most} cells, counted from A1 to the last one in use.",
            most=cells,
        )
        too_complex = say("That workbook has too much formatting, or too many charts or links.")
        self.unpacked = Limit(purpose, size, too_large)
        self.text = Limit(purpose, size, too_much_text)
        self.cells = Limit(purpose, cells, too_many_cells)
        self.stored_cells = Limit(purpose, cells, too_many_cells)
        self.markup = Limit(purpose, _MARKUP_PER_CELL * cells, too_complex)
        self.extras = Limit(purpose, _MOST_EXTRAS, too_complex)
        self.gaps = Limit(purpose, _MOST_GAPS, too_complex)
