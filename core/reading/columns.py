"""Interprets the remarks on a list's cards, such as ticks, quantities and notes.

Remarks in the same position (after each card, or under one header) form a column. A column is
used only if all of it is unambiguous. Otherwise its remarks become doubts.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from core.cards import JOKER, AnyCard, Card, Rank, Suit, suit_of
from core.errors import RuleError
from core.files.values import Look
from core.reading.count import Piece
from core.reading.meanings import PICTURE, Context, may_be_a_title, ticks_in, words_in
from core.reading.mentions import MAX_COLUMNS, TOO_WIDE, Findings, Form, Key, Mention, Place, Remark
from core.reading.vocabulary import Kind

Values = list[str | Look]  # one for each mention; empty where it has no such remark

_ROWS_OF_A_COLUMN = 13
_TITLE_PLACES = (Place.SHEET, Place.HEADING, Place.LABEL)
_ABOUT_CARDS = {Kind.CARD, Kind.SUIT, Kind.JOKER, Kind.JOKERS, Kind.TIMES, Kind.NO, Kind.ABSENT}
_ROWS_TO_BE_SURE = 5
_NUMBER = re.compile(r"(?i)(?:value|rank|score|points)?\W{0,3}(\d\d?)")
_PIPS = list(range(2, 11))
# Common point values of the ranks, from the 2 up to the Ace.
_SCORES = [
    *([*_PIPS, *courts, ace] for courts in ([11, 12, 13], [10, 10, 10]) for ace in (1, 11, 14)),
    list(range(1, 14)),
    list(range(13)),
    [*range(1, 13), 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 10, 2, 3, 4, 11],  # Skat
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4],  # bridge
]


def use_remarks(found: Findings, context: Context) -> None:
    """Set each mention's copies from its remarks, and drop the remarks that add nothing."""
    mentions = found.mentions
    if not (columns := _columns_of(mentions)):
        return
    # For each mention: its remarks, and the number of copies that each states, if any.
    stated: list[dict[Remark, int | None]] = [{} for _ in mentions]
    for key, values in columns.items():
        may_be_used = key not in (Place.NEARBY, Place.MISSPELT)
        if may_be_used and _is_redundant(key, values, mentions, context):
            continue
        copies, are_certain = ticks_in(key, values, context.lexicon)
        # A card negated twice, like the 4 in "Missing: all except 4S", is a doubt.
        pairs = zip(values, mentions, strict=True)
        if not (may_be_used and are_certain and all(one.copies or copies[v] for v, one in pairs)):
            firsts = dict(zip(reversed(values), reversed(mentions), strict=True))
            pieces = [_piece(Remark(key, one), firsts[one], found) for one in firsts if one]
            if may_be_used and _is_harmless(key, values, mentions, context):
                found.passed_over += pieces[-1:]
                continue
            if key is not Place.MISSPELT:  # The grammar has already reported misspellings.
                found.doubts += pieces
        for remarks, value in zip(stated, values, strict=True):
            remarks[Remark(key, value)] = copies.get(value)
    found.mentions = [_with_copies(*pair, found) for pair in zip(mentions, stated, strict=True)]


def _columns_of(mentions: list[Mention]) -> dict[Key, Values]:
    columns: defaultdict[Key, Values] = defaultdict(lambda: [""] * len(mentions))
    for at, mention in enumerate(mentions):
        for key, value in mention.remarks:
            columns[key][at] = f"{columns[key][at]} {value}" if columns[key][at] else value
        if len(columns) > MAX_COLUMNS:
            raise RuleError(TOO_WIDE)
    return columns


def _is_redundant(key: Key, values: Values, mentions: list[Mention], context: Context) -> bool:
    texts = [value for value in values if isinstance(value, str)]
    if len(texts) < len(values):
        return _looks_go_by_suit(values, mentions)
    if len(set(texts)) > 1:
        return _are_row_numbers(texts) or _repeat_their_cards(texts, mentions, context)
    # Every card has the same bullet, bracket or "Cards:".
    return key in (*_TITLE_PLACES, Place.BRACKET) and not words_in(texts[0], context.lexicon)


