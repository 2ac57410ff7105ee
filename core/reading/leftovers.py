"""Makes sure that no card is lost with the cells that a table's reading ignores."""

from collections.abc import Iterable

from core.cards import AnyCard, Card, Rank, Suit
from core.reading.doubts import ONLY_WHAT_YOU_HAVE
from core.reading.grammar import Grammar, Phrase
from core.reading.tally import quote
from core.reading.vocabulary import GONE, RANKS, SUITS

_SCORES = {
    Rank.JACK: (10, 11),
    Rank.QUEEN: (10, 12),
    Rank.KING: (10, 13),
    Rank.ACE: (1, 11, 14),
}


def loss(cell: str, role: str, taken: set[AnyCard], grammar: Grammar) -> str:
    """Why a cell cannot be ignored, given its column's role and what its row gave; or ""."""
    said = grammar.read(cell)
    grammar.budget.spend(0.15 + len(said.shape) / 100)
    # "No" alone may answer any question, but "not found" answers one.
    if "!" in said.shape and (len(said.shape) > 1 or said.texts[0] in GONE):
        return ONLY_WHAT_YOU_HAVE
    if _says_more(said, role, taken):
        return (
            f'"{quote(cell, 20)}" would be left out, but may be a card or a part of one. '
            "Give each card its own rank and suit, or remove that column."
        )
    return ""


def may_be_ranks(words: list[str], taken: Iterable[Phrase], *, leads: bool) -> bool:
    """Whether a column's numbers could all be ranks, and neither count its rows nor score them."""
    if not all(word.isdecimal() and word.lstrip("0") in RANKS for word in words if word):
        return False
    numbers = [int(word) for word in words if word]
    if not numbers or (leads and numbers[0] == 1 and numbers == sorted(set(numbers))):
        return False
    scored = [
        (int(word), card.rank)
        for word, phrase in zip(words, taken, strict=True)
        for card in phrase.meaning
        if word and isinstance(card, Card)
    ]
    # "Spades;10;K" could be either, but a list with a line for each suit has only four.
    is_telling = len(scored) > len(Suit) or any(rank not in _SCORES for _, rank in scored)
    return not is_telling or any(n not in _SCORES.get(rank, (rank,)) for n, rank in scored)


def _says_more(cell: Phrase, role: str, taken: set[AnyCard]) -> bool:
    """Whether a cell that is to be ignored names a card, a suit or a rank that its row does not."""
    if cell.cards and (cell.is_clean or role != "other"):  # A picture's address may spell anything.
        return not set(cell.meaning) <= taken
    if role == "owner" or "w" in cell.shape or "L" in cell.shape:  # Jack may sit at seat S.
        return False
    suits = {card.suit for card in taken if isinstance(card, Card)}
    ranks = {card.rank for card in taken if isinstance(card, Card)}
    return bool(suits or not taken) and any(
        (kind == "S" and SUITS[text] not in suits)
        or ((kind == "R" or (kind == "N" and role == "rank")) and RANKS[text] not in ranks)
        or kind == "M"
        for kind, text in zip(cell.shape, cell.texts, strict=True)
    )
