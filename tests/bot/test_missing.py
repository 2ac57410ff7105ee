from types import SimpleNamespace

import pytest

from bot.features import uploads
from core.cards import STANDARD_DECK
from core.cards.decks import Deck
from tests.bot.club import absent_from, typed

GONE = ["Spade 4", "Heart J", "Club 10", "Diamond 3"]
PACK = "".join(f"{card.classic}\n" for card in STANDARD_DECK if card.classic not in GONE)
SAMPLE = [
    "The Missing Cards of 20-Arid-7:",
    "Card1: Spade 4",
    "Card2: Heart J",
    "Card3: Club 10",
    "Card4: Diamond 3",
]


async def test_an_upload_gives_the_classic_report_and_file(club):
    report = await club.run(club.mary, "missing", file=("20-Arid-7.txt", PACK.encode()))
    assert report.private
    assert report.code == [SAMPLE]
    assert await report.file("missingCards.txt") == (
        b"Card1 Spade 4\nCard2 Heart J\nCard3 Club 10\nCard4 Diamond 3\n"
    )
    assert "Read 48 cards." in report.text
    assert "Spades: 4. Hearts: Jack. Clubs: 10. Diamonds: 3." in report.alt
    assert (await club.press(club.mary, report, "Text")).code == [SAMPLE]

    await club.restart()
    shared = await club.press(club.mary, report, "Share")
    assert not shared.private
    assert shared.code == [SAMPLE]
    assert (await club.press(club.jack, shared, "Text")).code == [SAMPLE]

    assert (await club.press(club.mary, report, "Share")).is_refusal("just shared")

    pack = await club.press(club.mary, report, "Sort")
    assert pack.private
    lines = (await pack.file("pack.txt")).decode().splitlines()
    assert (len(lines), lines[0], lines[12], lines[-1]) == (48, "Spade 2", "Club 2", "Diamond A")
    assert (await club.press(club.mary, pack, "Text")).code[0][48] == "Card48: Diamond A"


async def test_the_name_is_the_option_then_the_file_then_the_member(club):
    for options, name in [
        ({"file": ("hand.txt", b"AS"), "name": "Table 4"}, "Table 4"),
        ({"file": ("hand.v2.txt", b"AS")}, "hand.v2"),
        ({"file": ("pack.txt", b"AS")}, "Mary"),
        ({"cards": "AS"}, "Mary"),
    ]:
        report = await club.run(club.mary, "missing", **options)
        assert report.code[0][0] == f"The Missing Cards of {name}:"


async def test_every_form_that_the_bot_prints_reads_back(club):
    deal = await club.run(club.mary, "deal")
    missing = [f"Card{n}: {card.classic}" for n, card in enumerate(absent_from(deal.alt), 1)]
    hands = await club.press(club.mary, deal, "Text")
    pack = await club.press(club.mary, deal, "Sort")
    numbered = await club.press(club.mary, pack, "Text")
    for text in (hands.text, numbered.text, (await pack.file("pack.txt")).decode()):
        for options in (
            {"file": ("pack.txt", text.encode())},
            {"cards": " ".join(text.split("\n"))},
        ):
            assert (await club.run(club.jack, "missing", **options)).code[0][1:] == missing


async def test_the_latest_deal_here_is_reported_and_the_race_goes_on_without_the_dealer(club):
    await club.run(club.mary, "deal")
    deal = await club.run(club.mary, "deal")
    await club.run(club.mary, "deal", channel=club.guild.create_text_channel("beside"))
    await club.run(club.jack, "deal")
    await club.run(club.mary, "daily")
    report = await club.run(club.mary, "missing")
    assert [line.split(": ")[1] for line in report.code[0][1:]] == [
        card.classic for card in absent_from(deal.alt)
    ]
    assert (await club.press(club.mary, deal, "Guess")).is_refusal("goes on without you")
    assert (await club.press(club.jack, deal, "Guess")).form

    await club.press(club.mary, report, "Share")
    assert "Mary shows the missing cards" in (await club.press(club.jack, deal, "Guess")).lines


async def test_a_whole_deck_has_no_file_and_surplus_is_listed(club):
    text = "My deck\n" + "\n".join(map(str, STANDARD_DECK)) + "\n2 of Spades\nJoker\n"
    report = await club.run(club.mary, "missing", file=("deck.txt", text.encode()))
    assert list(report.attachments) == ["cards.png"]
    assert {
        "No cards are missing.",
        "Read 54 cards. Deck: Standard.",
        "Duplicate: Spade 2 ×2 (lines 2, 54)",
        "Not in this deck: Joker (line 55)",
        "-# Skipped 1 line as title or comment:",
        "-# Line 1: My deck",
    } <= set(report.lines)


async def test_other_decks_are_offered_and_suggested(club):
    skat = typed(list(Deck.PIQUET.cards())[1:])
    assert "fits this list much better. Deck: Piquet/Skat (32)." in (
        (await club.run(club.mary, "missing", cards=skat)).text
    )
    report = await club.run(club.mary, "missing", cards=skat, deck="piquet")
    assert report.code[0][1:] == ["Card1: Spade 7"]
    assert "better" not in report.text


