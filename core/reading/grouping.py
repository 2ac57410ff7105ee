"""Builds the `Count` from a list's mentions, and finds the numbers that do not add up."""

from collections import Counter
from dataclasses import replace

from core.cards import EVERY_CARD, JOKER, AnyCard, suit_of
from core.errors import RuleError
from core.messages import say
from core.reading.count import Count, Group, Piece, Reason
from core.reading.likely import Copy, likely_groups
from core.reading.meanings import Context
from core.reading.mentions import Findings, Form, Habit, Mention

MAX_CARDS = 35_000

_TOO_MANY = say("That list has over {most} cards. Send a few packs.", most=MAX_CARDS)
_Cards = Counter[AnyCard]


def count_of(found: Findings, context: Context) -> Count:
    deck, doubts, overfull = context.deck, list(found.doubts), set[AnyCard]()
    copies = _without_absent(_copies(found.mentions, deck, overfull), deck, overfull)
    placed = [(card, mention.line) for card, mention in copies if mention.copies]
    held = Counter([card for card, _ in placed])
    for (habit, text, cards, number), line in found.clues:
        if habit is Habit.COUNT and number != sum(held[card] for card in cards or held):
            doubts.append(Piece(line, text, Reason.WRONG_COUNT))
    doubts = sorted(dict.fromkeys(doubts), key=lambda piece: piece.line)
    unaccounted = _unaccounted(found.mentions, deck)
    count = Count(deck, [Group((), placed, True)], doubts, found.passed_over, overfull, unaccounted)
    if count.is_plain:  # Return before any guessing, so that every guess must be confirmed.
        return count
    groups = likely_groups(copies, found, context, gaps=bool(unaccounted))
    return replace(count, groups=groups, is_a_guess=True)


def _copies(mentions: list[Mention], deck: _Cards, overfull: set[AnyCard]) -> list[Copy]:
    """Expand mentions into single cards. "All" gives the copies that no other mention gives."""
    held = [(card, one.form is Form.WHOLE) for one in mentions if one.copies for card in one.cards]
    wholes = Counter([card for card, is_whole in held if is_whole])
    others = Counter([card for card, is_whole in held if not is_whole])
    overfull.update(card for card in wholes if wholes[card] + others[card] > 1)
    copies: list[Copy] = []
    for mention in mentions:
        if mention.cards == EVERY_CARD and 2 * others.total() >= deck.total():
            continue  # Above half a deck or more, "Full deck" is only a title.
        for card in mention.cards:
            size = deck[card] if mention.form in (Form.WHOLE, Form.NONE) else 1
            if mention.form is Form.WHOLE and mention.copies:
                size = max(-((others[card] - size) // wholes[card]), 0)  # rounded up
            copies += [(card, mention)] * size * (mention.copies or 1)
        if len(copies) > MAX_CARDS:
            raise RuleError(_TOO_MANY)
    return copies


def _without_absent(copies: list[Copy], deck: _Cards, overfull: set[AnyCard]) -> list[Copy]:
    """Remove the copies that the list calls absent, and add contradictory cards to `overfull`.

    A card that is simply named twice is not a contradiction. The report lists it as a duplicate.
    """
    times = Counter([card for card, _ in copies])
    by_card = {card: dict[int, Mention]() for card in times if times[card] > 1 or card not in deck}
    for at, (card, mention) in enumerate(copies):
        if card in by_card and mention.form < Form.BLANK:
            by_card[card][at] = mention
    taken_out: set[int] = set()
    for card, own in by_card.items():
        held = sorted((at for at in own if own[at].copies), key=lambda at: -own[at].form)
        forms, absent = Counter(mention.form for mention in own.values()), len(own) - len(held)
        taken = held[: max(min(len(own) - deck[card], absent), forms[Form.EXCEPTED])]
        is_named_both_ways = any(own[at].form < Form.RANGE for at in taken)
        # Two whole checklists may disagree, and each must keep its own cards.
        taken_out.update(() if is_named_both_ways and len(copies) >= 2 * deck.total() else taken)
        listed = sum(own[at].form is Form.LISTED for at in held)
        is_past_by_a_range = forms[Form.RANGE] and len(held) > deck[card]
        if is_named_both_ways or is_past_by_a_range or max(absent, listed) > deck[card]:
            overfull.add(card)
    return [copy for at, copy in enumerate(copies) if at not in taken_out]


def _unaccounted(mentions: list[Mention], deck: _Cards) -> list[AnyCard]:
    """If the list names absent cards, return those that it calls neither held nor absent."""
    forms = {one.form for one in mentions if not one.copies and one.cards != (JOKER,)}
    if forms <= {Form.BLANK} and any(mention.copies for mention in mentions):
        return []
    mentioned = {card for mention in mentions for card in mention.cards}
    # "Clubs: all except 4" accounts for every club, so only other suits remain.
    held = (card for one in mentions if one.copies for card in one.cards)
    suits = set(map(suit_of, held)) if min(forms, default=0) >= Form.EXCEPTED else set()
    return [card for card in deck if card not in mentioned and suit_of(card) not in suits]
