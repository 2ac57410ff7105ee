"""Takes comments, list numbers and other marks that are not cards out of a folded line."""

import re

from core.reading.budget import Budget
from core.reading.vocabulary import REPORT, SUITS

_ITEM = " § "  # Stands where a list number was, so that the grammar expects a card after it.

_SUIT = f"(?:{'|'.join(SUITS)})"
_PLURAL_SUIT = "(?:spades|hearts|clubs|diamonds)"
_ONLY_SUITS = rf"(?:(?:[ ,;/&]|and ){{0,9}}{_SUIT}(?![^\W\d])){{1,4}}[ ,;.]{{0,9}}$"
_RANK_WORD = "(?:[2-9]|10|two|three|four|five|six|seven|nine|ten|jack|queen|king)"

_COMMENT = re.compile(r"(?<![^\s,;])#(?!\d|\w\b)|(?<!:)//|/\*|^%(?!\w\b)")
_BOT_HEADING = re.compile(r"the missing cards of .{0,200}:(?= ?card1:|[ `*]{0,9}$)")
# "4." and "#4" are list numbers, and so are "4:" and "4 -" unless only suits follow.
_NUMBER = re.compile(
    rf"(?<![^\s,;`*])(?:(\d{{1,9}})(?:\.(?!0\b)|\)|(?::| -+ )"
    rf"(?! ?{_SUIT} ?(?:[,;:]|$|\d+ ?[:-])|{_ONLY_SUITS}))"
    r"|[#(\[](\d{1,9})(?![\w,])[)\].:]?)"
)
_CARD_NUMBER = re.compile(r"\bcard ?#?\d+\b(?! of\b)[:.)]?")
_BEFORE_FIRST_NUMBER = re.compile(r"([^\d♠♥♣♦]{0,80}:)?[\s`*>-]*")

# Each pattern is tried only on lines that hold its clue, which most lines do not.
_REWRITES = tuple(
    (clue, re.compile(pattern), replacement)
    for clue, pattern, replacement in (
        ("\x1b", r"\x1b\[[\d;]{0,20}m", ""),  # A terminal's colours.
        ("<", r"</?(?:b|i|p|br|ul|ol|li|tr|td|span)>", " "),
        ("&nbsp;", "&nbsp;", " "),
        ("```", r"^```[a-z]{3,}$", ""),
        ("'s", r"(?<=\w)'s\b", ""),
        ("n't", r"n't\b", " not"),
        ("s:", rf"^([2-9jqka]|10)s(?=:{_ONLY_SUITS})", r"\1"),  # 2s: Hearts, Clubs
        (".0", r"(?<=\d)\.0\b", ""),
        ("no.", r"\bno\. ?\d+\b[:.)]?", _ITEM),
        ("[", r"\[ \]", " ✗ "),
        ("[", r"\[x\]", " "),
        ("~~", r"~~(?=\w)", " ✗ "),
        ("(", rf"({_PLURAL_SUIT}) \(\d+\)|\(\d+(?: cards)?\)(?=:)", r"\1"),
        # Field names, as in Card(rank='2', suit='spades'). Beside a rank, a value is a score.
        ("rank", r"value\W{1,4}\d+", " "),
        ("suit", r"\b(?:id|score|points)\W{1,4}\d+", " "),
        ("suit", r"\b(?:rank|suit|value|face)['\"]? ?[:=.]", " "),
        ("rank", r"\brank ?[:=]", " "),
        ("jokers", r"\b(?:2|two|both) jokers\b|\bjokers:? 2\b", " joker joker "),
        ("joker", r"\b(?:red|black|big|little|small)[ _-]?(?=joker)|^1 (?=joker)", ""),
        ("joker", r"joker[ _-]?(?:red|black|[12ab](?= ?(?:[,;)'\"]|joker|$)))", "joker "),
        ("x ", r"(^|[,;§]) {0,3}(\d\d?) x ", r"\1 \2x "),
        ("x ", r"\bx (\d\d?)\b", r"x\1"),
        ("as of", rf"\bas of\b(?! {_PLURAL_SUIT})", "date"),
        # Short words are dropped only in their place: anywhere else they may be a damaged card.
        ("i ", r"\bi (?=have|got)", ""),
        (" is ", r"(?<=\w{4}) is |(?<=§ ) is ", " "),
        (" de ", r"\b(?:le|la|el) (?=\w+ de )|\bl'(?=as)", ""),
        ("a ", rf"(, |and |have |got )a (?={_RANK_WORD} of )", r"\1"),
        # Where only spaces part the cards, a leading "A" is an Ace that lost its suit.
        ("a ", rf"^a (?={_RANK_WORD} of \w+(?:[,;.]| and |$))", ""),
        (" y ", r"(?<=\w\w) y ", " and "),
        ("an ", r"\ban (?=ace|eight|8)", ""),
    )
)
_ANY_CLUE = re.compile("|".join(re.escape(clue) for clue, _, _ in _REWRITES))


def split_comment(line: str) -> tuple[str, str]:
    if "missing cards of" in line:
        # The name in the bot's own heading may look like a card, or like a comment.
        line = _BOT_HEADING.sub(f"{REPORT}:", line, count=1)
    if ("#" in line or "/" in line or "%" in line) and (match := _COMMENT.search(line)):
        return line[: match.start()], line[match.end() :]
    return line, ""


def strip(line: str, budget: Budget) -> str:
    line = _without_numbers(line.replace("§", "?"))
    if "card" in line:
        line = _CARD_NUMBER.sub(_ITEM, line)
    if _ANY_CLUE.search(line):
        for clue, pattern, replacement in _REWRITES:
            if clue in line:
                budget.spend(len(line) / 150)
                line = pattern.sub(replacement, line)
    return line


def _without_numbers(line: str) -> str:
    """List numbers open the line and count up. So the 4 in "Spades 3, 4. Hearts 5" is a rank."""
    first = _NUMBER.search(line[:200])
    if not first:
        return line
    number = int(first[1] or first[2])
    if first.start():
        before = _BEFORE_FIRST_NUMBER.fullmatch(line, 0, first.start())
        if not before or (before[1] and number > 1):
            return line
    pieces, end = [line[: first.start()]], first.end()
    for match in _NUMBER.finditer(line, end):
        if match[0] == first[0].replace(str(number), str(number + len(pieces))):
            pieces.append(line[end : match.start()])
            end = match.end()
    return _ITEM.join([*pieces, line[end:]])
