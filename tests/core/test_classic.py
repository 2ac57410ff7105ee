from core.cards import STANDARD_DECK, classic
from core.missing.audit import Audit
from tests.core.figures import TRANSCRIPT, cards


def test_the_classic_report_and_its_file_byte_for_byte():
    gone = cards(["3 of Diamonds", "10 of Clubs", "Jack of Hearts", "4 of Spades"])
    audit = Audit.of((card for card in reversed(STANDARD_DECK) if card not in gone), "20-Arid-7")
    assert classic.report(audit.name, audit.missing) == [
        "The Missing Cards of 20-Arid-7:",
        "Card1: Spade 4",
        "Card2: Heart J",
        "Card3: Club 10",
        "Card4: Diamond 3",
    ]
    assert classic.report_file(audit.missing) == (
        b"Card1 Spade 4\nCard2 Heart J\nCard3 Club 10\nCard4 Diamond 3\n"
    )


def test_hands_and_pack():
    hand = cards(["4 of Diamonds", "2 of Hearts", "Ace of Spades"])
    assert classic.hands([hand, hand[:1]]) == [
        "Player1: Diamond 4, Heart 2, Spade A",
        "Player2: Diamond 4",
    ]
    assert list(classic.pack(hand[:2])) == [
        "The Pack Cards are:",
        "Card1: Diamond 4",
        "Card2: Heart 2",
    ]
    assert classic.pack_file({hand[0]: 1, hand[1]: 2}) == b"Diamond 4\nHeart 2\nHeart 2\n"


def test_the_tricks_columns():
    assert classic.columns(cards(TRANSCRIPT["layouts"][0]), 3)[:4] == [
        "      Column 0            Column 1            Column 2",
        "=======================================================",
        "    9 of Clubs          7 of Clubs          8 of Hearts",
        "    6 of Spades      Jack of Clubs       King of Spades",
    ]


def test_a_wider_grid_keeps_each_card_in_its_column():
    lines = classic.columns(STANDARD_DECK, 4)
    assert lines[0][40:] == "      Column 2            Column 3"
    assert lines[2][40:] == "    4 of Spades         5 of Spades"
    assert sum(line.count(" of ") for line in lines) == 52
    assert all(line[5:9] == line[25:29] == " of " for line in lines if " of " in line)
