import json
from datetime import timedelta
from types import SimpleNamespace

import pytest

from bot.features import uploads
from bot.store import schema
from core.cards import STANDARD_DECK
from core.cards.decks import Deck
from tests.bot.club import absent_from, typed
from tests.limits import walk

GONE = ["Spade 4", "Heart J", "Club 10", "Diamond 3"]
PACK = "".join(f"{card.classic}\n" for card in STANDARD_DECK if card.classic not in GONE)
REPORT_FILE = b"Card1 Spade 4\nCard2 Heart J\nCard3 Club 10\nCard4 Diamond 3\n"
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
    assert await report.file("missingCards.txt") == REPORT_FILE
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
    text = "Blue deck\n" + "\n".join(map(str, STANDARD_DECK)) + "\n2 of Spades\nJoker\n"
    report = await club.run(club.mary, "missing", file=("deck.txt", text.encode()))
    assert list(report.attachments) == ["cards.png"]
    assert {
        "No cards are missing.",
        "Read 54 cards. Deck: Standard.",
        "Duplicate: Spade 2 ×2 (lines 2, 54)",
        "Not in this deck: Joker (line 55)",
        '-# Line 1: I passed over "Blue deck".',
    } <= set(report.lines)


async def test_other_decks_are_offered_and_suggested(club):
    skat = typed(list(Deck.PIQUET.cards())[1:])
    assert "fits this list much better. Deck: Piquet/Skat (32)." in (
        (await club.run(club.mary, "missing", cards=skat)).text
    )
    report = await club.run(club.mary, "missing", cards=skat, deck="piquet")
    assert report.code[0][1:] == ["Card1: Spade 7"]
    assert "better" not in report.text


@pytest.mark.parametrize(("listed", "is_said"), [(3, True), (25, True), (26, False), (51, False)])
async def test_a_report_on_few_cards_says_that_they_count_as_held(club, listed, is_said):
    report = await club.run(club.mary, "missing", cards=typed(STANDARD_DECK[:listed]))
    assert ("I took these as the cards that you have." in report.text) is is_said


async def test_a_long_report_is_cut_and_whole_in_the_file(club):
    report = await club.run(club.mary, "missing", cards="AS", deck="jokers", packs=8)
    whole = (await report.file("missingCards.txt")).decode().splitlines()
    assert (len(whole), whole[-1]) == (431, "Card431 Joker")
    assert "cut here, and whole in missingCards.txt" in report.text
    assert "Read 1 card." in report.text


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
        ({"cards": "hello"}, "o cards"),
        ({"file": ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))}, "damaged"),
        ({"file": ("list.pdf", b"%PDF-1.4\n" + bytes(range(256)))}, ".txt or .csv"),
        ({"file": ("big.txt", b"AS\n" * 350_000)}, "1 MiB"),
    ],
)
async def test_bad_input_gets_a_private_cause(club, options, cause):
    assert (await club.run(club.mary, "missing", **options)).is_refusal(cause)


def stored_states(club):
    return club.database.run(lambda db: db.exec_driver_sql("SELECT state FROM games").all())


SLIP = "Spdes: all, Hearts: A to 9, J, Q, K, Clubs: all except 4, Diamonds: all except 7"
GROUPS, FOUND = "held", "add"


def offered(draft):
    menu = draft.menu(FOUND)
    assert menu["placeholder"] == "Found one? Add it"
    return [one["label"] for one in menu["options"]]


def boxes(form):
    """What a form's boxes and menus hold when it opens."""
    parts = [part for part in walk(form.form["components"]) if "custom_id" in part]
    return {
        part["custom_id"]: part.get("value")
        or next((one["value"] for one in part.get("options", ()) if one.get("default")), None)
        for part in parts
    }


async def test_a_slip_gives_a_draft_with_no_file_until_confirm(club):
    draft = await club.run(club.mary, "missing", cards=SLIP)
    assert draft.private
    assert list(draft.attachments) == ["cards.png"]
    assert {
        'Line 1: I read "Spdes" as "spades".',
        "Read 49 cards. Deck: Standard.",
        "3 cards would be missing:",
        "10 of Hearts, 4 of Clubs, 7 of Diamonds",
    } <= set(draft.lines)
    assert list(draft.buttons) == ["Confirm", "Edit", "Text"]
    assert "10 of Hearts" in (await club.press(club.mary, draft, "Text")).text
    assert "Spdes" not in str(await stored_states(club))

    await club.restart()
    report = await club.press(club.mary, draft, "Confirm")
    assert (
        await report.file("missingCards.txt") == b"Card1 Heart 10\nCard2 Club 4\nCard3 Diamond 7\n"
    )


async def test_the_groups_menu_redraws_the_draft_and_keeps_its_words(club):
    draft = await club.run(club.mary, "missing", cards=f"{PACK}Dog ate: 4S\nCat has: JH")
    assert draft.chosen_in(GROUPS) == ["No mark"]
    draft = await club.choose_in(club.mary, draft, GROUPS, "No mark", "Cat has:")
    assert draft.chosen_in(GROUPS) == ["No mark", "Cat has:"]
    assert 'Line 49: I passed over "Dog ate' in draft.text
    assert "missingCards.txt" not in draft.attachments
    assert "Dog" not in str(await stored_states(club))

    report = await club.press(club.mary, draft, "Confirm")
    assert report.code[0][1:] == ["Card1: Spade 4", "Card2: Club 10", "Card3: Diamond 3"]
    assert (await club.press(club.mary, report, "Share")).code == report.code
    again = await club.press(club.mary, report, "Change answer")
    assert again.chosen_in(GROUPS) == ["No mark", "Cat has:"]
    assert "Read 0 cards." in (await club.choose_in(club.mary, again, GROUPS)).text


