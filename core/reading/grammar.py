"""The rules that read a line: cards, suits with their ranks, ranges, "all", "none" and counts.

Where the text has two meanings, a rule takes the likelier one and records a doubt.
"""

import re

from core.cards import EVERY_CARD, JOKER, AnyCard, Card, Rank, Suit, cards_of
from core.reading.mentions import Clue, Form, Habit
from core.reading.patterns import SPAN, apply_first_rule, rule
from core.reading.phrase import Phrase
from core.reading.ranks import CLASSIC_SUITS, add_range, add_ranks, note_lone_number
from core.reading.strays import attach_strays
from core.reading.tokens import Token, cached_if_short, tokens_of
from core.reading.vocabulary import Kind, Lexicon

_NUMBERS = (Kind.RANK, Kind.NUMBER, Kind.HOLDING, Kind.NONE, Kind.BOTH)


@cached_if_short
def phrase_of(text: str, lexicon: Lexicon, lowest: Rank, heading: Suit | None = None) -> Phrase:
    """`lowest` is the deck's lowest rank, and `heading` is the suit named above the text."""
    phrase, tokens = Phrase(text, heading, lowest), tokens_of(text, lexicon, heading is not None)
    kinds, at = "".join([token.kind for token in tokens]), 0
    while at < len(tokens):
        at = apply_first_rule(phrase, tokens, kinds, at)
    if phrase.copies:
        phrase.add_stray(phrase.copies)
    if phrase.mentions:
        if not phrase.is_suit_used:
            phrase.set_suit(None)
        attach_strays(phrase)
    cards = phrase.cards
    if len(cards) == 2 and cards[0] == cards[1] and len(_of_kind(tokens, Kind.CARD)) == 1:
        phrase.doubt(*tokens)  # "AS, Ace of Spades" probably names one card twice.
        del phrase.mentions[1:]
    if len(phrase.suit_places) > 1:  # In "Hearts 2 3 4 of spades", the 3 could be of either suit.
        phrase.doubt(*tokens)
    return phrase


rule("COMMA")(lambda phrase, tokens: True)  # Separators are skipped.


@rule("OF? card (TO | DASH) card (?! joint)")
def _range_of_cards(phrase: Phrase, tokens: list[Token]) -> bool:
    joint = tokens.index(_of_kind(tokens, Kind.TO, Kind.DASH)[0])
    first, last = _card_in(tokens[:joint]), _card_in(tokens[joint + 1 :])
    if first is JOKER or last is JOKER or first.suit is not last.suit:
        return False
    if tokens[joint].kind is Kind.DASH:
        phrase.doubt(*tokens)
    phrase.note_habits(*tokens)
    phrase.note(Habit.IN_RUNS, *tokens)
    phrase.note(Habit.ONE_BY_ONE, *tokens)
    add_range(phrase, first, last.rank, tokens)
    return True


@rule(
    "CARD (?! joint (SUIT | ALL | NONE)) | JOKER (?! joint? (number end | ALL | NONE))",
    "FIELD COLON? (RANK COMMA* FIELD COLON? SUIT | SUIT COMMA* FIELD COLON? RANK)",
)
def _card(phrase: Phrase, tokens: list[Token]) -> None:
    card, suit = _card_in(tokens), phrase.suit
    if suit and card in cards_of(suit.value) and ":" in phrase.text[suit.end : suit.end + 2]:
        phrase.is_suit_used = True  # Spades: AS KS
    else:
        phrase.set_suit(None)
    if tokens[0].rank_as_written in ("11", "12", "13"):
        phrase.clues.append(Clue(Habit.LONE_NUMBER, phrase.written(*tokens), (card,), 11))
    phrase.note_habits(*tokens)
    phrase.add([card], Form.NAMED)


