"""Bridge deals in Portable Bridge Notation, where dots part a hand's four suits."""

import re

from core.reading import prose
from core.reading.grammar import Phrase
from core.reading.prose import Line
from core.reading.tally import Tally

_DEAL_TAG = re.compile(r'\[Deal\s{1,9}"([^"\n]{0,200})"', re.IGNORECASE)
_SEAT = re.compile(r"\b(?:[NESW]|north|east|south|west):", re.IGNORECASE)
_SUIT = r"((?:10|[2-9TJQKA]){0,13}|-)"
_HAND = re.compile(rf"{_SUIT}\.{_SUIT}\.{_SUIT}\.{_SUIT}", re.IGNORECASE)
_DOTTED = re.compile(r"\.[\w-]{0,14}\.[\w-]{0,14}\.")
_ADVICE = "A hand is four suits with dots between, like AKQ2.T98.765.J43."
_OPENING_LINES = 20


def is_tagged(text: str) -> bool:
    return "[" in text and _DEAL_TAG.search(text) is not None


def opens_with_hands(lines: list[Line]) -> bool:
    return any(_holds_hand(text) for _, text in lines[:_OPENING_LINES])


def read_tagged(lines: list[Line], tally: Tally) -> None:
    """Only the deal counts: the auction and the play name its cards again."""
    for number, text in lines:
        deals = [] if text.startswith(("%", ";")) else _DEAL_TAG.findall(text)
        for deal in deals:
            _read_deal(number, deal, tally)
        if not deals and text.lower().startswith("[deal "):
            tally.problem(number, text, _ADVICE)
        elif not deals:
            tally.skip(number, text)


def read_hands(lines: list[Line], tally: Tally) -> None:
    for number, text in lines:
        if _holds_hand(text):
            _read_deal(number, text, tally)
        elif tally.grammar.read(text).cards or text.count(".") > 1:
            tally.problem(number, text, _ADVICE)
        else:
            prose.pass_over(number, text, tally.grammar.read(text), tally)


def _holds_hand(text: str) -> bool:
    """Without a tag, a letter among the ranks tells a hand from a date or a version number."""
    return _DOTTED.search(text, 0, 200) is not None and any(
        _HAND.fullmatch(word) and re.search("[TJQKA]", word, re.IGNORECASE) and len(word) > 5
        for word in _words(text[:200])
    )


def _words(deal: str) -> list[str]:
    return re.split(r'[\s,;"`]+', _SEAT.sub(" ", deal))


def _read_deal(number: int, deal: str, tally: Tally) -> None:
    for word in _words(deal):
        tally.grammar.budget.spend(0.5)
        hand = _HAND.fullmatch(word.lower())
        holdings = zip("shdc", hand.groups(), strict=True) if hand else ()
        cards = [f"{r} {suit}" for suit, ranks in holdings for r in re.findall(r"10|\w", ranks)]
        if cards:
            tally.add(number, word, Phrase("", [], cards))
        elif word.strip("-."):
            tally.problem(number, word, _ADVICE)
