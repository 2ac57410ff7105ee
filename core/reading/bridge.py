"""Bridge deals in Portable Bridge Notation, where dots part a hand's four suits."""

import re

from core.messages import say
from core.reading.findings import Findings, Line
from core.reading.lines import numbered_lines
from core.reading.outline import Outline
from core.reading.phrases import Phrases

_DEAL_TAG = re.compile(r'\[Deal\s{1,9}"([^"\n]{0,200})"', re.IGNORECASE)
_SEAT = re.compile(r"\b(?:[NESW]|north|east|south|west)(?::| )", re.IGNORECASE)
_SUIT = r"((?:10|[2-9TJQKA]){0,13}|-)"
_HAND = re.compile(rf"(?<![\w.]){_SUIT}\.{_SUIT}\.{_SUIT}\.{_SUIT}(?![\w.])", re.IGNORECASE)
_ADVICE = say("A hand is four suits with dots between, like AKQ2.T98.765.J43.")


def read_deals(text: str, phrases: Phrases) -> Findings | None:
    """With a Deal tag, only that counts: the auction and the play name its cards again."""
    is_tagged = "[" in text and _DEAL_TAG.search(text)
    if not (is_tagged or (text.count(".") > 2 and _has_hand(text))):
        return None
    outline = Outline(phrases)
    for line in numbered_lines(text):
        if not is_tagged:
            if _HAND.search(line.text) or line.text.count(".") > 1:
                _read_deal(line, line.text, outline)
            else:
                outline.line(line)
        elif (deals := _DEAL_TAG.findall(line.text)) and not line.text.startswith(("%", ";")):
            _read_deal(line, " ".join(deals), outline)
        elif line.text.lower().startswith("[deal "):
            outline.found.problem(line, _ADVICE)
        elif line.text.strip():
            outline.found.skipped.append(line)
    return outline.finish()


def _has_hand(text: str) -> bool:
    """A letter tells a hand from a date, and a suit of two cards from ranks with dots between."""
    return any(
        re.search("[TJQKA]", hand[0], re.IGNORECASE)
        and max(map(len, hand.groups())) > 1
        and "10" not in hand.groups()
        for hand in _HAND.finditer(text)
    )


def _read_deal(line: Line, deal: str, outline: Outline) -> None:
    for word in re.split(r'[\s,;"`]+', _SEAT.sub(" ", deal)):
        if hand := _HAND.fullmatch(word):
            holdings = zip("shdc", hand.groups(), strict=True)
            codes = [
                rank + suit for suit, ranks in holdings for rank in re.findall(r"10|\w", ranks)
            ]
            if codes:
                outline.cards(line, outline.phrases.read(" ".join(codes).upper()))
        elif word.strip("-"):
            outline.found.problem(Line(line.number, word), _ADVICE)