@rule(
    "group (COMMA? SUIT){0,3} NOUN? joint? ALL (number (?! joint | TO))? (HELD | YES)?",
    "SUIT (COMMA? SUIT){0,3} joint? (HELD | YES) (?= end | SUIT)",
    "(RANK | CARD) COLON ALL (number (?! joint))?",
    "ALL number? OF? group (COMMA? group (?= end | gone)){0,16} NOUN? HELD? (?! COLON)",
    "ALL number? NOUN? HELD? (?= end | gone | OPEN | SUIT | YES)",
    "number PLURAL",
)
def _all(phrase: Phrase, tokens: list[Token]) -> bool:
    first = _as_plural(tokens[0]) if _of_kind(tokens[1:2], Kind.COLON) else tokens[0]
    if first is None or (first.kind is Kind.ALL and phrase.suit and not phrase.is_suit_used):
        return False
    tokens = [first, *tokens[1:]]
    groups = _of_kind(tokens, Kind.SUIT, Kind.PLURAL, Kind.JOKER, Kind.JOKERS)
    cards = tuple(dict.fromkeys(card for group in groups for card in _cards_of(group)))
    if not cards:
        cards = EVERY_CARD if phrase.heading is None else cards_of(phrase.heading)
        phrase.suit_places.update([] if phrase.heading is None else ["above"])
    if _of_kind(tokens, *_NUMBERS):
        phrase.note(Habit.COUNT, *tokens, cards=cards)
    if tokens[-1].kind is Kind.YES:
        phrase.note(Habit.SUIT_IS_OK, *tokens)
    phrase.set_suit(groups[0] if groups and len(cards) == len(Rank) else None, is_used=True)
    phrase.add(cards, Form.WHOLE)
    return True


@rule(
    "(NONE | NO) OF? group (?! RANK | HOLDING | joint | ALL)",
    "(group joint? | (RANK | CARD) COLON) NONE (?! number | NOUN)",
    "SUIT COLON? (DASH | SIGN) (?= $ | SUIT | COMMA)",
)
def _none(phrase: Phrase, tokens: list[Token]) -> bool:
    group = _as_plural(next(one for one in tokens if one.kind not in (Kind.NONE, Kind.NO, Kind.OF)))
    if (
        not group
        or tokens[0].word == "n"
        or (_of_kind(tokens, Kind.SIGN) and tokens[-1].word != "-")
    ):
        return False
    phrase.set_suit(None)
    phrase.add(_cards_of(group), Form.NONE)
    return True


@rule("gone (?= COLON? OPEN? (span | CARD))")
def _gaps_of_a_suit(phrase: Phrase, tokens: list[Token]) -> bool:
    """Read "Hearts: missing 4" as "Hearts: all except 4". `strays` applies the "missing"."""
    if phrase.suit and not phrase.is_suit_used and len(tokens[0].word) > 1:
        phrase.add(cards_of(phrase.suit.value), Form.WHOLE)
        phrase.is_suit_used = True
    return False


@rule("number NOUN? (JOKER | JOKERS)", "(JOKER | JOKERS) joint? number (?= end)")
def _jokers(phrase: Phrase, tokens: list[Token]) -> bool:
    number, is_singular = _of_kind(tokens, *_NUMBERS)[0].number, _of_kind(tokens, Kind.JOKER)
    if not number or number > (2 if phrase.suit and is_singular else 16):
        return False
    # "Clubs: A 2 Joker" may have the 2 of Clubs, and "Joker 2" may be the second joker.
    if is_singular and (phrase.suit or tokens[-2].kind is Kind.JOKER):
        phrase.doubt(*tokens)
    phrase.set_suit(None)
    phrase.add([JOKER] * number, Form.LISTED)
    return True


@rule(
    "OPEN number NOUN? CLOSE joint?",
    "number NOUN COLON?",
    "(NOUN COLON number | NOUN (NUMBER | HOLDING) | COLON number | ^ number) $",
    "((?<= SUIT) | (?<= SUIT COLON)) number (COLON | (?= (COMMA | OPEN)* gone COLON? RANK))",
)
def _count(phrase: Phrase, tokens: list[Token]) -> bool:
    """A stated number of cards, for the line's suit or else for the whole list."""
    number = _of_kind(tokens, *_NUMBERS)[0].number
    is_a_rank_below = phrase.heading is not None and not tokens[1:]
    if number is None or (not phrase.suit and (phrase.mentions or is_a_rank_below)):
        return False
    phrase.note(Habit.COUNT, *tokens, cards=cards_of(phrase.suit.value) if phrase.suit else ())
    return True


