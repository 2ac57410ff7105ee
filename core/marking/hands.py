"""Marks the four hands that a deal may print first. Together they hold the pack's 48 cards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from core.cards import STANDARD_DECK, Card
from core.cards.listings import name
from core.marking.deal import Listing
from core.marking.marks import Mark, not_checked, wrong
from core.marking.transcript import ANY_CARD, Transcript, card_of, pattern
from core.messages import say

_HANDS = 4
_FEWEST = 20  # Fewer may be one card of each suit, from hands such as "Spades: 2 5 9".
_LABEL = pattern(r"\b(?:player|hand) ?(?:no\.? ?|#)?(?:[0-4]|one|two|three|four|[a-d])\b")
_OTHER_WORDS = pattern(r"\b(?!card|and\b)[a-z]{2}")
_UNREAD = re.compile(r"\w|\.\.")


class _Shown(NamedTuple):
    line: int
    card: Card | None


def marks(output: Transcript, listings: Sequence[Listing]) -> Iterator[Mark]:
    """Once the other programs have accounted for their lines."""
    unheaded = {entry.line for one in listings if not one.is_headed for entry in one.entries}
    taken = output.accounted_for - unheaded
    # If hands follow the last deal, those between two deals may belong to the earlier one.
    last = max((one.line for one in listings if one.is_headed), default=0)
    after = (text for line, text in enumerate(output.lines[last:], last + 1) if line not in taken)
    may_follow = len(_Stretch("\n".join(after), last + 1).hands) >= _FEWEST
    for pack in (one for one in listings if one.is_whole_pack and not may_follow):
        start = pack.line - 1
        while start and start not in taken:
            start -= 1
        own_line, *heading = re.split("(?i)pack", output.lines[pack.line - 1], maxsplit=1)
        text = "\n".join([*output.lines[start : pack.line - 1], own_line if heading else ""])
        if mark := _mark(output, _Stretch(text, start + 1), pack):
            yield mark


class _Stretch:
    """Some lines of an output, with their cards and those of them that are hands."""

    def __init__(self, text: str, first_line: int) -> None:
        found = list(ANY_CARD.finditer(text))
        self.cards: list[_Shown] = []
        line, end = first_line, 0
        for card in found:
            line, end = line + text.count("\n", end, card.start()), card.start()
            self.cards.append(_Shown(line, card_of(card)))
        self.hands: list[_Shown] = []
        self.is_all_read = True  # whether the hands hold nothing that may be another card
        labels = list(_LABEL.finditer(text))
        if len({label[0].lower() for label in labels[-_HANDS:]}) == _HANDS:
            # A label before each card is a deal shown card by card. Else the last showing counts.
            start = labels[0 if len(labels) == len(found) else -_HANDS].start()
            self._read_labelled(text, start, found)
        else:
            self._read_unlabelled()

    def _read_labelled(self, text: str, end: int, found: list[re.Match[str]]) -> None:
        for card, shown in zip(found, self.cards, strict=True):
            if card.start() < end:
                continue
            gap, *labelled = _LABEL.split(text[end : card.start()])
            if _OTHER_WORDS.search(gap) and not labelled:  # such as "Left over:"
                break
            self.is_all_read &= not _UNREAD.search(gap)
            self.hands.append(shown)
            end = card.end()
        self.is_all_read &= not _UNREAD.search(text[end:].partition("\n")[0])
        self.is_all_read &= not ANY_CARD.search(text, end)

    def _read_unlabelled(self) -> None:
        """Four last lines of twelve cards are hands, whatever their players are called."""
        by_line = [list(cards) for _, cards in groupby(self.cards, lambda shown: shown.line)]
        if [len(cards) for cards in by_line[-_HANDS:]] == [12] * _HANDS:
            self.hands = [shown for cards in by_line[-_HANDS:] for shown in cards]


def _mark(output: Transcript, stretch: _Stretch, pack: Listing) -> Mark | None:
    held = Counter(shown.card for shown in stretch.hands)
    if held == Counter(pack.cards):
        return None
    is_readable = held.total() >= (_FEWEST if stretch.is_all_read else len(pack.cards))
    # A program may deal the whole deck, and then take one card from each hand.
    if is_readable and held != Counter(STANDARD_DECK):
        return _fault(output, stretch.hands, pack)
    # What else is shown first must be whole decks, with or without the pack's cards.
    shown = Counter(one.card for one in stretch.cards)
    decks = Counter(STANDARD_DECK * (shown.total() // len(STANDARD_DECK)))
    if stretch.hands or shown not in (decks, decks + Counter(pack.cards)):
        reason = say("I cannot tell whether these cards are the same as the pack's.")
        return not_checked(reason, (stretch.hands or stretch.cards)[0].line)
    return None


def _fault(output: Transcript, hands: list[_Shown], pack: Listing) -> Mark:
    unseen = list(pack.cards)
    for line, card in hands:
        if not card:
            return output.impossible_card(line)
        if card not in pack.cards:
            return wrong(line, say("{card} is in a hand, but not in the pack.", card=name(card)))
        if card not in unseen:
            return wrong(line, say("{card} is dealt twice.", card=name(card)))
        unseen.remove(card)
    detail = say("{card} is in the pack, but in no hand.", card=name(unseen[0]))
    return wrong(hands[-1].line, detail)
