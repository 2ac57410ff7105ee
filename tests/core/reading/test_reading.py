"""What a reading says beside its cards, and what a refusal says."""

import pytest

from core.reading import read_text
from tests.core.reading.hands import refusal


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Title\n\nAS KH\r\n2x QD\rJC", (3, 3, 4, 4, 5)),
        ("card,score\nAS,11\n\nKH,10", (2, 4)),
        ('[\n "AS",\n\n {\n  "id": 1,\n  "card": "KH"\n }\n]', (2, 6)),
        ("Spades:\n2\n3 4", (2, 3, 3)),
    ],
)
def test_each_card_has_its_line(text, lines):
    assert read_text(text).lines == lines


def test_skipped_lines_are_kept_but_blank_ones_are_not():
    reading = read_text("My deck\n\n  # checked  \nsuit,rank\nS,A\n,\nH,K\nTotal,2")
    assert reading.skipped == (
        (1, "My deck"),
        (3, "# checked"),
        (4, "suit,rank"),
        (6, ","),
        (8, "Total,2"),
    )


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("S 1\nH 12", "11, 12, 13 were read as Jack, Queen, King, and 1 as the Ace."),
        ("S 14", "14 was read as the Ace."),
        ("0S", "0 was read as 10."),
        ("Herz D", "D was read as Queen."),
        ("48\nAS\nKH", "The list gives a count of 48, but has 2."),
        ("id,card,score\n1,AS,11", "These columns or fields were ignored: id, score."),
        ("Ann: AS KH\nTo buy: 2S", "These labels were ignored: ann, to buy."),
        ("AS // my best", "Comments after the cards were ignored."),
    ],
)
def test_an_interpretation_is_noted(text, note):
    assert read_text(text).notes == (note,)


@pytest.mark.parametrize(
    "text", ["Spade 2\nHeart J", "2\nAS\nKH", "11. AS\n12. KH", "Player1: AS", "Card1: AS"]
)
def test_a_plain_list_needs_no_note(text):
    assert read_text(text).notes == ()


def test_several_problems_are_named_at_once():
    _, *problems = refusal("AS\nSpde 4\nKH\nHeart 15\nQueen of").splitlines()
    assert [problem.partition(":")[0] for problem in problems] == [
        'Line 2, "Spde 4"',
        'Line 4, "Heart 15"',
        'Line 5, "Queen of"',
    ]


def test_a_refusal_is_short_and_has_no_control_characters():
    message = refusal("AS\n" * 10 + f"KH \x07\u202e{'z' * 500}\n" * 100)
    assert len(message) < 1200
    assert message.replace("\n", "").isprintable()
    assert message.endswith("There are more after these.")


def test_a_long_line_is_quoted_where_the_trouble_is():
    assert '"Hart 5"' in refusal("Spade 2, " * 20 + "Club 4, Hart 5, " + "Spade 3, " * 20)
    assert "Club 4 Hart 5" in refusal("Spade 2 " * 20 + "Club 4 Hart 5 " + "Spade 3 " * 20)


def test_fenced_json_keeps_its_line_numbers():
    reading = read_text('```json\n[{"rank": "K",\n"suit": "Clubs"},\n"AS"]\n```\n')
    assert [str(card) for card in reading.cards] == ["King of Clubs", "Ace of Spades"]
    assert (reading.lines, reading.skipped) == ((2, 4), ((1, "```json"),))
