"""Finds the cells that name cards in a table's row or a JSON object. The rest are remarks."""

from typing import NamedTuple

from core.reading.count import Piece
from core.reading.meanings import Context, Shape, role_of
from core.reading.mentions import Clue, Column, Habit, Key, Place, Remark
from core.reading.outline import Outline
from core.reading.tokens import cached_if_short

# The roles of cells that may name a card, with the likeliest to hold the rank first.
_CARD_ROLES = ("rank", "card", "value", None, "suit")
_SHAPES = Shape.CARDS, Shape.SUIT, Shape.RANKS


class Cell(NamedTuple):
    key: Key
    text: str
    role: str | None


Source = tuple[str, list[Cell]]  # text that names cards, and the cells that it was made of


@cached_if_short
def cell_of(text: str, name: str = "", number: int = 0) -> Cell:
    return Cell(Column(name[:200], number), text, role_of(name))


def sources_in(cells: list[Cell], context: Context, *, has_suit: bool = False) -> list[Source]:
    """Find the cells that name cards. `has_suit` says that a heading above gives a suit."""
    shaped = [(context.shape(cell.text), cell) for cell in cells if cell.role in _CARD_ROLES]
    wholes, suits, ranks = [[cell for own, cell in shaped if own is shape] for shape in _SHAPES]
    if wholes and (not (suits and ranks) or any(cell.role == "card" for cell in wholes)):
        first, *others = sorted(wholes, key=lambda cell: cell.role != "card")
        # "AS" beside "Ace of Spades" may repeat it. "AS" beside "AS" is another card.
        cards = others and context.phrase(first.text).cards
        more = [c for c in others if c.text == first.text or context.phrase(c.text).cards != cards]
        return [(cell.text, [cell]) for cell in (first, *more) if cell.role != "suit" or not more]
    if not ranks:
        return []
    rank = min(ranks, key=_rank_priority)
    suit = max(suits, key=lambda cell: cell.role == "suit", default=None)
    if not suit:  # Without a suit, "As" is the Ace of Spades, and not the French for Ace.
        has_suit &= not any(cell.text for cell in cells if cell.role == "suit")
        return [(rank.text, [rank])] if has_suit or rank.text.lower() == "as" else []
    # "13 of Spades" is surely a card, while "Spades 13" may be a count.
    is_a_rank = rank.role in ("rank", "value") and rank.text in map(str, range(1, 15))
    text = f"{rank.text} of {suit.text}" if is_a_rank else f"{suit.text} {rank.text}"
    return [(text, [suit, rank])]


def add_record(
    line: int, cells: list[Cell], sources: list[Source], outline: Outline, *outer: Remark
) -> None:
    phrases = [outline.context.phrase(text, outline.suit) for text, _ in sources]
    if not (phrases and all(phrase.mentions for phrase in phrases)):
        text = ", ".join([cell.text for cell in cells if cell.text])
        outline.found.doubts += [Piece(line, text)] if text else []
        return
    used = [cell for _, own in sources for cell in own]
    for phrase, (_, own) in zip(phrases, sources, strict=True):
        # If a row has several columns of cards, their headers become labels.
        keys = [cell.key for cell in own if sources[1:] or not cell.role]
        remarks = [Remark(Place.LABEL, key.name) for key in keys if isinstance(key, Column)]
        for cell in cells:
            if cell.role == "copies" and cell.text.isdecimal() and phrase.cards[1:]:
                count = Clue(Habit.COUNT, cell.text, tuple(set(phrase.cards)), int(cell.text[:9]))
                outline.found.clues.append((count, line))
            elif cell not in used:
                remarks.append(Remark(cell.key, cell.text))
        outline.add(line, phrase, (*(remark for remark in remarks if remark.text), *outer))


def _rank_priority(cell: Cell) -> tuple[bool, bool, int]:
    """Prefer the "rank" column, then a word to a number, since a King's value may be 10."""
    return cell.role != "rank", cell.text.isdecimal(), _CARD_ROLES.index(cell.role)
