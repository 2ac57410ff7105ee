"""What a feature shows: a list of blocks, or a form."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Literal, NamedTuple
from zlib import crc32

from bot.ui.markup import Line, Plain
from core.language import ENGLISH, Language

# More lines than fit in any message. A longer list is never written out just to be cut.
_MOST_LINES = 500


class Accent(IntEnum):
    FELT = 0x1F8A55
    GOLD = 0xE3B341
    GREY = 0x80848E
    RED = 0xD9534F


class Text:
    prefix = ""

    def __init__(self, *lines: Line | None) -> None:
        self.lines = [line for line in lines if line is not None]


class Heading(Text):
    prefix = "### "


class Small(Text):
    prefix = "-# "


class Code:
    """Lines in a code block. If they must be cut, the reader is sent to the file `whole_in`."""

    def __init__(self, lines: Iterable[Plain], whole_in: str | None = None) -> None:
        self.lines = list(islice(lines, _MOST_LINES))
        self.whole_in = whole_in


Words = Text | Code


@dataclass(frozen=True)
class Download:
    name: str
    content: Callable[[Language], bytes]  # called only if the file is sent
    instead: Sequence[Words] = ()  # shown in its place where files may not be attached


@dataclass(frozen=True)
class Cards:
    """A picture of cards. The screen gets a Text button, and text where it can have no picture."""

    draw: Callable[..., bytes]  # called with `four_colour`, and only if the picture is sent
    alt: Plain
    text: Callable[[], Iterable[Words | Download]]
    is_spelled_out: bool = False  # whether the screen shows that text anyway


@dataclass(frozen=True)
class Photo:
    """A JPEG. It only adds to what the screen says, so where it cannot be shown it is left out."""

    content: bytes
    alt: Plain
    legend: Small | None = None


class Button(NamedTuple):
    """`action` names a move, view or action of the screen's feature, which is handed `arg`."""

    label: Plain
    action: str
    arg: str = ""
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


class Buttons:
    """More than three to a row wrap on a phone, unless their labels are as short as a card's."""

    def __init__(self, *buttons: Button | None, per_row: int = 3) -> None:
        self.per_row = per_row
        self.buttons = [button for button in buttons if button]


class Option(NamedTuple):
    label: Plain
    arg: str
    detail: Plain | None = None
    is_chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: Plain
    action: str
    options: Sequence[Option]
    takes: range = range(1, 2)  # how many of them


class Divider:
    """A thin line between two parts of a screen."""


class Edge:
    """Ends the coloured frame. What follows has the message's whole width, which a phone needs."""


Block = Text | Code | Cards | Photo | Download | Buttons | Menu | Divider | Edge


class Screen:
    def __init__(self, *blocks: Block | None, accent: Accent = Accent.FELT) -> None:
        self.blocks = [block for block in blocks if block]
        self.accent = accent

    def fingerprint(self) -> str:
        """Tells the cards on this screen from other cards."""
        alts = "".join(ENGLISH.text(block.alt) for block in self.blocks if isinstance(block, Cards))
        return f"{crc32(alts.encode()):x}"

    def text_form(self) -> list[Words | Download]:
        return [
            words for block in self.blocks if isinstance(block, Cards) for words in block.text()
        ]


@dataclass(frozen=True)
class Field:
    name: str
    label: Plain
    longest: int
    hint: Plain | None = None
    example: Plain | None = None
    value: str | None = None
    is_optional: bool = False
    has_lines: bool = False


@dataclass(frozen=True)
class Upload:
    """A form's place for one file."""

    label: Plain
    hint: Plain | None = None
    is_optional: bool = True


@dataclass(frozen=True)
class Choice:
    """A form's menu, for one of its options."""

    name: str
    label: Plain
    options: Sequence[Option]
    hint: Plain | None = None


@dataclass(frozen=True)
class Form:
    title: Plain
    action: str
    fields: Sequence[Field | Upload | Choice]
    arg: str = ""
    note: Plain | None = None  # shown above the fields
