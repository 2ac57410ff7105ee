"""Escaping for Discord. Only a `Markup` can format text, ping, or change the text's direction."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from core.cards import AnyCard, Suit
from core.language import ENGLISH, Language
from core.members import Member
from core.messages import Listed, Message

_ZERO_WIDTH_SPACE = "\u200b"
# Control characters, line breaks, lone surrogates and all that can reorder a line.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]+"
)
# discord.py's escape_markdown lets mentions, headings, lists and a second link through.
_SYNTAX = re.compile(r"[\\*_~`|\[\]<>#]|:(?=\S)|^ *[-+]|^ *\d+\.(?= |$)")
# No backslash stops a mention or a bare link such as discord.gg/invite.
_MENTION_OR_LINK = re.compile(r"@|www(?=\.)|\w(?=\.[a-z]{2,}/)", re.IGNORECASE)
# Unicode's blocks for Hebrew, Arabic and every other script that runs from right to left.
_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff]"
# Words in such a script, and what joins them within a name. A comma or a number ends a name.
_RTL_WORDS = re.compile(f"{_RTL}(?:[ .'\u0300-\u036f\u200c\u200d-]*{_RTL})*")
_ISOLATED = "\u2068{}\u2069"


@dataclass(frozen=True, slots=True)
class Markup:
    """A markdown template, whose values are escaped. It is not translated, so holds no words."""

    template: str
    values: tuple[object, ...] = ()


# A `str` is not translated, so Croupier's own sentences must be `Message`s.
Plain = str | Message | Listed | Member | AnyCard | Suit
Line = Plain | Markup


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def tidy_name(name: str) -> str:
    """Put a name on one line, without unprintable characters or repeated spaces."""
    return " ".join(printable(name).split())


def escape(line: object, language: Language = ENGLISH) -> str:
    if isinstance(line, Markup):
        return line.template.format(*[escape(value, language) for value in line.values])
    done = run = ""  # Neighbouring pieces are escaped together, since they can form syntax.
    for piece in language.pieces(line):
        if isinstance(piece, Markup):
            done, run = done + _escape_text(run) + escape(piece, language), ""
        else:
            run += str(piece)
    return done + _escape_text(run)


@lru_cache(maxsize=1024)
def _escape_text(text: str) -> str:
    escaped = _SYNTAX.sub(_backslash_last, printable(text))
    return _isolate(_MENTION_OR_LINK.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", escaped))


def escape_code(line: str) -> str:
    """Escape a line of a code block: backticks could end it, and mentions still work inside it."""
    return _isolate(printable(line).replace("`", "ˋ").replace("@", f"@{_ZERO_WIDTH_SPACE}"))


def markup(template: str, *values: object) -> Markup:
    return Markup(template, values)


def bold(text: Line) -> Markup:
    return markup("**{}**", text)


def small(text: Line) -> Markup:
    """A whole line in small print."""
    return markup("-# {}", text)


def mention(member: Member) -> Markup:
    """Mention a member. Discord shows their name, so a right-to-left one is isolated."""
    tag = f"<@{member.id}>"
    return Markup(_ISOLATED.format(tag) if _RTL_WORDS.search(member.name) else tag)


def command_link(name: str, command_id: int | None) -> Markup:
    """Link to a command, so that a tap types it. Without its id, show its name in bold."""
    return Markup(f"</{name}:{command_id}>") if command_id else markup("**/{}**", name)


def relative_time(moment: datetime) -> Markup:
    """Shown in the reader's own language and kept up to date, as "in 2 hours"."""
    return Markup(f"<t:{int(moment.timestamp())}:R>")


def clock_time(moment: datetime) -> Markup:
    """Shown in the reader's own time zone, as "9:41:30"."""
    return Markup(f"<t:{int(moment.timestamp())}:T>")


def day_and_time(moment: datetime) -> Markup:
    """Shown in the reader's own time zone, as "Friday, 8 January 2027 20:00"."""
    return Markup(f"<t:{int(moment.timestamp())}:F>")


def _isolate(line: str) -> str:
    """Isolate right-to-left words, so that they do not reorder the numbers and names nearby."""
    if line.isascii():
        return line
    return _RTL_WORDS.sub(lambda words: _ISOLATED.format(words[0]), line)


def _backslash_last(found: re.Match[str]) -> str:
    return f"{found[0][:-1]}\\{found[0][-1]}"