async def test_a_long_report_is_cut_and_whole_in_the_file(club):
    report = await club.run(club.mary, "missing", cards="Spade 14", deck="jokers", packs=8)
    whole = (await report.file("missingCards.txt")).decode().splitlines()
    assert (len(whole), whole[-1]) == (431, "Card431 Joker")
    assert "cut here, and whole in missingCards.txt" in report.text
    assert "Read 1 card." in report.text
    assert "as the Ace" in report.text


async def test_thousands_of_duplicates_fit_in_a_message(club):
    content = ("\n".join(card.classic for card in STANDARD_DECK[1:]) + "\n").encode() * 190
    report = await club.run(club.mary, "missing", file=("many.txt", content))
    assert report.code[0][1:] == ["Card1: Spade 2"]
    assert "Read 9,690 cards." in report.text
    pack = await club.press(club.mary, report, "Sort")
    assert (await pack.file("pack.txt")).count(b"\n") == 9690
    assert "cut here" in (await club.press(club.mary, pack, "Text")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cards": "AS", "file": ("a.txt", b"AS")}, "both a file and cards"),
        ({"cards": "Spade 2, Heart 15"}, "Heart 15"),
        ({"cards": "hello"}, "o cards"),
        ({"file": ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))}, "a photo"),
        ({"file": ("big.txt", b"AS\n" * 350_000)}, "1 MiB"),
    ],
)
async def test_bad_input_gets_a_private_cause(club, options, cause):
    assert (await club.run(club.mary, "missing", **options)).is_refusal(cause)


def stored_states(club):
    return club.database.run(lambda db: db.exec_driver_sql("SELECT state FROM games").all())


async def test_a_question_is_answered_with_one_menu_even_after_a_restart(club):
    asked = await club.run(club.mary, "missing", cards="AS 2S, Dog ate: 4S, Cat has: 5S")
    assert asked.private
    assert "Which of these are in the deck?" in asked.lines
    assert list(asked.options) == ["No mark", "Dog ate", "Cat has"]
    assert "Dog" not in str(await stored_states(club))

    await club.restart()
    report = await club.choose(club.mary, asked, "No mark", "Cat has")
    assert "Read 3 cards." in report.text
    assert report.code[0][1:3] == ["Card1: Spade 3", "Card2: Spade 4"]
    assert (await club.press(club.mary, report, "Share")).code == report.code


async def test_an_answer_says_what_it_left_out_and_can_be_changed(club):
    asked = await club.run(club.mary, "missing", cards="AS KS, Dog ate: JD, Lent to Sam: QD")
    report = await club.choose(club.mary, asked, "No mark")
    assert "Your answer left out 2 cards: J♦ Q♦" in report.lines
    again = await club.press(club.mary, report, "Change answer")
    report = await club.choose(club.mary, again, "Group 1", "Group 3")
    assert "Read 3 cards." in report.text
    assert "Your answer left out 1 card: J♦" in report.lines


async def test_one_tap_says_that_only_the_named_cards_are_gone(club):
    asked = await club.run(club.mary, "missing", cards="Missing: 4S JH")
    report = await club.press(club.mary, asked, "Only these are gone")
    assert report.code[0][1:] == ["Card1: Spade 4", "Card2: Heart J"]


async def test_an_old_deal_does_not_hide_the_paste_form(club):
    await club.run(club.mary, "deal")
    form = await club.press(club.mary, await club.run(club.mary, "missing"), "Paste a list instead")
    assert "Read 2 cards." in (await club.submit(club.mary, form, cards="AS KH")).text


async def test_none_of_these_holds_nothing(club):
    asked = await club.run(club.mary, "missing", cards="AS?, 2S!")
    assert len((await club.press(club.mary, asked, "None of these")).code[0]) == 53


async def test_a_report_file_is_asked_about_and_gives_itself_back(club):
    content = b"Card1 Spade 4\nCard2 Heart J\n"
    asked = await club.run(club.mary, "missing", file=("missingCards.txt", content))
    assert "Are they all that is gone?" in asked.text
    report = await club.choose(club.mary, asked, "Every other card")
    assert await report.file("missingCards.txt") == content


async def test_without_a_deal_a_form_takes_a_pasted_list_or_a_file(club):
    form = await club.run(club.mary, "missing", deck="euchre", name="Box")
    text = "all spades\nall hearts\nClubs: 9-A\nDiamonds: all but the 9"
    report = await club.submit(club.mary, form, cards=text, name="Box")
    assert report.code == [["The Missing Cards of Box:", "Card1: Diamond 9"]]

    form = await club.run(club.mary, "missing")
    report = await club.submit(club.mary, form, file=[("20-Arid-7.txt", PACK.encode())])
    assert report.code == [SAMPLE]


async def test_a_refused_paste_comes_back_to_copy(club):
    form = await club.run(club.mary, "missing")
    refused = await club.submit(club.mary, form, cards="AS\nSpde 4")
    assert refused.is_refusal("Line 2")
    assert refused.code == [["AS", "Spde 4"]]
    again = await club.press(club.mary, refused, "Try again")
    assert (await club.submit(club.mary, again)).is_refusal("Paste the cards or upload")


@pytest.mark.parametrize("title", ["Колода v1.2", "Колода v1.2.txt"])
def test_a_name_that_discord_has_reduced_is_taken_from_the_title(title):
    assert uploads.name_of(SimpleNamespace(filename="v1.2.txt", title=title)) == "Колода v1.2.txt"
