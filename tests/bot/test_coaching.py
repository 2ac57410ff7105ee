"""Hint and Review, as members use them."""

import pytest

from tests.bot.test_tables import CARD, move, seated, started


def hint_under(seat):
    """The custom id that Hint would have on this screen."""
    return seat.buttons["Rules"].replace(":rules:", ":hint:")


async def test_hint_names_a_pass_and_then_a_card_on_offer(club):
    seat = await club.run(club.mary, "hearts", solo=True)
    hint = await club.press(club.mary, seat, "Hint")
    assert hint.private
    seat = await club.choose(club.mary, seat, *CARD.findall(hint.text))
    for _ in range(3):
        (card,) = CARD.findall((await club.press(club.mary, seat, "Hint")).text)
        seat = await club.press(club.mary, seat, card)
    assert "took the last trick" in seat.text


async def test_a_lone_member_has_hint_in_eights_and_the_bluff_duel(club):
    board = await started(club, "eights", club.mary)
    assert "Hint" not in board.buttons
    seat = await club.press(club.mary, board, "My hand")
    assert "Expert would" in (await club.press(club.mary, seat, "Hint")).text
    assert (await club.press_id(club.jack, board, hint_under(board))).is_refusal("no seat")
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
