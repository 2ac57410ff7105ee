"""Takes comments, list numbers and other marks that are not cards out of a folded line."""

import re

# In what `strip` returns, this sign stands where a list number was.
ITEM = " § "

_COMMENT = re.compile(r"(?<![^\s,;])#(?!\d|\w\b)|(?<!:)//|/\*|^\s*%(?!\w\b)|^\s*--\s\D{8}")
_BOT_HEADING = re.compile(r"the missing cards of .{0,200}:(?=\s*card1:|\W*$)|^\s*```[a-z]+\s*$")
_NUMBER = re.compile(
    r"(?<![^\s,;`*])(?:(\d{1,9})(?:[.)]|(?::| ?-+)(?=\s*(?:\S+\s+\S|[\dshcd]\w|\w[shcd♠♥♣♦])))"
    r"|[#(\[](\d{1,9})[)\].:]?(?![\w,]))"
)
_FIRST_NUMBER = re.compile(r"(?:[^\d♠♥♣♦]{0,80}:)?[\s`*>-]*")
_SUIT_NAME = r"(?:spades|hearts|clubs|diamonds)"

# Each pattern is tried only on lines that hold its clue, which most lines do not.
_REWRITES = tuple(
    (clue, re.compile(pattern), replacement)
    for clue, pattern, replacement in (
        ("card", r"\bcard ?#?\d+\b(?! of\b)[:.)]?", ITEM),
        ("[", r"\[ \]", " ✗ "),
        ("[x]", r"\[x\]", " "),
        ("~~", r"~~+(?=\w)", " ✗ "),
        ("(", rf"({_SUIT_NAME}) \(\d+\)|\(\d+(?: cards)?\)(?=:)", r"\1"),
        ("jokers", r"\b(?:2|two|both) jokers\b|\bjokers:? 2\b", " joker joker "),
        ("joker", r"\b(?:red|black|big|little|small)[ _-]?(?=joker)|^1 (?=joker)", ""),
        ("joker", r"joker(?:[ _-]?(?:red|black|[12ab](?=\s*(?:[^\w\s♠♥♣♦]|joker|$))))", "joker "),
        (" x ", r"(^|[,;§]) ?(\d\d?) x ", r"\1 \2x "),
        ("x ", r"\bx (\d\d?)\b", r"x\1"),
        ("as of", rf"\bas of\b(?! {_SUIT_NAME})", "dated"),
    )
)


def split_comment(line: str) -> tuple[str, str]:
    match = _COMMENT.search(line)
    return (line[: match.start()], line[match.end() :]) if match else (line, "")


def split_heading(line: str) -> tuple[str, str, str]:
    """The line around a heading of the bot's own, whose name may look like any card."""
    match = _BOT_HEADING.search(line)
    return (line[: match.start()], match[0], line[match.end() :]) if match else ("", "", line)


def strip(line: str) -> str:
    line = _without_numbers(line.replace("§", "?"))
    for clue, pattern, replacement in _REWRITES:
        if clue in line:
            line = pattern.sub(replacement, line)
    return line


def _without_numbers(line: str) -> str:
    """List numbers open the line and count up. So the 4 in "Spades 3, 4. Hearts 5" is a rank."""
    first = _NUMBER.search(line, 0, 120)
    if not first or not _FIRST_NUMBER.fullmatch(line, 0, first.start()):
        return line
    expected = int(first[1] or first[2])
    if first.start() and ":" in line[: first.start()] and expected > 1:
        return line
    punctuation = first[0].strip("0123456789")

    def mark(match: re.Match[str]) -> str:
        nonlocal expected
        if int(match[1] or match[2]) != expected or match[0].strip("0123456789") != punctuation:
            return match[0]
        expected += 1
        return ITEM

    return _NUMBER.sub(mark, line)
