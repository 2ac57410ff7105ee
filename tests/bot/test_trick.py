from datetime import timedelta

import pytest

from tests.bot.club import cards_in
from tests.limits import Part


def column_of(card, shown):
    columns = shown.alt.split("Column ")[1:]
    return next(at for at, column in enumerate(columns) if card in cards_in(column))


async def follow(club, member, shown, card):
    """Answer truthfully about one card until the reveal."""
    while "Column 0" in shown.buttons:
        shown = await club.press(member, shown, f"Column {column_of(card, shown)}")
    return shown


async def started(club, member, **options):
    return await club.press(member, await club.run(member, "trick", **options), "Start")


async def test_the_classic_trick_from_shuffle_to_reveal_across_a_restart(club):
    opening = await club.run(club.mary, "trick")
    assert list(opening.buttons) == ["Show deck", "Start"]
    deck = await club.press(club.mary, opening, "Show deck")
    listed = (await club.press(club.mary, deck, "Text")).code[0]
    assert cards_in(" ".join(listed)) == cards_in(deck.alt)
    assert len(set(listed)) == 52
    assert {line.index(" of ") for line in listed} == {5}

    shown = await club.press(club.mary, opening, "Start")
    assert "Which column is your card in (0, 1, or 2)?" in shown.lines
    assert list(shown.buttons) == ["Column 0", "Column 1", "Column 2", "Text"]
    table = await (await club.press(club.jack, shown, "Text")).file("columns.txt")
    assert table.startswith(b"      Column 0            Column 1            Column 2\n====")
    assert cards_in(table.decode()) == cards_in(deck.alt)[:21]

    card = cards_in(deck.alt)[16]
    shown = await club.press(club.mary, shown, f"Column {column_of(card, shown)}")
    assert "Mary" in shown.text
    await club.restart()
    reveal = await follow(club, club.mary, shown, card)
    assert reveal.lines[1] == "Finding secret card..."
    assert len(reveal.code[0]) == 10
    assert f"Your secret card is: {card}" in reveal.lines

    again = await club.press(club.mary, reveal, "Play again")
    assert again.message.id == opening.message.id
    assert (await club.press(club.mary, again, "Show deck")).alt != deck.alt


@pytest.mark.parametrize(
    ("options", "size", "dealt", "questions"),
    [
        ({"kind": "27 cards", "position": 1}, 27, 0, 3),
        ({"position": 20}, 27, 19, 3),
        ({"kind": "49 cards"}, 49, 24, 2),
        ({"kind": "52 cards"}, 52, 17, 3),
    ],
)
async def test_each_kind_finds_the_card_and_explains_itself(club, options, size, dealt, questions):
    shown = await started(club, club.mary, **options)
    cards = cards_in(shown.alt)
    assert len(cards) == size
    text = await club.press(club.mary, shown, "Text")
    assert [cards_in(column) for column in text.text.split("Column ")] == [
        cards_in(column) for column in shown.alt.split("Column ")
    ]
    assert max(map(len, text.lines)) <= 32
    reveal = await follow(club, club.mary, shown, cards[-2])
    assert len(cards_in(reveal.text)) == dealt + 1
    assert f"Your secret card is: {cards[-2]}" in reveal.lines

    pages = [await club.press(club.mary, reveal, "Explain")]
    pages += [await club.press(club.mary, pages[0], "Next") for _ in range(questions)]
    lit = [page.alt.count("(lit)") for page in pages]
    assert all(page.private and f"{cards[-2]} (lit)" in page.alt for page in pages)
    assert lit == sorted(lit, reverse=True)
    assert lit[-2:] == [1, 1]
    assert cards_in((await club.press(club.mary, pages[-1], "Text")).code[-1][0]) == [cards[-2]]


