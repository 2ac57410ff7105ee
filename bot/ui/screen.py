"""What a feature shows: a list of blocks, or a form."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Literal, NamedTuple
from zlib import crc32

from bot.ui.markup import Line, Plain
from core.language import ENGLISH, Language

# More lines than fit in any message, so any beyond these need not be generated.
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
    """Lines in a code block. If they are cut, a notice points to the attached file `whole_in`."""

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
    """A picture of cards. Its `text` is shown by the Text button, or where pictures are off."""

    draw: Callable[..., bytes]  # called with `four_colour`, and only if the picture is sent
    alt: Plain
    text: Callable[[], Iterable[Words | Download]]
    is_spelled_out: bool = False  # whether the screen's other blocks already show that text


@dataclass(frozen=True)
class Photo:
    """A JPEG, which is simply left out where pictures cannot be shown."""

    content: bytes
    alt: Plain
    legend: Small | None = None


class Button(NamedTuple):
    """`action` names the feature's move, view or action that a press calls with `arg`."""

    label: Plain
    action: str
    arg: str = ""
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    disabled: bool = False


class Buttons:
    """Rows of buttons. More than three in a row wrap on a phone, unless the labels are tiny."""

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
    takes: range = range(1, 2)  # how many options may be picked


class Divider:
    """A thin line between two parts of a screen."""


class Edge:
    """Ends the coloured frame. Later blocks get the message's full width, which a phone needs."""


Block = Text | Code | Cards | Photo | Download | Buttons | Menu | Divider | Edge


class Screen:
    def __init__(self, *blocks: Block | None, accent: Accent = Accent.FELT) -> None:
        self.blocks = [block for block in blocks if block]
        self.accent = accent

    @property
    def menus(self) -> tuple[Menu, ...]:
        return tuple(block for block in self.blocks if isinstance(block, Menu))

    def fingerprint(self) -> str:
        """Return a checksum of the cards pictured, to detect when a screen shows other cards."""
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
    """A form's field for uploading one file."""

    label: Plain
    hint: Plain | None = None
    is_optional: bool = True


@dataclass(frozen=True)
class Choice:
    """A form's menu, from which one option is picked."""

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