@rule("RANK (?= RANK (?! RANK) | CARD | JOKER | OF? SUIT)")
def _article(phrase: Phrase, tokens: list[Token]) -> bool:
    """A lower-case "a" is an article in "a 7 of clubs", and an Ace in "Hearts: a 7"."""
    if is_a_word := phrase.written(*tokens) in ("a", "а"):
        phrase.doubt(*tokens)
    return is_a_word and not phrase.suit


@rule(
    "((RANK | CARD) joint | RANK OF | PLURAL (joint | OF)?) SUIT"
    "(COMMA? SUIT (?! joint | ALL | HOLDING | RANK (?! joint | OF))){0,3}"
)
def _rank_and_its_suits(phrase: Phrase, tokens: list[Token]) -> bool:
    if not (rank := _as_plural(tokens[0])):
        return False
    first, *others = _of_kind(tokens, Kind.SUIT)  # "Ace of Spades ♠" is one card.
    suits = [first.value, *(one.value for one in others if one.word != first.value.sign)]
    if tokens[0].kind is Kind.RANK and tokens[1].kind is not Kind.OF and not suits[1:]:
        note_lone_number(phrase, tokens[0], tokens[-1])
    phrase.note_habits(rank, tokens[-1])
    phrase.note(Habit.IN_RUNS if suits[1:] else Habit.ONE_BY_ONE, *tokens)
    phrase.suit_places.add("after")
    for suit in suits:
        phrase.add([Card(rank.value, suit)], Form.LISTED if suits[1:] else Form.NAMED)
    return True


@rule("(span (COMMA? span){0,25} OF? | RANK COMMA) SUIT (?! COLON | ALL)")
def _ranks_and_their_suit(phrase: Phrase, tokens: list[Token]) -> bool:
    if phrase.suit:
        return False
    suit, kinds = tokens[-1], "".join([token.kind for token in tokens])
    spans = [tokens[span.start() : span.end()] for span in SPAN.finditer(kinds)]
    if len(spans) == len(spans[0]) == 1 and tokens[0].kind is Kind.RANK:
        note_lone_number(phrase, tokens[0], suit)
    # "Два туза пик", "AS, dame de cœur" and "48 hearts" may not be ranks of one suit.
    elif any(re.search(r"^as$|^[2-9]{2}|[^ -~♠♥♣♦]", one.word) for one in tokens[:-1]):
        phrase.doubt(*tokens)
    phrase.note(Habit.IN_RUNS if spans[1:] else Habit.ONE_BY_ONE, *tokens)
    phrase.note_habits(suit)
    phrase.suit_places.add("after")
    for span in spans:
        add_ranks(phrase, span, suit.value, Form.LISTED if spans[1:] else Form.NAMED)
    return True


@rule("SUIT (COLON? DASH? | COMMA) RANK (?= $ | CLOSE | COMMA* SUIT)")
def _suit_and_one_rank(phrase: Phrase, tokens: list[Token]) -> bool:
    suit, rank = tokens[0], tokens[-1]
    note_lone_number(phrase, rank, suit)
    phrase.set_suit(suit, is_used=True)
    phrase.note_habits(suit)
    phrase.note(Habit.ONE_BY_ONE, *tokens)
    phrase.suit_places.add("before")
    add_ranks(phrase, [rank], suit.value, Form.NAMED)
    phrase.set_suit(None)
    return True


@rule("SUIT COMMA? RANK (?! TO | DASH RANK | COMMA* span COMMA* span)")
def _classic_card(phrase: Phrase, tokens: list[Token]) -> bool:
    """In "Spade,K,10" the 10 is the King's value, and not a second card."""
    return tokens[0].word in CLASSIC_SUITS and bool(_suit_and_one_rank(phrase, tokens))


