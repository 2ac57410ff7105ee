"""Adds the ranks of one suit to a phrase: 7, AKQ2, or 2 to 9."""

import re

from core.cards import Card, Rank, Suit
from core.reading.mentions import Form, Habit
from core.reading.phrase import Phrase
from core.reading.tokens import Token
from core.reading.vocabulary import Kind

# Programs write "Spade 4" for one card. People write "Spades" above several.
CLASSIC_SUITS = {suit.singular.lower() for suit in Suit}


def add_ranks(phrase: Phrase, tokens: list[Token], suit: Suit, form: Form = Form.LISTED) -> None:
    ranks = [token for token in tokens if token.kind in (Kind.RANK, Kind.HOLDING)]
    phrase.note_habits(*ranks)
    if len(ranks) == 2:
        add_range(phrase, Card(ranks[0].value, suit), ranks[1].value, tokens)
        return
    if ranks[1:]:  # A dash separates ranks in A-K-7, but may mark a range in A-2-10.
        phrase.doubt(*tokens)
    values = ranks[0].value if ranks[0].kind is Kind.HOLDING else [rank.value for rank in ranks]
    phrase.add([Card(rank, suit) for rank in values], form)


def add_range(phrase: Phrase, first: Card, last: Rank, tokens: list[Token]) -> None:
    """An Ace is low at the start of a range, and high at its end."""
    if first.rank is Rank.ACE:  # "A-2", and "A-7" in a Skat deck, run downwards: the whole suit.
        is_clear = phrase.lowest is Rank.TWO and Rank.TWO < last < Rank.ACE
        top = Rank.KING if last in (phrase.lowest, Rank.ACE) else last
        ranks = [Rank.ACE, *(rank for rank in Rank if phrase.lowest <= rank <= top)]
    else:
        is_clear = first.rank < last
        ranks = [rank for rank in Rank if min(first.rank, last) <= rank <= max(first.rank, last)]
    if " - " in phrase.written(*tokens):  # In "5 6 - 8 9", the dash likely stands for a gap.
        is_clear, ranks = False, ranks[::2] if len(ranks) == 3 else ranks
    if not is_clear:
        phrase.doubt(*tokens)
    phrase.add([Card(rank, first.suit) for rank in ranks], Form.RANGE)


def note_lone_number(phrase: Phrase, rank: Token, suit: Token) -> None:
    """Note that "Spades 12" or "three hearts" may be a count. `habits` decides later."""
    is_spaced_digit = rank.word.isdecimal() and (rank.start != suit.start or int(rank.word) > 10)
    is_counted_plural = rank.word.isalpha() and rank.number and re.search("[sиы]$", suit.word)
    is_classic = suit.word in CLASSIC_SUITS and rank.value <= Rank.TEN
    if (is_spaced_digit or is_counted_plural) and not is_classic:
        phrase.note(Habit.LONE_NUMBER, rank, suit, cards=[Card(rank.value, suit.value)])
