"""Bridge deals in Portable Bridge Notation, where dots part a hand's four suits."""

import re

from core.messages import say
from core.reading.findings import Findings, Line
from core.reading.lines import numbered_lines
from core.reading.outline import Outline
from core.reading.phrases import Phrases

_DEAL_TAG = re.compile(r'\[Deal {1,9}"([^"\n]{0,200})"', re.IGNORECASE)
_SEAT = re.compile(r"\b(?:[NESW]|north|east|south|west)(?::| )", re.IGNORECASE)
_SUIT = r"((?:10|[2-9TJQKA]){0,13}|-)"
_HAND = re.compile(rf"(?<![\w.]){_SUIT}\.{_SUIT}\.{_SUIT}\.{_SUIT}(?![\w.])", re.IGNORECASE)
_ADVICE = say("A hand is four suits with dots between, like AKQ2.T98.765.J43.")


def read_deals(text: str, phrases: Phrases) -> Findings | None:
    """With a Deal tag, only that counts: the auction and the play name its cards again."""
    is_tagged = _DEAL_TAG.search(text)
    if not (is_tagged or (text.count(".") > 2 and any(map(_is_sure, _HAND.finditer(text))))):
        return None
    outline = Outline(phrases)
    for line in numbered_lines(text):
        if not is_tagged and line.text.count(".") > 1:
            _read_deal(line, line.text, outline)
        elif not is_tagged:
            outline.line(line)
        elif "[deal " in line.text.lower() and not line.text.startswith(("%", ";")):
            _read_deal(line, " ".join(_DEAL_TAG.findall(line.text)) or line.text, outline)
        elif line.text.strip():
            outline.found.skipped.append(line)
    return outline.finish()


def _is_sure(hand: re.Match[str]) -> bool:
    """A letter tells a hand from a date, and a suit of two cards from ranks with dots between."""
    has_letter = any(map(str.isalpha, hand[0]))
    return has_letter and max(map(len, hand.groups())) > 1 and "10" not in hand.groups()


def _read_deal(line: Line, deal: str, outline: Outline) -> None:
    for word in re.split(r'[\s,;"`]+', _SEAT.sub(" ", deal)):
        if hand := _HAND.fullmatch(word):
            for suit, ranks in zip("♠♥♦♣", hand.groups(), strict=True):
                for rank in re.findall(r"10|\w", ranks):
                    outline.cards(line, outline.phrases.read(rank + suit))
        elif word.strip("-"):
            outline.found.problem(Line(line.number, word), _ADVICE)
