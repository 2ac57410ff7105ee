"""Turning text blocks into markdown that fits in one message."""

from collections.abc import Collection, Sequence
from math import ceil

from bot.ui.markup import escape, escape_code
from bot.ui.screen import Code, Words
from core.language import ENGLISH, Language
from core.messages import say

# Discord allows 4,000 characters, and fails near 10,000 bytes.
TEXT_BUDGET = 3900
_BYTES_PER_CHARACTER = 2.5


def fit(blocks: Sequence[Words], files: Collection[str], language: Language = ENGLISH) -> list[str]:
    """Return each block's markdown. To fit, cut the longest first, and then drop the last ones."""
    written = [_write(block, _lines(block, language)) for block in blocks]
    while (excess := sum(map(_size, written)) - TEXT_BUDGET) > 0:
        longest = max(range(len(blocks)), key=lambda index: len(written[index]))
        before = _size(written[longest])
        cut = _cut(blocks[longest], max(before - excess, before // 4), files, language)
        if _size(cut) >= before:
            return _drop_last_blocks(written, _notice(None, language))
        written[longest] = cut
    return written


def _drop_last_blocks(written: list[str], notice: str) -> list[str]:
    room, kept = TEXT_BUDGET - _size(notice), 0
    while (room := room - _size(written[kept])) >= 0:
        kept += 1
    return [*written[:kept], notice, *[""] * (len(written) - kept - 1)]


def _cut(block: Words, room: int, files: Collection[str], language: Language) -> str:
    whole_in = block.whole_in if isinstance(block, Code) and block.whole_in in files else None
    notice = "\n" + _notice(whole_in, language)
    room -= _size(_write(block, []) + notice)
    kept = []
    for line in _lines(block, language):
        room -= _size(line)
        if room < 0:
            break
        kept.append(line)
    return _write(block, kept) + notice


def _notice(whole_in: str | None, language: Language) -> str:
    in_file = say("The list is cut here, and whole in {file}.", file=whole_in)
    return "-# " + escape(in_file if whole_in else say("The list is cut here."), language)


def _lines(block: Words, language: Language) -> list[str]:
    if isinstance(block, Code):
        return [escape_code(language.text(line)) for line in block.lines]
    return [block.prefix + escape(line, language) for line in block.lines]


def _write(block: Words, lines: list[str]) -> str:
    return "\n".join(["```", *lines, "```"] if isinstance(block, Code) else lines)


def _size(text: str) -> int:
    """Measure text against the tighter limit, characters or bytes. An emoji may count as two."""
    characters = len(text.encode("utf-16-le")) // 2
    return max(characters, ceil(len(text.encode()) / _BYTES_PER_CHARACTER)) + 1
