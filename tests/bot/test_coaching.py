"""Hint and Review, as members use them."""

import re

import pytest

from tests.bot.test_tables import CARD, hand_of, move, seated, started


def hint_under(seat):
    """The custom id that Hint would have on this screen."""
    return seat.buttons["Rules"].replace(":rules:", ":hint:")


def advised(seat):
    return CARD.findall(re.search("Expert would [^,\n]*", seat.text)[0])


async def test_hint_names_a_pass_and_then_a_card_on_offer(club):
    seat = await club.run(club.mary, "hearts", solo=True)
    hint = await club.press(club.mary, seat, "Hint")
    assert (hint.message.id, hint.alt, hint.options) == (seat.message.id, seat.alt, seat.options)
    assert hint.lines[-3].startswith("Expert would pass")  # Then its reason, and the commitment.
    seat = await club.choose(club.mary, seat, *advised(hint))
    for _ in range(3):
        (card,) = advised(await club.press(club.mary, seat, "Hint"))
        seat = await club.press(club.mary, seat, card)
    assert "took the last trick" in seat.text


async def test_a_lone_member_has_hint_in_eights_and_the_bluff_duel(club):
    board = await started(club, "eights", club.mary)
    assert "Hint" not in board.buttons
    seat = await club.press(club.mary, board, "My hand")
    assert "Expert would" in (await club.press(club.mary, seat, "Hint")).text
    assert (await club.press_id(club.jack, board, hint_under(board))).is_refusal("no move")
    seat = await club.run(club.mary, "duel", opponent=club.croupier, bluff=True)
    assert "Expert's choice" in (await club.press(club.mary, seat, "Hint")).text


@pytest.mark.parametrize("command", ["hearts", "eights"])
async def test_there_is_no_hint_beside_another_member_even_one_who_has_left(club, command):
    seats = await seated(
        club, await started(club, command, club.mary, club.jack), club.mary, club.jack
    )
    for _ in range(2):
        seat = club.now(seats[club.mary])
        assert "Hint" not in seat.buttons
        refused = await club.press_id(club.mary, seat, hint_under(seat))
        assert refused.is_refusal("another member is at the table")
        if "Leave" in (jacks := club.now(seats[club.jack])).buttons:
            await club.press(club.jack, jacks, "Leave")


async def test_blackjack_has_hint_beside_other_members(club):
    board = await started(club, "blackjack", club.mary, club.jack)
    while "Stand" not in board.buttons:
        board = await move(club, club.mary, board)
    hint = await club.press(club.jack, board, "Hint")
    assert hint.private
    assert hint.text.startswith("Basic strategy for ")
    assert hint.text.split()[-1].strip("*") in board.buttons


async def to_the_hands_end(club, seats):
    """Gives the alt text of every picture that the first member saw on the way."""
    first, held = next(iter(seats)), []
    while "Review" not in club.now(seats[first]).buttons:
        for member, seat in seats.items():
            if "Review" not in (seat := club.now(seat)).buttons:
                held += [seat.alt] * (member is first)
                await move(club, member, seat)
    return held


async def test_review_pages_through_turns_as_they_were_seen_even_after_next_hand(club):
    board = await started(club, "hearts", club.mary, club.jack)
    seats = await seated(club, board, club.mary, club.jack)
    seen = await to_the_hands_end(club, seats)
    board = club.now(board)
    assert (await club.press(club.ace, board, "Review")).is_refusal("no seat")
    first = await club.press(club.mary, board, "Review")
    await club.press(club.jack, board, "Next hand")

    page = await club.press(club.mary, club.now(seats[club.mary]), "Review")
    assert (page.private, page.lines) == (True, first.lines)
    count = int(page.lines[0].split()[-1])
    for number in range(1, count + 1):
        assert f"Review of hand 1: {number} of {count}" in page.lines
        assert "Expert would" in page.text
        assert page.alt in seen
        assert await hand_of(club, club.mary, page)
        if number < count:
            page = await club.press(club.mary, page, "Next")

    turn_a_page = board.buttons["Review"].replace(":review:", ":page:") + "/0"
    assert (await club.press_id(club.mary, club.now(board), turn_a_page)).is_refusal("that button")
    unfinished = board.buttons["Review"][:-1] + "2"
    assert (await club.press_id(club.mary, page, unfinished)).is_refusal("not over")


@pytest.mark.both_databases
async def test_the_last_hand_has_review_and_following_every_hint_leaves_it_nothing(club):
    seat = await club.run(club.mary, "hearts", solo=True, length="one")
    while "Hint" in seat.buttons:
        cards = advised(await club.press(club.mary, seat, "Hint"))
        seat = await (club.choose if seat.options else club.press)(club.mary, seat, *cards)
    assert "Verify" in seat.buttons
    assert "changed none" in (await club.press(club.mary, seat, "Review")).text
