"""What the sheet reader is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.errors import RuleError
from core.messages import Message


class Look(NamedTuple):
    """What a reader sees in a cell beside its text. `Look()` is the plain look.

    A colour is RRGGBB, or another key that is the same for the same colour. What holds for a
    part of the text, such as one struck-out word, holds for the cell.
    """

    fill: str = ""  # empty for none, and for white
    ink: str = ""  # empty for black
    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False  # or crossed by a diagonal border
    font: str = ""  # name and size; empty for the workbook's usual font
    comment: str = ""
    hidden: bool = False  # its row or column is hidden, or filtered away
    is_partial: bool = False  # whether only a part of the text may look so

    @property
    def is_a_mark(self) -> bool:
        """Whether it is more than a style, such as a red one for the red suits."""
        return self.struck or self.hidden or self.is_partial or bool(self.comment)


PLAIN = Look()


@dataclass(frozen=True)
class Sheet:
    """A workbook's rows are all as long as each other. Those of a text are as they were written."""

    name: str
    is_hidden: bool
    rows: list[list[str]]  # from A1; a cell that is merged over several rows stands in each
    lines: Sequence[int]  # for each row, its number or its first line in the text, from 1
    looks: Mapping[tuple[int, int], Look] = field(default_factory=dict)  # by row and column, from 0
    delimiter: str = ""  # empty for a workbook
    has_conditional_looks: bool = False  # rules colour some cells, which `looks` cannot show
    encoding: str = ""  # of a text file


@dataclass(frozen=True)
class Purpose:
    """How large a workbook may be for one use, and what its sender is told."""

    most_unpacked: int  # in bytes
    too_large: Message  # what to do; it follows a line that names the limit
    unreadable: Message
    most_cells: int = 100_000  # from A1 to the last cell that is filled, in all sheets

    def refusal(self, limit: Message) -> RuleError:
        return RuleError(limit, self.too_large)
