"""The sheet reader's settings and results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.errors import RuleError
from core.messages import Message


class Look(NamedTuple):
    """A cell's formatting. `Look()` is none.

    A colour is RRGGBB, or another key that is equal for equal colours. Formatting on a part of the
    text, such as one struck-out word, counts for the whole cell.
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
    is_partial: bool = False  # whether the formatting differs within the text

    @property
    def is_a_mark(self) -> bool:
        """Whether it surely singles a cell out. A colour may only be the suit's colour."""
        return self.struck or self.hidden or self.is_partial or bool(self.comment)


PLAIN = Look()


@dataclass(frozen=True)
class Sheet:
    """A workbook's rows are padded to one length. A text file's rows are not."""

    name: str
    is_hidden: bool
    rows: list[list[str]]  # from A1; a cell merged over several rows is repeated in each
    lines: Sequence[int]  # for each row, its number or its first line in the text, from 1
    looks: Mapping[tuple[int, int], Look] = field(default_factory=dict)  # by row and column, from 0
    delimiter: str = ""  # empty for a workbook
    has_conditional_looks: bool = False  # rules colour some cells, which `looks` cannot show
    encoding: str = ""  # of a text file


@dataclass(frozen=True)
class Purpose:
    """The size limits for one use of a workbook, and the messages that refuse a file."""

    most_unpacked: int  # in bytes
    too_large: Message  # advice, shown after the limit that was exceeded
    unreadable: Message
    most_cells: int = 100_000  # from A1 to the last cell that is filled, in all sheets

    def exceeded(self, limit: Message) -> RuleError:
        return RuleError(limit, self.too_large)