@rule("SUIT COLON? DASH?")
def _suit(phrase: Phrase, tokens: list[Token]) -> None:
    phrase.set_suit(tokens[0])
    phrase.note_habits(tokens[0])


@rule("RANK TO RANK (?= RANK)")
def _dictated_two(phrase: Phrase, tokens: list[Token]) -> bool:
    """Speech-to-text may write "ace two five six" as "ace to five six"."""
    if tokens[0].word == "ace":
        phrase.doubt(*tokens)
    return False


@rule("span")
def _ranks_of_the_suit(phrase: Phrase, tokens: list[Token]) -> bool:
    first, suit = tokens[0], phrase.suit.value if phrase.suit else phrase.heading
    if suit is None or (not phrase.suit and phrase.suit_places - {"above"}):
        return False
    if phrase.suit and phrase.is_suit_used:
        phrase.note(Habit.IN_RUNS, phrase.suit, *tokens)
    elif first.kind is Kind.RANK and first.word.isdecimal() and not tokens[1:]:
        phrase.note(Habit.LONE_NUMBER, first, cards=[Card(first.value, suit)])
    # "Spades 49" is the 4 and the 9. Elsewhere, 49 may be a number.
    if first.kind is Kind.HOLDING and first.number and (phrase.is_suit_used or not phrase.suit):
        phrase.doubt(first)
    if not (phrase.mentions and phrase.mentions[-1].form is Form.WHOLE):
        phrase.suit_places.add("before" if phrase.suit else "above")
    phrase.is_suit_used = True
    add_ranks(phrase, tokens, suit)
    return True


@rule("(PLURAL | JOKERS) (?= end | PLURAL | gone)")
def _bare_plural(phrase: Phrase, tokens: list[Token]) -> None:
    """A lone "queens" may mean all four, some of them, or a heading."""
    phrase.doubt(*tokens)
    phrase.add(_cards_of(tokens[0]), Form.LISTED)


@rule("TIMES")
def _copies(phrase: Phrase, tokens: list[Token]) -> bool:
    """2x stands before its card, and x2 after it. In "AS 2x KH" it may do either."""
    times, mentions = tokens[0], phrase.mentions
    if times.word.endswith("x") and not phrase.copies:
        if mentions and phrase.text[: times.start].rstrip()[-1] not in ",;":
            phrase.doubt(times)
        phrase.copies = times
    elif mentions and mentions[-1].form <= Form.LISTED and len(mentions) not in phrase.strays:
        mentions[-1] = mentions[-1]._replace(form=Form.LISTED, copies=times.value)
    else:
        return False
    return True


@rule("NOUN? OPEN", "CLOSE")
def _bracket(phrase: Phrase, tokens: list[Token]) -> bool:
    if tokens[-1].kind is Kind.OPEN:
        phrase.brackets.append(tokens[-1].word)
        return True
    # An unmatched ] or } ends a program's list. An unmatched ) or > may be a mark on a card.
    return bool(phrase.brackets and phrase.brackets.pop()) or tokens[0].word in "]}"


def _of_kind(tokens: list[Token], *kinds: Kind) -> list[Token]:
    return [token for token in tokens if token.kind in kinds]


def _card_in(tokens: list[Token]) -> AnyCard:
    values = {token.kind: token.value for token in tokens}
    whole: AnyCard | None = values.get(Kind.CARD) or values.get(Kind.JOKER)
    return whole or Card(values[Kind.RANK], values[Kind.SUIT])


def _cards_of(group: Token) -> tuple[AnyCard, ...]:
    return (JOKER,) if group.kind in (Kind.JOKER, Kind.JOKERS) else cards_of(group.value)


def _as_plural(token: Token) -> Token | None:
    """Read the "3" or "3s" of "3s: all" as the threes. Return None for any other card code."""
    if token.kind is Kind.CARD and not re.fullmatch(r"(\d+|[jqka])s", token.word):
        return None
    value = token.value.rank if token.kind is Kind.CARD else token.value
    return token._replace(kind=Kind.PLURAL, value=value) if isinstance(value, Rank) else token