def _is_harmless(key: Key, values: Values, mentions: list[Mention], context: Context) -> bool:
    """Whether every card has the same remark, and it looks like a title or a constant field."""
    texts, lexicon = {value if isinstance(value, str) else "" for value in values}, context.lexicon
    is_a_column = key in (Place.SHEET, Place.HEADING) or len(mentions) >= _ROWS_OF_A_COLUMN
    if key is Place.GRID or not is_a_column or "" in texts:
        return False
    # "Hand 1" and "Hand 2" are parts of one deck, unless they hold the same cards.
    if len(texts) > 1 and key in (Place.HEADING, Place.LABEL):
        listed = Counter([card for mention in mentions for card in mention.cards])
        texts = texts if listed - context.deck else {_unnumbered(one, context) for one in texts}
    text, *others = texts
    if others or key in _TITLE_PLACES:
        return not others and may_be_a_title(text, lexicon)
    may_be_copies = text in map(str, range(2, max(context.deck.values()) + 1))
    words = words_in(str(Remark(key, text).shown), lexicon)
    return not may_be_copies and _ABOUT_CARDS.isdisjoint(word.kind for word in words)


def _unnumbered(text: str, context: Context) -> str:
    words = words_in(re.sub(r"\d+", "", text), context.lexicon)
    return " ".join(word.word for word in words if word.kind is not Kind.ORDINAL) or "cards"


def _with_copies(mention: Mention, stated: dict[Remark, int | None], found: Findings) -> Mention:
    said = [copies for copies in stated.values() if copies is not None]
    absences = [remark for remark, copies in stated.items() if copies == 0]
    if absences and len(absences) < len(said):  # Two columns disagree.
        found.doubts.append(_piece(absences[0], mention, found))
    form, copies = mention.form, 0 if absences else mention.copies * max(said, default=1)
    if absences and not any(remark.text for remark in absences):
        form = Form.BLANK
    elif copies > mention.copies:
        form = max(form, Form.LISTED)
    return Mention(mention.cards, form, tuple(stated), copies, mention.line)


def _piece(remark: Remark, mention: Mention, found: Findings) -> Piece:
    own_line = found.heading_lines.get(str(remark.text)) if remark.key is Place.HEADING else None
    return Piece(own_line or mention.line, remark.shown)


def _are_row_numbers(texts: list[str]) -> bool:
    if len(texts) < _ROWS_TO_BE_SURE or not all(map(str.isdecimal, texts)):
        return False
    return all(earlier < later for earlier, later in pairwise(int(text[:18]) for text in texts))


def _repeat_their_cards(texts: list[str], mentions: list[Mention], context: Context) -> bool:
    """Whether each text only restates its card: its score, name, picture, rank, suit or colour."""
    if any(len(mention.cards) != 1 for mention in mentions):
        return False
    pairs = {(text, mention.cards[0]) for text, mention in zip(texts, mentions, strict=True)}
    numbers = ((card, _NUMBER.fullmatch(text)) for text, card in pairs)
    scores = {(card.rank, int(one[1])) for card, one in numbers if one and card is not JOKER}
    if all(_NUMBER.fullmatch(text) or (card is JOKER and not text) for text, card in pairs):
        # With only two different numbers, "AS,1" and "2S,2" could be quantities.
        fits = (all(usual[rank - Rank.TWO] == score for rank, score in scores) for usual in _SCORES)
        return len({score for _, score in scores}) > 2 and any(fits)
    return all(_repeats(text, card, context) for text, card in pairs)


def _repeats(text: str, card: AnyCard, context: Context) -> bool:
    text = picture[1] if (picture := PICTURE.fullmatch(text)) else text
    phrase, words = context.phrase(text), words_in(text, context.lexicon)
    if phrase.mentions:
        return phrase.cards == [card] and not (phrase.strays or phrase.doubts)
    if not isinstance(card, Card):
        return all(word.kind in (Kind.RED, Kind.BLACK) for word in words)
    colour = Kind.RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else Kind.BLACK
    halves = [word for word in words if word.kind is colour or any(word.value is h for h in card)]
    return len(halves) == len(words) == 1


def _looks_go_by_suit(looks: Values, mentions: list[Mention]) -> bool:
    if any(isinstance(look, Look) and look.is_a_mark for look in looks):
        return False
    paired = zip(looks, mentions, strict=True)
    pairs = {(suit_of(card), look) for look, mention in paired for card in mention.cards}
    return len(pairs) == len(dict(pairs))
