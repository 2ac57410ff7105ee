"""What no single line shows: spellings that clash, numbers beside cards, and counts."""

from collections import Counter, defaultdict
from itertools import pairwise

from core.cards import JOKER, AnyCard, Card, Rank, Suit
from core.messages import Message, say
from core.reading.advice import WHICH_CARDS
from core.reading.findings import MAX_COPIES, Extent, Findings, Meaning, Mention, Tag, suit_of

_COURTS = {"11", "12", "13"}
# A spelling, another that makes it doubtful, and what to do.
_CLASHES = (
    ({"14"}, {"1"}, say("The list has both 1 and 14, so either could be the Ace. Write A.")),
    ({"0"}, {"1", "14", *_COURTS}, say("0 could be a ten, or ranks could count from 0. Write 10.")),
    ({*"bvdr"}, {*"jq"}, say("Court letters of two languages are mixed. Write J, Q and K.")),
    ({"t"}, {*"вд"}, say("T could be a ten or a Russian Ace. Write 10 or A.")),
    (
        _COURTS,
        {*"jqk", "jack", "queen", "king"},
        say('A count or a card? Write "(12 cards)", or Q.'),
    ),
    (
        {"dash range"},
        {"dash separator"},
        say('This may be a range, or two cards. Use "to", or commas.'),
    ),
    ({"low ace"}, {"short deck"}, say('In this deck, write a range up to the Ace: "10 to A".')),
    ({"joker 2"}, {"no joker 1"}, say('Is that one joker or two? Write "Joker" or "2 jokers".')),
)
_NOTES = (
    (_COURTS, say("11, 12, 13 were read as Jack, Queen, King.")),
    ({"1", "14"}, say("1 or 14 was read as the Ace.")),
    ({"0"}, say("0 was read as 10.")),
    ({"dash range"}, say("A dash between two cards of a suit was read as a range.")),
)
_COUNT_OR_CARD = say(
    'That may be a count, or a card. Write the cards out, as "King of Spades" or "all spades".'
)
_HOW_MANY = say(
    'The number may say how many. Write copies as "x2", or head its column "qty" or "score".'
)
_BARE_NUMBER = say(
    "That has no suit, and is not the number of cards. Give it its suit, or take it out."
)


def is_score(number: int, rank: object) -> bool:
    """What a card counts in the common games."""
    return number == rank or (number, rank) in ((1, 14), (11, 14), (10, 11), (10, 12), (10, 13))


def check_findings(found: Findings, deck: Counter[AnyCard]) -> None:
    met = {*found.spellings, *["no joker 1"] * ("joker 1" not in found.spellings)}
    met |= {"short deck"} if Card(Rank.TWO, Suit.SPADES) not in deck else set()
    for doubtful, other, cause in _CLASHES:
        if doubtful & met and other & met:
            found.problem(min(found.spellings[one] for one in doubtful & met), cause)
    _settle_numbers(found)
    _check_lone_numbers(found)
    _check_bare_suits(found)
    found.require_no_problem()


def _settle_numbers(found: Findings) -> None:
    """Scores and ids say nothing. Any other numbers beside cards may count copies."""
    columns: dict[str, list[tuple[int, Mention]]] = defaultdict(list)
    for mention in found.mentions:
        for tag in mention.tags:
            if tag.meaning is Meaning.NUMBER:
                columns[tag.key].append((int(tag.text[:9]), mention))
            elif tag.copies > MAX_COPIES:
                found.problem(
                    mention.line, say("A card can have at most {most} copies.", most=MAX_COPIES)
                )
    meanings = {}
    for key, column in columns.items():
        numbers = [number for number, _ in column]
        are_ids = min(numbers) > MAX_COPIES or len(set(numbers)) == len(numbers) > 8
        are_scores = all(m.cards[0] is JOKER or is_score(n, m.cards[0].rank) for n, m in column)
        is_everywhere = len(column) >= sum(m.cards[0] is not JOKER for m in found.mentions)
        meanings[key] = Meaning.UNKNOWN if min(numbers) else Meaning.UNCLEAR
        if is_everywhere and (are_ids or are_scores):
            meanings[key] = Meaning.NOTHING
        elif max(numbers) > 1:
            found.problem(max(column, key=lambda cell: cell[0])[1].line, _HOW_MANY)

    def settled(tag: Tag) -> Tag:
        return tag._replace(meaning=meanings[tag.key]) if tag.meaning is Meaning.NUMBER else tag

    if meanings:
        found.mentions = [m._replace(tags=tuple(map(settled, m.tags))) for m in found.mentions]


