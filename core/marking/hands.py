"""Marks the four hands that a deal may print first. Together they hold the pack's 48 cards."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from core.cards import STANDARD_DECK
from core.cards.listings import name
from core.marking.deal import Listing
from core.marking.marks import Mark, Result, not_checked, wrong
from core.marking.transcript import ANY_CARD, Shown, Transcript, cards_in, pattern
from core.messages import say

_HANDS, _HAND = 4, 12
_FEWEST = 20  # Fewer cards may be a partial reading of hands written as "Spades: 2 5 9".
_LABEL = pattern(r"\b(?:player|hand) ?(?:no\.? ?|#)?(?:[0-4]|one|two|three|four|[a-d])\b")
_OTHER_WORDS = pattern(r"\b(?!card|and\b)[a-z]{2}")
_UNREAD = re.compile(r"\w|\.\.")
# Signs of cards in notations that are not read: "K Heart", "HK", ('Heart', 'K') or 37.
_CARD_LIKE = pattern(
    r"(?<![\w./])(?<!\d:)[shdc]?(?:\d\d?|[tjqka])[shdc]?(?![\w/]|[.:]\w)"
    r"|spade|club|heart|diamond|[♠♣♥♦\U0001f0a1-\U0001f0de]"
)
_MANY_CARD_LIKE = 30  # more than prompts and a terminal's own lines have
_UNCLEAR = say("I cannot tell whether these cards are the same as the pack's.")


def marks(output: Transcript, listings: Sequence[Listing]) -> Iterator[Mark]:
    """Call after the duel and the trick have claimed their lines."""
    unheaded = {entry.line for one in listings if not one.is_headed for entry in one.entries}
    taken = output.accounted_for - unheaded
    # If hands follow the last deal, those between two deals may belong to the earlier one.
    last = max((one.line for one in listings if one.is_headed), default=0)
    after = (text for line, text in enumerate(output.lines[last:], last + 1) if line not in taken)
    may_follow = len(_Section("\n".join(after), last + 1).hands) >= _FEWEST
    for pack in (one for one in listings if one.is_whole_pack and not may_follow):
        start = pack.line - 1
        while start and start not in taken:
            start -= 1
        own_line, *heading = re.split("(?i)pack", output.lines[pack.line - 1], maxsplit=1)
        text = "\n".join([*output.lines[start : pack.line - 1], own_line if heading else ""])
        if mark := _mark(output, _Section(text, start + 1), pack) or _mark_unreadable(
            text, start + 1
        ):
            yield mark
    for end in (max(one.entries).line for one in listings if one.is_headed and one.entries):
        below = takewhile(lambda at: at + 1 not in taken, range(end, len(output.lines)))
        if mark := _mark_unreadable("\n".join(output.lines[at] for at in below), end + 1):
            yield mark


def _mark_unreadable(text: str, first_line: int) -> Mark | None:
    """Give Not checked if the text seems to hold hands in a notation that cannot be read."""
    numbered = enumerate(text.split("\n"), first_line)
    lines = [(line, words) for line, words in numbered if not ANY_CARD.search(words)]
    traces = [line for line, words in lines for _ in _CARD_LIKE.finditer(words)]
    if len(traces) >= _MANY_CARD_LIKE:
        return not_checked(_UNCLEAR, traces[0])
    # In any notation, each of four hands has a word for each of its cards.
    held = _LABEL.split(text)[1:][-_HANDS:]
    if sum(len(hand.split()) >= _HAND and not ANY_CARD.search(hand) for hand in held) == _HANDS:
        labelled = (line for line, words in lines if _LABEL.search(words))
        return not_checked(_UNCLEAR, next(labelled, first_line))
    return None


class _Section:
    """Some lines of an output: all of their cards, and those that are in players' hands."""

    def __init__(self, text: str, first_line: int) -> None:
        found = list(ANY_CARD.finditer(text))
        self.cards = list(cards_in(text, first_line))
        self.by_line = [list(cards) for _, cards in groupby(self.cards, lambda shown: shown.line)]
        self.hands: list[Shown] = []
        self.by_player: dict[str, list[Shown]] = {}
        self.is_all_read = True  # False if the hands hold text that may be an unread card
        labels = list(_LABEL.finditer(text))
        if len({label[0].lower() for label in labels[-_HANDS:]}) == _HANDS:
            # With a label for each card, read them all. Otherwise read the last four hands shown.
            start = labels[0 if len(labels) == len(found) else -_HANDS].start()
            self._read_labelled(text, start, found)
        elif [len(cards) for cards in self.by_line[-_HANDS:]] == [_HAND] * _HANDS:
            # Four last lines of twelve cards are hands, whatever their players are called.
            self.hands = self.cards[-_HANDS * _HAND :]

    def _read_labelled(self, text: str, end: int, found: list[re.Match[str]]) -> None:
        player = ""
        for card, shown in zip(found, self.cards, strict=True):
            if card.start() < end:
                continue
            gap, *labelled = _LABEL.split(text[end : card.start()])
            if _OTHER_WORDS.search(gap) and not labelled:  # such as "Left over:"
                break
            self.is_all_read &= not _UNREAD.search(gap)
            self.hands.append(shown)
            player = _LABEL.findall(text[end : card.start()])[-1].lower() if labelled else player
            self.by_player.setdefault(player, []).append(shown)
            end = card.end()
        self.is_all_read &= not _UNREAD.search(text[end:].partition("\n")[0])
        self.is_all_read &= not ANY_CARD.search(text, end)


def _mark(output: Transcript, section: _Section, pack: Listing) -> Mark | None:
    held = Counter(shown.card for shown in section.hands)
    if held == Counter(pack.cards):
        return _mark_hand_sizes(list(section.by_player.values()))
    is_readable = held.total() >= (_FEWEST if section.is_all_read else len(pack.cards))
    # A program may deal the whole deck, and then take one card from each hand.
    if is_readable and held != Counter(STANDARD_DECK):
        return _fault(output, section.hands, pack)
    # Any other cards before the pack must be whole decks, plus at most the pack itself.
    shown = Counter(one.card for one in section.cards)
    decks = Counter(STANDARD_DECK * (shown.total() // len(STANDARD_DECK)))
    if section.hands or shown not in (decks, decks + Counter(pack.cards)):
        return not_checked(_UNCLEAR, (section.hands or section.cards)[0].line)
    # Without labels, four lines of unequal length may be one wrapped list.
    uneven = _mark_hand_sizes(section.by_line) if shown == Counter(pack.cards) else None
    return uneven and uneven._replace(result=Result.NOT_CHECKED)


def _mark_hand_sizes(hands: Sequence[list[Shown]]) -> Mark | None:
    """Check sizes only if there are four hands. Labels that head columns do not give four."""
    odd = [hand for hand in hands if len(hand) != _HAND]
    if len(hands) != _HANDS or not odd:
        return None
    return wrong(odd[0][0].line, say("A hand should have 12 cards, not {held}.", held=len(odd[0])))


def _fault(output: Transcript, hands: list[Shown], pack: Listing) -> Mark:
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
