"""Collections of lists, model-labelled. None may get a wrong report, and most need no typing.

Those from public repositories are not ours to ship, so they live beside the checkout.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from core.cards import STANDARD_DECK, Rank
from core.cards.decks import Deck
from core.errors import RuleError
from tests.core.reading.hands import STANDARD, can_tap_to, code, read, tally

HERE = Path(__file__).parent
SHARED = HERE.parents[2].parent / "shared"
RANKS = [rank.symbol for rank in Rank]


def outcome(source, deck, cards):
    """What a member must do to get these cards."""
    try:
        count = read(source, deck)
    except RuleError:
        return "send another"
    if count.is_plain:
        return "nothing" if cards and tally(count.cards) == tally(cards) else "WRONG"
    return "tap" if can_tap_to(count, cards) else "edit"


def outcomes(path):
    """For the lists that a careful person would understand, and for all."""
    if not path.exists():
        pytest.skip(f"{path.parent.name} is not in ../shared")
    ordinary, every = Counter(), {}
    for entry in json.loads(path.read_bytes()):
        source = entry.get("text") or (path.parent / entry["file"]).read_bytes()
        cards = entry["cards"] or ""
        if isinstance(cards, list):  # as S10, with the jokers apart
            cards = " ".join([*(one[1:] + one[0] for one in cards), *["Joker"] * entry["jokers"]])
        deck = Deck(entry.get("deck", "standard")).cards(entry.get("packs", 1))
        every[entry.get("file") or source] = result = outcome(source, deck, cards)
        ordinary[result] += entry["expect"] == "read"
    assert [source for source, result in every.items() if result == "WRONG"] == []
    return {result: times / ordinary.total() for result, times in ordinary.items()}


def test_most_typed_lists_are_reported_at_once_and_the_rest_by_taps():
    shares = outcomes(HERE / "typed_lists.json")
    assert shares["nothing"] >= 0.7
    assert shares["nothing"] + shares["tap"] == pytest.approx(1)


def test_public_lists_are_reported_at_once():
    assert outcomes(SHARED / "card-lists" / "manifest.json")["nothing"] == 1


def test_everyday_lists_come_out_right_by_taps():
    shares = outcomes(SHARED / "everyday-lists" / "lists.json")
    assert shares["nothing"] + shares["tap"] >= 0.9


def meant(shorthand):
    cards = Counter()
    for part in shorthand.split():
        ranks, suit = part[:-1], part[-1]
        if part[0] == "!":
            cards[part[1:]] -= 1
        elif "*" in part:
            deck = map(code, STANDARD_DECK)
            cards.update(c for c in deck if ranks in ("*", c[:-1]) and suit in ("*", c[-1]))
        elif "-" in part:
            low, high = map(RANKS.index, ranks.split("-"))
            cards.update(rank + suit for rank in RANKS[low : high + 1])
        else:
            cards[part] += 1
    return " ".join(cards.elements())


def test_lists_in_six_other_languages_are_never_wrong_and_mostly_need_no_typing():
    lines = (HERE / "foreign_lists.txt").read_text("utf-8").splitlines()
    lists = [line.replace("⏎", "\n").split(" => ") for line in lines if line[0] not in "#["]
    results = {text: outcome(text, STANDARD, meant(cards)) for text, cards in lists}
    assert [text for text, result in results.items() if result == "WRONG"] == []
    assert sum(result in ("nothing", "tap") for result in results.values()) >= 0.85 * len(lists)
