"""Columns that add nothing to their cards: running numbers, and what the card itself shows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from core.cards import JOKER, AnyCard, Card, Rank, Suit, suit_of
from core.files.values import Look
from core.reading.answers import words_in
from core.reading.mentions import Mention
from core.reading.setting import PICTURE, Setting
from core.reading.vocabulary import Kind, colour_of

_ROWS_TO_BE_SURE = 5
_NUMBER = re.compile(r"(?i)(?:value|rank|score|points)?\W{0,3}(\d\d?)")
_PIPS = list(range(2, 11))
# What games and programs count for each rank, from the 2 up to the Ace.
_SCORES = [
    *([*_PIPS, *courts, ace] for courts in ([11, 12, 13], [10, 10, 10]) for ace in (1, 11, 14)),
    list(range(1, 14)),
    list(range(13)),
    [*range(1, 13), 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 10, 2, 3, 4, 11],  # Skat
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4],  # bridge
]


def count_up(texts: Sequence[str]) -> bool:
    if len(texts) < _ROWS_TO_BE_SURE or not all(map(str.isdecimal, texts)):
        return False
    return all(earlier < later for earlier, later in pairwise(int(text[:18]) for text in texts))


def repeat_their_cards(texts: Sequence[str], mentions: Sequence[Mention], setting: Setting) -> bool:
    """Whether each text is its card's usual score, or else its name, picture, half or colour."""
    if any(len(mention.cards) != 1 for mention in mentions):
        return False
    pairs = {(text, mention.cards[0]) for text, mention in zip(texts, mentions, strict=True)}
    scores = {
        (card.rank, int(number[1]))
        for text, card in pairs
        if isinstance(card, Card) and (number := _NUMBER.fullmatch(text))
    }
    if all(_NUMBER.fullmatch(text) or (card is JOKER and not text) for text, card in pairs):
        # With fewer, "AS,1" and "2S,2" could be copies.
        return len({score for _, score in scores}) > 2 and any(
            all(usual[rank - Rank.TWO] == score for rank, score in scores) for usual in _SCORES
        )
    return all(_repeats(text, card, setting) for text, card in pairs)


def _repeats(text: str, card: AnyCard, setting: Setting) -> bool:
    if PICTURE.fullmatch(text):
        text = PurePosixPath(text).stem
    phrase, words = setting.phrase(text), words_in(text, setting.lexicon)
    if phrase.mentions:
        return phrase.cards == [card] and not (phrase.strays or phrase.doubts)
    if not isinstance(card, Card):
        return all(word.kind in (Kind.RED, Kind.BLACK) for word in words)
    colour = colour_of(card)
    halves = [word for word in words if word.kind is colour or any(word.value is h for h in card)]
    return len(halves) == len(words) == 1


def looks_go_by_suit(looks: Sequence[str | Look], mentions: Sequence[Mention]) -> bool:
    """A line through a card, a comment or a hidden row says something, whatever its suit."""
    seen: dict[Suit | None, str | Look] = {}
    for look, mention in zip(looks, mentions, strict=True):
        if isinstance(look, Look) and (look.struck or look.comment or look.hidden):
            return False
        for card in mention.cards:
            if seen.setdefault(suit_of(card), look) != look:
                return False
    return True