async def test_27_cards_asks_for_a_position(club):
    opening = await club.run(club.mary, "trick", kind="27 cards")
    assert "Start" not in opening.buttons
    for entry in ("28", "0", "x"):
        form = await club.press(club.mary, opening, "Choose a position")
        assert (await club.fill(club.mary, form, entry)).is_refusal("from 1 to 27")
    opening = await club.fill(
        club.mary, await club.press(club.mary, opening, "Choose a position"), "7"
    )
    shown = await club.press(club.mary, opening, "Start")
    assert len((await follow(club, club.mary, shown, cards_in(shown.alt)[0])).code[0]) == 6
    assert (await club.run(club.mary, "trick", kind="49 cards", position=3)).is_refusal(
        "Only the 27"
    )


async def test_contradictory_answers_name_no_card_and_can_be_undone(club):
    third = await club.press(club.mary, await started(club, club.mary), "Column 0", "Column 2")
    stuck = await club.press(club.mary, third, "Column 2")
    assert "contradict each other" in stuck.text
    assert not cards_in(stuck.text + stuck.alt)
    assert list(stuck.buttons) == ["Undo", "Start over"]
    undone = await club.press(club.mary, stuck, "Undo")
    assert undone.alt == third.alt
    assert undone.buttons["Column 0"] != third.buttons["Column 0"]
    assert "Start" in (await club.press(club.mary, undone, "Column 2", "Start over")).buttons


async def test_one_session_per_member_is_resumed_or_started_over(club):
    first = await club.press(club.mary, await started(club, club.mary), "Column 1")
    await club.wait(timedelta(days=3))
    there, mary_there = club.elsewhere(club.mary)
    offer = await club.run(mary_there, "trick", channel=there)
    assert list(offer.buttons) == ["Resume", "Start over"]
    resumed = await club.press(mary_there, offer, "Resume")
    assert resumed.alt == first.alt

    third = await club.press(mary_there, resumed, "Column 2")
    assert (await club.press(club.mary, first, "Text")).is_refusal("moved on")
    assert (await club.press(club.mary, first, "Column 0")).alt == third.alt

    offer = await club.run(club.mary, "trick", kind="49 cards", name="Madam")
    fresh = await club.press(club.mary, offer, "Start over", "Start")
    assert len(cards_in(fresh.alt)) == 49
    assert "Madam" in fresh.text


async def test_a_stranger_is_offered_a_trick_of_their_own(club):
    marys = await started(club, club.mary)
    offer = await club.press(club.jack, marys, "Column 0")
    assert offer.is_refusal("Mary's trick")
    jacks = await club.press(club.jack, offer, "Start my own", "Start")
    assert not jacks.private
    assert "Jack" in jacks.lines[0]
    assert "Round 2" in (await club.press(club.mary, marys, "Column 0")).text


@pytest.mark.parametrize("labels", [(), ("Start",)])
async def test_an_older_public_message_never_shows_a_private_trick(club, labels):
    public = await club.press(club.mary, await club.run(club.mary, "trick"), *labels)
    hidden = await club.run(club.mary, "trick", private=True, name="Alias")
    await club.press(club.mary, hidden, *(["Start over"] if labels else []), "Start")
    for member in (club.jack, club.mary):
        for label in public.buttons:
            assert (await club.press(member, public, label)).is_refusal("replaced")
    assert (await club.run(club.mary, "trick")).private


async def test_start_over_deals_the_kind_that_its_own_message_offers(club):
    await started(club, club.mary)
    offer = await club.run(club.mary, "trick", kind="49 cards")
    await club.run(club.mary, "trick", kind="52 cards")
    assert len(cards_in((await club.press(club.mary, offer, "Start over", "Start")).alt)) == 49


