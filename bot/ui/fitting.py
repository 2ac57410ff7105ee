"""Blocks of words as markdown that fits in one message."""

from collections.abc import Collection, Sequence

from bot.ui.markup import escape, escape_code
from bot.ui.screen import Code, Words

# Discord allows 4,000 characters and fails near 10,000 bytes. Counting bytes keeps both.
TEXT_BUDGET = 3900


def fit(blocks: Sequence[Words], files: Collection[str]) -> list[str]:
    """Markdown for each block. Where they are too long together, the longest is cut first."""
    written = [_write(block, _lines(block)) for block in blocks]
    excess = sum(map(_size, written)) - TEXT_BUDGET
    while excess > 0:
        longest = max(range(len(blocks)), key=lambda index: _size(written[index]))
        before = _size(written[longest])
        written[longest] = _cut(blocks[longest], max(before - excess, before // 4), files)
        excess -= before - _size(written[longest])
    return written


def _cut(block: Words, room: int, files: Collection[str]) -> str:
    whole_in = block.whole_in if isinstance(block, Code) and block.whole_in in files else None
    notice = "\n-# The list is cut here" + (f", and whole in {whole_in}." if whole_in else ".")
    room -= _size(_write(block, []) + notice)
    kept = []
    for line in _lines(block):
        room -= _size(line)
        if room < 0:
            break
        kept.append(line)
    return _write(block, kept) + notice


def _lines(block: Words) -> list[str]:
    if isinstance(block, Code):
        return [escape_code(line) for line in block.lines]
    return [block.prefix + escape(line) for line in block.lines]


def _write(block: Words, lines: list[str]) -> str:
    return "\n".join(["```", *lines, "```"] if isinstance(block, Code) else lines)


def _size(text: str) -> int:
    return len(text.encode()) + 1
