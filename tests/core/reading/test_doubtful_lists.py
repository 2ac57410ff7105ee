"""Lists that could be read wrongly, and so must not be read at all."""

import pytest

from tests.core.reading.hands import refusal

DOUBTFUL = [
    # Titles.
    "Sack\nKH",
    "Queen of Hearts Casino\nAS",
    "Ace of Spades deck\nKH",
    # Copies and ranges.
    "2 AS\n5 KH\n1 QD",
    "AS,2x\nKH,6x",
    "AS 2x KH",
    "AS (2)\nKH (1)",
    "2 Ace of Spades\n1 King of Hearts\n2 Queen of Clubs",
    "card,status\nAS,ok\nKH,missing",
    "AS,yes\nKH,no",
    "2S-5S",
    "2S ... AS",
    "2S\n3S\n...\nAS",
    "Spades 2 to 10",
    "2-4 of hearts",
    "Spades: A-K",
    "Spades: A-5",
    # Other languages.
    "BH DH",
    "1 de oros\n2 de copas",
    # By suit.
    "♠AKxx",
    "2\nSpade\n3\nHeart",
    "Spades: 2 3\n 4 5\nHearts: K",
    # Tables.
    "Spade,4,10\nHeart,7,3",
    "suit,rank\n1,4\n2,7",
    # What programs print.
    '{"AS":2,"KH":0}',
    '[{"suit":1,"rank":2}]',
    '["AS","banana"]',
    '{"have":["AS"],"missing":["KH"]}',
    '[{"suit":"S","rank":"A"},{"rank":"K"}]',
    # Sentences, labels and remarks.
    "7 of clubs (missing)",
    "all but AS",
    "Have: AS KH\nMissing: 2C",
    "everything except: AS KH",
    "AS KH\nMissing:\n2C",
    "- [x] AS\n- [ ] KH",
    # Counts, list numbers and damaged cards.
    "3 S 1 H 13 C 5",
    "S 1 H 14",
    "Spde 4\nAS",
    "AS\nHeart 15",
    "Queen of\nAS",
    "AS\nSpade\nKH",
    "AS\n7\nKH",
    "Heart 42",
    "AS Xd KH",
    "A? K?",
    "Card1: Spade 2\nCard2: 4",
    "Card1: Spade 2\nCard2:",
    # Words and signs that could be taken two ways.
    "Q's KH",
    "Spades: all\nHearts: 2",
    "all the spades\nKH",
    "KH\nfour aces",
    "KH\nand all the clubs too",
    "Poker 2D\nAS",
    "Room 4C\nAS KH",
    "Class: 4C\nAS KH",
    "Table 2D\nAS",
    "Name: Ah\nKS",
    "Ann AS KH",
    "A 4 of Diamonds King of Hearts",
    "Spade 5, Spade Q, 4, Spade 2",
    "id,suit,rank,score\n1,Spades,Q,7\n2,Heart,7\n3,Clubs,2,7",
    "- rank: 2\n  suit: hearts\n- rank: K\n  suit: clubs",
    # Labels, sums and ticks that look like cards.
    "H1: AS KH\nH2: 2C 3C",
    "Suit,Count\nSpades,13\nHearts,12",
    "Spades: 13\nHearts: 12",
    "AS\n2S\nKH\nSpades: 2\nHearts: 1",
    "Spades,1,1,1\nHearts,1,1,1",
    "3, 9 of spades, K of hearts, 2 of clubs",
    "Name: Jack S\nSpade 2",
    "Counted by: Jack D.\nSpade 2",
    # Headers and ignored columns that hold cards.
    "A,Spades,Hearts,Clubs\n2,Spades,Hearts,Clubs\n3,Spades,Hearts,Clubs",
    "Aces: SHDC\nKings: S",
    "Jack, King of Spades\nQueen, Ace of Hearts",
    "9 A ♠\n5 9 ♥",
    "2s - Hearts\n3s - Clubs",
    "Spades;2;K\nHearts;5;A\nClubs;9;Q\nDiamonds;7;J",
    "Spades,1,K\nHearts,5,Q\nClubs,9,J",
    "Spades;10;K\nHearts;11;A",
    "suit,cards\nSpades,A 10\nClubs,3",
    "card,note\n" + "AS,\n" * 70 + "2S,KH",
    '[{"card":"AS","other":"KH"}]',
    '[{"card":"AS","other":{"rank":"K","suit":"H"}}]',
    # Dashes that may only separate.
    "Spades: 2-3-4-9\nHearts: 4-9\nClubs: 2-7-J",
    "♠ A-K-7\n♥ 2-9",
    # Cards that are not there.
    "AS\nKH # missing",
    "# Missing\nAS",
    "Cards that I could not find\nAS",
    "Missing:\nsuit,rank\nS,A",
    "id,missing card\n1,AS\n2,KH",
    "card,status\nAS,ok\nKH,not found",
    '{"missing":"AS","have":["KH"]}',
    '{"missingCards":["AS"],"cards":["KH"]}',
]


@pytest.mark.parametrize("text", DOUBTFUL)
def test_a_doubtful_list_is_refused_by_its_line(text):
    assert "line " in refusal(text).lower()


@pytest.mark.parametrize("between", [" ", "\n"])
@pytest.mark.parametrize(
    "label",
    [
        "Fehlt",
        "Es fehlen",
        "Falta",
        "Il manque",
        "Нет",
        "Wanted",
        "Can't find",
        "Still looking for",
    ],
)
def test_cards_under_a_label_of_absence_are_refused(label, between):
    assert "only the cards that you have" in refusal(f"{label}:{between}Pik As\nHerz König")


def test_each_faulty_card_of_a_typed_line_is_named():
    problems = refusal("AS, Spde 4, Heart 15, KH, Queen of").splitlines()[1:]
    assert [problem.split('"')[1] for problem in problems] == ["Spde 4", "Heart 15", "Queen of"]