async def test_a_trick_resumed_privately_is_out_of_its_public_messages_reach(club):
    public = await started(club, club.mary)
    offer = await club.run(club.mary, "trick", private=True)
    resumed = await club.press(club.mary, offer, "Resume")
    assert resumed.alt == public.alt
    await club.press(club.mary, resumed, "Column 1")
    for label in public.buttons:
        assert (await club.press(club.mary, public, label)).is_refusal("to a private message")
        to_others = await club.press(club.jack, public, label)
        assert to_others.is_refusal("moved")
        assert "private" not in to_others.text
    await club.press(club.mary, await club.run(club.mary, "trick"), "Start over")
    assert (await club.press(club.mary, public, "Column 1")).is_refusal("replaced")


async def test_start_over_is_as_public_as_was_asked(club):
    await started(club, club.mary, private=True)
    offer = await club.run(club.mary, "trick")
    assert offer.private
    fresh = await club.press(club.mary, offer, "Start over")
    assert [message.id for message in club.channel.history(viewer=club.jack)] == [fresh.message.id]
    assert "Start" in fresh.buttons


async def test_start_over_starts_over_though_the_trick_has_moved_on(club):
    shown = await started(club, club.mary)
    offer = await club.run(club.mary, "trick", kind="49 cards")
    await club.press(club.mary, shown, "Column 1")
    assert (await club.press(club.jack, offer, "Start over")).is_refusal("Mary's trick")
    assert len(cards_in((await club.press(club.mary, offer, "Start over", "Start")).alt)) == 49


async def test_text_under_a_deck_spells_out_that_deck_or_none(club):
    opening = await club.run(club.mary, "trick")
    deck = await club.press(club.mary, opening, "Show deck")
    await club.press(club.mary, opening, "Start")
    assert cards_in((await club.press(club.mary, deck, "Text")).text) == cards_in(deck.alt)
    await club.press(club.mary, await club.run(club.mary, "trick"), "Start over")
    assert (await club.press(club.mary, deck, "Text")).is_refusal("moved on")


async def test_the_last_answer_can_be_undone_until_another_trick_begins(club):
    third = await club.press(club.mary, await started(club, club.mary), "Column 1", "Column 1")
    undone = await club.press(club.mary, third, "Column 0", "Undo")
    assert undone.alt == third.alt
    reveal = await club.press(club.mary, undone, "Column 1")
    await club.run(club.mary, "trick")
    assert (await club.press(club.mary, reveal, "Undo")).is_refusal("another trick")


async def test_nobody_has_to_count_the_cards_before_a_chosen_position(club):
    shown = await started(club, club.mary, position=27)
    reveal = await follow(club, club.mary, shown, cards_in(shown.alt)[0])
    assert [int(line.split(".")[0]) for line in reveal.code[0]] == list(range(1, 27))
    assert "It came 27th, just where you asked." in reveal.lines


async def test_a_double_tap_on_a_column_answers_one_round(club):
    second = await club.press(club.mary, await started(club, club.mary), "Column 1")
    again = await club.press(club.mary, second, "Column 1", after=0.4)
    assert again.alt == second.alt
    assert "Round 3 of 3" in (await club.press(club.mary, again, "Column 1")).text


async def test_text_mode_lists_each_column_and_attaches_the_classic_table(club):
    await club.press(club.mary, await club.run(club.mary, "settings"), "Text")
    shown = await started(club, club.mary)
    assert [len(column) for column in shown.code] == [7, 7, 7]
    assert {line.index(" of ") for column in shown.code for line in column} == {5}
    assert list(shown.attachments) == ["columns.txt"]


@pytest.mark.parametrize(
    ("kind", "rows"),
    [("21 cards", ["012"]), ("49 cards", ["012", "34", "56"]), ("52 cards", ["01", "23"])],
)
async def test_the_column_buttons_stand_in_rows_that_fit_a_phone(club, kind, rows):
    shown = await started(club, club.mary, kind=kind)
    labels = [
        [button["label"] for button in part["components"]]
        for part in shown.parts
        if part["type"] == Part.ROW
    ]
    assert labels == [*([f"Column {at}" for at in row] for row in rows), ["Text"]]