def _check_lone_numbers(found: Findings) -> None:
    """ "Spades 13" is a King only where the list has more Spades like it."""
    unsure = [(count, line) for count, line in found.counts if not count.is_sure]
    if not unsure or len({count.suit for count, _ in unsure}) < len(unsure):
        return
    suits = Counter(suit_of(card) for m in found.mentions for card in m.cards if card is not JOKER)
    numbers, are_all = [count.number for count, _ in unsure], suits.total() == len(unsure)
    are_all_high = are_all and numbers[1:] and min(numbers) > 8 and max(numbers) > 10
    for (suit, number, _, is_plural), line in unsure:
        is_likely = not 2 <= number <= 10 or number == suits[suit] - 1 or (are_all and numbers[3:])
        if are_all_high or (is_plural and is_likely):
            found.problem(line, _COUNT_OR_CARD)


def _check_bare_suits(found: Findings) -> None:
    """A suit's name is one of several headings, or else all that is said of the suit."""
    whole = {line for count, line in found.counts if count.number == 13}
    alone = [
        (mention, after if after and suit_of(after.cards[0]) is suit_of(mention.cards[0]) else None)
        for mention, after in pairwise([*found.mentions, None])
        if mention and mention.extent is Extent.IMPLIED
    ]
    named = {suit_of(m.cards[0]) for m in found.mentions if alone and m.extent is Extent.NAMED}
    marks = {m.tags[-1:] for m in found.mentions if alone and m.tags and not m.cards[1:]}
    for (cards, _, own, line, is_bare), same_suit in alone:
        has_ranks = same_suit and same_suit.line == line and not is_bare
        is_heading = same_suit and same_suit.line != line and alone[1:]
        is_like_others = own[-1:] in marks  # a ticked card that has lost its rank
        is_all = (line in whole or not (is_bare or is_like_others)) and suit_of(
            cards[0]
        ) not in named
        if not (has_ranks or is_heading or is_all):
            found.problem(line, WHICH_CARDS)


def notes_on(found: Findings, held: Counter[AnyCard], named: Counter[AnyCard]) -> list[Message]:
    """Refuse a count that is wrong. A total may well be the full deck's, and gets a note."""
    counts = [(count, line) for count, line in found.counts if count.is_sure]
    for suit, line in {count.suit: line for count, line in counts}.items():
        said = sum(count.number for count, _ in counts if count.suit is suit)
        have, all_named = (sum(cards[Card(rank, suit)] for rank in Rank) for cards in (held, named))
        if said not in (have, all_named, all_named - have):
            found.problem(
                line,
                say(
                    "The count says {said}, but I read {read}. Count the cards again.",
                    said=said,
                    read=have,
                ),
            )
    notes = [note for spellings, note in _NOTES if spellings & found.spellings.keys()]
    first, last = found.mentions[0].line, found.mentions[-1].line
    for total, is_bare, line in found.totals:
        is_right = total in (held.total(), named.total())
        if is_bare and (first < line < last or not (is_right or total in (52, 54))):
            found.problem(line, _BARE_NUMBER)
        elif not (is_right or found.totals[1:]):
            notes.append(
                say(
                    "The list gives a count of {said}, but has {read}.",
                    said=total,
                    read=held.total(),
                )
            )
    found.require_no_problem()
    return notes
