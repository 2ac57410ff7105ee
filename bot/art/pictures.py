"""The pictures of hands, decks, duels and the trick: cards in, PNG bytes out."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from bot.art.backs import PILE_WIDTH, pile
from bot.art.felt import GAP, Felt
from bot.art.ornaments import winners_crown
from bot.art.signs import badge, column_heading, label, plate_mask, player_label, result_marker
from bot.art.styles import COLUMN, LARGE, NARROW_COLUMN, ROW, SMALL, Finish, Style
from core.cards import JOKER, PACK_SUITS, STANDARD_DECK, AnyCard, Card, Rank, Suit

_Rows = tuple[tuple[AnyCard, ...], ...]

_ROW_PITCH = ROW.height + GAP
_BY_SUIT = {suit: [card for card in STANDARD_DECK if card.suit is suit] for suit in Suit}


def hands(hands: Sequence[Sequence[Card]], *, four_colour: bool = False) -> bytes:
    """Draw a row for each player's hand, under the player's number."""
    headroom = 26
    felt = _lay_rows(hands, four_colour, headroom)
    for row in range(len(hands)):
        felt.put(player_label(row + 1), 4, row * (_ROW_PITCH + headroom) - 5)
    return felt.png()


def deck(cards: Sequence[Card], *, four_colour: bool = False) -> bytes:
    """Draw cards in the order given, thirteen to a row."""
    rows = [cards[start : start + len(Rank)] for start in range(0, len(cards), len(Rank))]
    return _lay_rows(rows, four_colour).png()


def pack(counts: Mapping[AnyCard, int], *, four_colour: bool = False) -> bytes:
    """Draw each card once, sorted, with a badge for its count if that is above one."""
    badges = {card: count for card, count in counts.items() if count > 1}
    rows = _by_suit(counts, PACK_SUITS)
    return _add_badges(_lay_rows(rows, four_colour), rows, badges, are_missing=False).png()


def gaps(
    expected: Mapping[AnyCard, int], missing: Mapping[AnyCard, int], *, four_colour: bool = False
) -> bytes:
    """Draw a deck with gaps. Where it should hold several of a card, a badge counts those gone."""
    absent = {card: count for card, count in missing.items() if count > 0}
    badges = {card: count for card, count in absent.items() if expected.get(card, 0) > 1}
    rows = _by_suit(expected, tuple(Suit))
    felt = _whole_deck(rows, four_colour).copy()
    for number, row in enumerate(rows):
        finishes = [Finish.MISSING if card in absent else Finish.PLAIN for card in row]
        places = [place for place, card in enumerate(row) if card in absent]
        # The card after a gap is redrawn too, since its tile includes the gap's edge.
        changed = {*places, *(place + 1 for place in places)} - {len(row)}
        felt.fan(row, ROW, 0, number * _ROW_PITCH, finishes, only=changed)
    return _add_badges(felt, rows, badges, are_missing=True).png()


def duel(
    left: Card | None, right: Card | None, *, winner: int | None = None, four_colour: bool = False
) -> bytes:
    """Draw two large cards, face down if None, and crown the winner: 0 is left, and 1 right."""
    crown, between = 56, 36
    headroom = 0 if winner is None else crown + 4
    felt = Felt(2 * LARGE.width + between, LARGE.height + headroom, four_colour)
    for side, card in enumerate((left, right)):
        x = side * (LARGE.width + between)
        if side == winner:
            _crowned(felt, card, LARGE, x, headroom, crown)
        else:
            felt.fan([card], LARGE, x, headroom)
    return felt.png()


def duels(
    games: Sequence[tuple[Card, Card, int]],
    *,
    numbers: Sequence[int] = (),
    is_own: bool = False,
    four_colour: bool = False,
) -> bytes:
    """Draw finished games, each given as (left, right, winner), numbered by `numbers` or from 1.

    With `is_own`, the left cards are the viewer's. A tick or a cross replaces the crowns.
    """
    across = 1 if len(games) <= 2 else 2
    number, crown, between = 42, 30, 48
    headroom = 0 if is_own else crown + 2
    pitch_x = number + 2 * SMALL.width + GAP + between
    footroom = result_marker(True).height + 4 if is_own else 0
    pitch_y = headroom + SMALL.height + footroom + GAP
    rows = math.ceil(len(games) / across)
    felt = Felt(across * pitch_x - between, rows * pitch_y - GAP, four_colour)
    for place, (left, right, winner) in enumerate(games):
        x, y = place % across * pitch_x, place // across * pitch_y + headroom
        sign = label(str(numbers[place] if numbers else place + 1), 38)
        felt.put_centred(sign, x + number // 2 - 4, y + SMALL.height // 2)
        for side, card in enumerate((left, right)):
            card_x = x + number + side * (SMALL.width + GAP)
            if side != winner:
                felt.fan([card], SMALL, card_x, y, [Finish.DIMMED])
            elif is_own:
                felt.fan([card], SMALL, card_x, y, [Finish.PLAIN if side else Finish.LIT])
            else:
                _crowned(felt, card, SMALL, card_x, y, crown)
        if is_own:
            mark = result_marker(winner == 0)
            felt.put(mark, x + number + (SMALL.width - mark.width) // 2, y + SMALL.height + 4)
    return felt.png()


def columns(
    cards: Sequence[Card],
    count: int,
    *,
    lit: Collection[Card] | None = None,
    chosen: int | None = None,
    four_colour: bool = False,
) -> bytes:
    """Deal cards row by row into columns. Highlight any in `lit`, and then dim the others."""
    style, between = (COLUMN, 20) if count <= 4 else (NARROW_COLUMN, GAP)
    pitch, headroom = style.width + between, 48
    height = headroom + style.span(math.ceil(len(cards) / count))
    felt = Felt(count * pitch - between, height, four_colour)
    for column in range(count):
        dealt = cards[column::count]
        finishes = None
        if lit is not None:
            finishes = [Finish.LIT if card in lit else Finish.DIMMED for card in dealt]
        felt.fan(dealt, style, column * pitch, headroom, finishes)
        felt.put(column_heading(column, style.width, column == chosen), column * pitch, -2)
    return felt.png()


def reveal(secret: Card, dealt: int, *, four_colour: bool = False) -> bytes:
    """Draw the secret card, beside a pile of the cards that were dealt before it."""
    beside = PILE_WIDTH + GAP if dealt else 0
    felt = Felt(beside + LARGE.width, LARGE.height, four_colour)
    if dealt:
        felt.put(pile(dealt), 0, 10)
        felt.put_centred(label(f"×{dealt}", 32), PILE_WIDTH // 2, LARGE.height - 30)
    felt.fan([secret], LARGE, beside, 0, [Finish.LIT])
    return felt.png()


def _crowned(felt: Felt, card: Card | None, style: Style, x: int, y: int, crown: int) -> None:
    felt.fan([card], style, x, y, [Finish.LIT])
    felt.put_centred(winners_crown(crown), x + style.width // 2, y - crown // 2 - 5)


def _by_suit(counts: Mapping[AnyCard, int], suits: Sequence[Suit]) -> _Rows:
    rows: list[list[AnyCard]] = [
        [card for card in _BY_SUIT[suit] if counts.get(card)] for suit in suits
    ]
    rows = [row for row in rows if row] or [[]]
    if counts.get(JOKER):
        rows[-1].append(JOKER)  # A row of its own would shrink all the others.
    return tuple(map(tuple, rows))


def _lay_rows(rows: Sequence[Sequence[AnyCard]], four_colour: bool, headroom: int = 0) -> Felt:
    pitch = _ROW_PITCH + headroom
    felt = Felt(ROW.span(max(map(len, rows))), pitch * len(rows) - GAP, four_colour)
    for number, row in enumerate(rows):
        felt.fan(row, ROW, 0, number * pitch + headroom)
    return felt


# `gaps` changes only a few cards of a deck, so it draws on a copy of this.
_whole_deck = lru_cache(maxsize=2)(_lay_rows)


def _add_badges(felt: Felt, rows: _Rows, badges: Mapping[AnyCard, int], are_missing: bool) -> Felt:
    for number, row in enumerate(rows if badges else ()):
        bottom = number * _ROW_PITCH + ROW.height - 5
        for place, card in enumerate(row):
            if card in badges:
                sprite = badge(badges[card], are_missing)
                x, y = place * ROW.step + 4, bottom - sprite.height
                felt.put(sprite, x, y, plate_mask(*sprite.size))
    return felt
