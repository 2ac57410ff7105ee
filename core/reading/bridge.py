"""Bridge deals in Portable Bridge Notation, where dots separate a hand's four suits."""

import re

_DEAL_TAG = re.compile(r'\[Deal {1,9}"([^"\n]{0,200})"\]', re.IGNORECASE)
# The auction and the play repeat the deal's cards, so they are removed.
_CALLS_AND_PLAYS = r"(?:\n(?: *(?:[1-7](?:NT|[SHDC])|[SHDC][2-9TJQKA]|Pass|AP|XX?|[-*+]|=\d=))+ *$)"
_BESIDE_THE_DEAL = re.compile(
    rf'\[(?:Auction|Play) "\w?"\]{_CALLS_AND_PLAYS}*+|\[(?!Deal )\w+ "[^"\n]{{0,300}}"\]'
    r"|\{[^{}]{0,2000}\}|^%.*|;.*",
    re.IGNORECASE | re.MULTILINE,
)
_SEAT = r"(?:\b(?:[NESW]|north|east|south|west)(?:: ?| ))?"
_SUIT = r"((?:10|[2-9TJQKA]){0,13}|-)"
_HAND = re.compile(
    rf"{_SEAT}(?<![\w.]){_SUIT}\.{_SUIT}\.{_SUIT}\.{_SUIT}(?![\w.])(?: -(?!\w))*", re.IGNORECASE
)


def with_hands_as_cards(text: str) -> str:
    """Rewrite bridge hands as card codes, without changing any line's number.

    >>> with_hands_as_cards('[Deal "N:AK.Q..2 - - -"]\\n[Contract "5C"]')
    'AS KS QH 2C\\n'
    """
    is_tagged = "[Deal " in text and _DEAL_TAG.search(text)
    if not (
        is_tagged or (text.count(".") > 2 and any(map(_is_surely_a_hand, _HAND.finditer(text))))
    ):
        return text
    if is_tagged:
        text = _BESIDE_THE_DEAL.sub(lambda other: "\n" * other[0].count("\n"), text)
        text = _DEAL_TAG.sub(r"\1", text)
    return _HAND.sub(_as_cards, text)


def _is_surely_a_hand(hand: re.Match[str]) -> bool:
    """Rule out dates (no letter) and dotted ranks such as A.K.Q.10 (one rank per part)."""
    suits = hand.groups()
    return any(map(str.isalpha, "".join(suits))) and max(map(len, suits)) > 1 and "10" not in suits


def _as_cards(hand: re.Match[str]) -> str:
    suits = zip("SHDC", hand.groups(), strict=True)
    cards = [rank.upper() + suit for suit, ranks in suits for rank in re.findall(r"10|\w", ranks)]
    return " ".join(cards) or hand[0]
