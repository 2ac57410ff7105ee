"""Whatever the bot calls a card in a member's language, the member may type back."""

import random

import pytest

from core.cards import STANDARD_DECK
from core.reading.reader import named_cards, read_text
from tests.core.reading.notations import spelling

PIPS = "2 3 4 5 6 7 8 9 10"
SIGNS = "♠ ♥ ♣ ♦"
# A pattern, the court cards, the suits, and the word before a list's last card.
NAMES = [
    ("{rank} de {suit}", "Jota Reina Rey As", "picas corazones tréboles diamantes", " y "),
    ("{rank} de {suit}", "Valete Dama Rei Ás", "espadas copas paus ouros", " e "),
    ("{rank} de {suit}", "Valet Dame Roi As", "pique cœur trèfle carreau", " et "),
    ("{suit}-{rank}", "Bube Dame König Ass", "Pik Herz Kreuz Karo", " und "),
    ("{rank} {suit}", "валет дама король туз", "пик червей треф бубен", " и "),
    ("{suit}の{rank}", "ジャック クイーン キング エース", "スペード ハート クラブ ダイヤ", "と"),
    ("{suit}の{rank}", "J Q K A", "スペード ハート クラブ ダイヤ", "、"),
    ("{rank}{suit}", "J Q K A", SIGNS, " and "),
]


@pytest.mark.parametrize(("pattern", "courts", "suits", "last"), NAMES)
def test_every_card_is_read_alone_and_in_a_list(pattern, courts, suits, last):
    spell, draw = spelling(pattern, f"{PIPS} {courts}", suits), random.Random(1)
    hands = [STANDARD_DECK, *((card,) for card in STANDARD_DECK)]
    hands += [tuple(draw.sample(STANDARD_DECK, size)) for size in (2, 3, 4, 5, 48) * 12]
    for hand in hands:
        names = list(map(spell, hand))
        spoken = last.join(filter(None, [", ".join(names[:-1]), names[-1]]))
        for text in (spoken, *(between.join(names) for between in (", ", "、", "\n", " "))):
            assert tuple(read_text(text).cards) == hand, text
            assert tuple(named_cards(text)) == hand, text
