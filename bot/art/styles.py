"""The sizes and layouts of card that the pictures use. Every measure is in pixels."""

from dataclasses import dataclass
from enum import IntEnum, auto


@dataclass(frozen=True, eq=False)  # Hashed by identity, which keeps cache look-ups cheap.
class Style:
    width: int
    height: int
    rank_size: int
    suit_size: int
    pip_size: int
    # How far the outermost pips stand from the centre, across and down.
    pip_reach: tuple[int, int] = (0, 0)
    step: int = 0  # how much of a card shows from under the next
    # Whether cards overlap down a column. The suit then stands beside the rank, not below.
    downward: bool = False
    radius: int = 11
    border: int = 5  # the unprinted edge, wide enough for a square face to clear the round corners
    # Whether the card is too small for a full face, and has one index and one pip or portrait.
    bold: bool = False

    @property
    def printed(self) -> tuple[int, int]:
        """The size of what is inside the border."""
        return self.width - 2 * self.border, self.height - 2 * self.border

    def span(self, count: int) -> int:
        """Return the length of a fan of this many cards."""
        return (count - 1) * self.step + (self.height if self.downward else self.width)


class Finish(IntEnum):  # Hashed as an int, which keeps cache look-ups cheap.
    PLAIN = auto()
    LIT = auto()  # edged in gold
    DIMMED = auto()
    MISSING = auto()  # a dark gap with a dashed edge


ROW = Style(140, 178, rank_size=43, suit_size=34, pip_size=19, pip_reach=(14, 60), step=48)
COLUMN = Style(
    144, 210, rank_size=35, suit_size=34, pip_size=27, pip_reach=(35, 45), step=47, downward=True
)
NARROW_COLUMN = Style(
    90, 156, rank_size=35, suit_size=33, pip_size=16, pip_reach=(22, 25), step=47, downward=True
)
SMALL = Style(112, 148, rank_size=32, suit_size=26, pip_size=16, pip_reach=(12, 48))
LARGE = Style(
    250, 350, rank_size=54, suit_size=40, pip_size=50, pip_reach=(42, 110), radius=20, border=9
)

# For the games at a table, whose pictures a phone shows at about half their size.
HAND = Style(88, 120, rank_size=38, suit_size=31, pip_size=46, step=42, radius=10, bold=True)
TOP = Style(112, 148, rank_size=42, suit_size=33, pip_size=66, bold=True)
MINI = Style(46, 78, 34, 29, pip_size=0, step=42, radius=8, border=4, bold=True)
TAG = Style(78, 44, 31, 28, pip_size=0, downward=True, radius=8, border=4, bold=True)
MEDIUM = Style(160, 224, 44, 34, pip_size=28, pip_reach=(22, 72), radius=14, border=6)
PACKET = Style(44, 60, 0, 0, pip_size=0, step=14, radius=6, border=3)  # Only ever face down.