async def test_a_draft_still_works_once_its_words_are_forgotten(club):
    draft = await club.run(club.mary, "missing", cards=f"{PACK}Dog ate: 4S")
    await club.wait(timedelta(minutes=31))
    draft = await club.choose_in(club.mary, draft, GROUPS, "No mark", "Dog ate:")
    assert draft.chosen_in(GROUPS) == ["Group 1", "Group 2"]
    assert "Dog" not in draft.text
    assert "Read 49 cards." in (await club.press(club.mary, draft, "Confirm")).text


async def test_a_question_that_format_3_stored_can_still_be_answered(club):
    draft = await club.run(club.mary, "missing", cards=f"{PACK}Dog ate: 4S")
    [[stored]] = await stored_states(club)
    state = json.loads(stored)
    audit = state["audit"] | {"copies": [0] * len(state["audit"]["copies"])}
    question = json.dumps({"audit": audit, "groups": state["groups"], "chosen": None})
    await club.database.run(lambda db: db.execute(schema.games.update().values(state=question)))
    await club.restart()
    draft = await club.choose_in(club.mary, draft, GROUPS, "No mark")
    report = await club.press(club.mary, draft, "Confirm")
    assert await report.file("missingCards.txt") == REPORT_FILE


async def test_a_card_that_is_found_is_added_once_and_can_be_taken_back(club):
    draft = await club.run(club.mary, "missing", cards=SLIP)
    assert offered(draft) == ["10 of Hearts", "4 of Clubs", "7 of Diamonds"]
    draft = await club.choose_in(club.mary, draft, FOUND, "4 of Clubs")
    assert "You added: 4♣" in draft.lines
    assert offered(draft) == ["10 of Hearts", "7 of Diamonds"]
    undone = await club.press(club.mary, draft, "Undo")
    assert "3 cards would be missing:" in undone.lines
    draft = await club.choose_in(club.mary, undone, FOUND, "4 of Clubs", "10 of Hearts")
    assert (await club.press(club.mary, draft, "Confirm")).code[0][1:] == ["Card1: Diamond 7"]


async def test_confirm_counts_only_under_the_reading_that_it_was_shown_with(club):
    first = await club.run(club.mary, "missing", cards=SLIP)
    changed = await club.choose_in(club.mary, first, FOUND, "4 of Clubs")
    late = await club.press_id(club.mary, changed, first.buttons["Confirm"])
    assert "The count had changed" in late.aside
    assert "Confirm" in late.buttons


async def test_edit_holds_the_reading_and_its_deck_and_takes_the_drafts_place(club):
    draft = await club.run(club.mary, "missing", cards="9S 10S JH zorp", deck="euchre", name="Box")
    form = await club.press(club.mary, draft, "Edit")
    written = "Spades: 9 10\nHearts: J♥\nClubs: none\nDiamonds: none"
    assert boxes(form) == {"cards": written, "deck": "euchre", "packs": "1", "name": "Box"}
    edited = written.replace("Clubs: none", "Clubs: all")
    report = await club.submit(
        club.mary, form, cards=edited, deck=["piquet"], packs=["1"], name="Box"
    )
    assert report.message.id == draft.message.id
    assert report.code[0][0] == "The Missing Cards of Box:"
    assert "Read 11 cards. Deck: Piquet/Skat (32)." in report.text
    assert "Clubs: 7 8 9 10 J Q K A" in boxes(await club.press(club.mary, report, "Edit"))["cards"]


async def test_a_member_reads_and_edits_the_cards_in_their_own_language(club):
    await club.choose(club.mary, await club.run(club.mary, "settings"), "Español")
    report = await club.run(club.mary, "missing", cards=PACK + "Spade 2")
    assert report.code[0][1] == "1. 4 de picas"
    assert "Spade" not in report.text
    assert await report.file("missingCards.txt") == REPORT_FILE
    assert boxes(await club.press(club.mary, report, "Editar"))["cards"].startswith("Picas: 2 3 5")


async def test_a_report_file_is_a_draft_and_gives_itself_back(club):
    draft = await club.run(club.mary, "missing", file=("missingCards.txt", REPORT_FILE))
    assert draft.chosen_in(GROUPS) == ["Every other card"]
    report = await club.press(club.mary, draft, "Confirm")
    assert await report.file("missingCards.txt") == REPORT_FILE


async def test_a_deals_report_says_what_it_is_and_offers_a_real_deck(club):
    await club.run(club.mary, "deal")
    report = await club.run(club.mary, "missing")
    assert report.lines[:2] == [
        "This is your latest /deal in this channel.",
        "You have now seen its answer, so the race goes on without you.",
    ]
    form = await club.press(club.mary, report, "Count a real deck")
    assert "Read 2 cards." in (await club.submit(club.mary, form, cards="AS KH")).text


@pytest.mark.parametrize("options", [{"deck": "euchre"}, {"deck": "standard"}, {"packs": 1}])
async def test_a_deck_alone_opens_the_form_and_spoils_no_race(club, options):
    deal = await club.run(club.mary, "deal")
    assert (await club.run(club.mary, "missing", **options)).form
    assert (await club.press(club.mary, deal, "Guess")).form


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
    refused = await club.submit(club.mary, form, cards="my deck\nis blue")
    assert refused.is_refusal("no cards")
    assert refused.code == [["my deck", "is blue"]]
    again = await club.press(club.mary, refused, "Try again")
    assert (await club.submit(club.mary, again)).is_refusal("Paste the cards or upload")


@pytest.mark.parametrize("title", ["Колода v1.2", "Колода v1.2.txt"])
def test_a_name_that_discord_has_reduced_is_taken_from_the_title(title):
    assert uploads.name_of(SimpleNamespace(filename="v1.2.txt", title=title)) == "Колода v1.2.txt"
