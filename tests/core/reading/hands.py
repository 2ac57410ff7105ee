"""Short ways for the reader's tests to say what they expect."""

from collections import Counter
from itertools import combinations

import pytest

from core.cards import JOKER
from core.cards.decks import Deck
from core.errors import RuleError
from core.language import ENGLISH
from core.missing import doubts
from core.missing.audit import Audit
from core.missing.report import Report
from core.reading import reader
from core.reading.reader import read_text

STANDARD = Deck.STANDARD.cards()


def code(card):
    return "Joker" if card is JOKER else card.rank.symbol + card.suit.name[0]


def codes(cards):
    """As in "AS 10H Joker"."""
    return " ".join(map(code, cards))


def tally(cards):
    return Counter(cards.split() if isinstance(cards, str) else map(code, cards))


def read_file(data, deck=STANDARD):
    return reader.read_file(data, deck)


def read(source, deck=STANDARD):
    count = read_file(source, deck) if isinstance(source, bytes) else read_text(source, deck)
    assert Report.of(count, Audit.of((), "")).is_draft != count.is_plain
    return count


def refusal(source):
    with pytest.raises(RuleError) as refused:
        read(source)
    return str(refused.value)


def report_on(source, deck=STANDARD):
    """The cards that are reported at once, or None for a draft or a refusal."""
    try:
        count = read(source, deck)
    except RuleError:
        return None
    return count.cards if count.is_plain else None


def draft_of(source, deck=STANDARD):
    count = read(source, deck)
    assert not count.is_plain
    return count


def gaps(count):
    return codes((count.deck - Counter(count.cards)).elements())


def reasons(count):
    return [ENGLISH.text(line) for line in doubts.why_a_draft(count)]


def groups(source, deck=STANDARD):
    """A draft's groups by name, with a tick before those that it proposes."""
    return {
        "✓ " * group.is_likely + ENGLISH.text(doubts.group_name(group)): codes(group.cards)
        for group in draft_of(source, deck).groups
    }


def can_tap_to(count, cards):
    """Whether the draft's two menus can lead to these cards."""
    wanted, deck = tally(cards), tally(count.deck.elements())
    offered = [tally(group.cards) for group in count.groups[:12]]
    for size in range(len(offered) + 1):
        for chosen in combinations(offered, size):
            held = sum(chosen, Counter())
            addable = deck - held if len(deck - held) <= 25 else Counter()
            if held <= wanted and wanted - held <= addable:
                return True
    return False
