"""Hearts, Crazy Eights, blackjack and the bluff duel, as members play them."""

import json
import re
from datetime import timedelta

import pytest

CARD = re.compile(r"(?:10|[2-9JQKA])[♠♥♣♦]")
MOVES = {"Draw", "Pass", "Spades", "Stand", "Check", "Call"}


def playable(seat):
    return [label for label in seat.buttons if CARD.fullmatch(label) or label in MOVES]


async def hand_of(club, member, seat):
    text = await club.press(member, seat, "Text")
    return next(line for line in text.lines if line.startswith("Your hand: ")).split()[2:]


async def move(club, member, seat):
    """The seat after its member's first possible move, or None if they have none."""
    if seat.options:
        return await club.choose(member, seat, *list(seat.options)[:3])
    labels = playable(seat) or ["Next hand"] * ("Next hand" in seat.buttons)
    return await club.press(member, seat, labels[0]) if labels else None


async def play_out(club, seats):
    """Each member presses only what their own message shows, which others' moves have edited."""
    for _ in range(400):
        for member, seat in seats.items():
            if "Verify" in (seat := club.now(seat)).buttons:
                return seat
            moved = await move(club, member, seat)
            assert not (moved and moved.follow_ups)
    raise AssertionError("the game does not end")


async def leave(club, member, seat):
    return await club.confirm(member, club.now(seat), "Leave")


async def play_for_them(club, member, seat):
    """Make one's own moves until the table waits for someone else, and then wait them out."""
    while "Waiting for" not in club.now(seat).text:
        await move(club, member, club.now(seat))
    if "Nudge" in club.now(seat).buttons:
        await club.wait(timedelta(seconds=61))
        await club.press(member, club.now(seat), "Nudge")
    await club.wait(timedelta(seconds=61))
    return await club.press(member, club.now(seat), "Play for them")


async def started(club, command, *members, **options):
    board = await club.run(members[0], command, **options)
    for member in members[1:]:
        board = await club.press(member, board, "Join")
    return await club.press(members[0], board, "Start")


async def seated(club, board, *members):
    return {member: await club.press(member, board, "My hand") for member in members}


@pytest.mark.parametrize(
    ("command", "options"),
    [("hearts", {"length": "one"}), ("eights", {"level": "expert"}), ("blackjack", {})],
)
async def test_a_solo_game_is_private_and_plays_to_its_end(club, command, options):
    seat = await club.run(club.mary, command, solo=True, **options)
    assert seat.private
    assert "The aim" in (await club.press(club.mary, seat, "Rules")).lines
    ending = await play_out(club, {club.mary: seat})
    assert len(re.findall("wins the game!|The game is a draw", ending.text)) == 1
    assert "Secret" in (await club.press(club.mary, ending, "Verify")).text
    rematch = await club.press(club.mary, ending, "Rematch")
    assert rematch.private
    assert "Verify" not in rematch.buttons
    assert re.search(r"[01] won of 1\b", (await club.run(club.mary, "stats")).text)


async def test_hearts_moves_every_seat_and_the_board(club):
    board = await started(club, "hearts", club.mary, club.jack, length="one")
    (own_seat,) = board.follow_ups
    assert (own_seat.private, len(own_seat.options)) == (True, 13)
    assert "Computer 4 🤖" in board.text
    assert not CARD.search(board.text + board.alt)

    seats = {club.mary: own_seat} | await seated(club, board, club.jack)
    assert await hand_of(club, club.jack, seats[club.jack]) == list(seats[club.jack].options)
    ending = await play_out(club, seats)
    points = [int(n) for n in re.findall(r"· (\d+) points?$", ending.text, re.MULTILINE)]
    assert (len(points), sum(points) in (26, 78)) == (4, True)
    assert club.now(board).lines == ending.lines


async def test_eights_is_played_to_its_end_by_three(club):
    everyone = club.mary, club.jack, club.ace
    board = await started(club, "eights", *everyone, computers=1)
    ending = await play_out(club, await seated(club, board, *everyone))
    assert "· 0 cards" in ending.text
    assert club.now(board).buttons.keys() >= {"Rematch", "Verify"}


async def test_blackjack_is_played_on_the_board_and_only_in_turn(club):
    board = await started(club, "blackjack", club.mary, club.jack)
    while "Verify" not in board.buttons:
        is_marys = "Waiting for Mary" in board.text
        due, other = (club.mary, club.jack) if is_marys else (club.jack, club.mary)
        if "Stand" in board.buttons:
            assert (await club.press(other, board, "Hit")).is_refusal("waiting for another")
            assert (await club.press(club.ace, board, "Hit")).is_refusal("no seat")
        board = await move(club, due, board)
    assert "Blackjack, hand 10 of 10" in board.lines


async def test_a_soft_hand_is_told_with_both_its_totals(club):
    told = []
    for guest in (club.mary, club.jack, club.ace):
        seat = await club.run(guest, "blackjack", solo=True)
        while "Verify" not in seat.buttons:
            told += re.findall(r"You have (\d+)/(\d+) against", seat.text)
            seat = await move(club, guest, seat)
    assert told
    assert all(int(hard) + 10 == int(soft) for hard, soft in told)


async def test_a_bluff_duel_hides_a_folded_card_until_verify(club):
    board = await club.run(club.mary, "duel", opponent=club.jack, bluff=True)
    assert board.follow_ups[0].message.content.startswith(f"<@{club.jack.id}> Mary challenges you")
    assert (await club.press(club.ace, board, "Accept")).is_refusal("for someone else")
    board = await club.press(club.jack, board, "Accept")
    seats = await seated(club, board, club.mary, club.jack)
    folder, opener = sorted(seats, key=lambda member: "Bet" in seats[member].buttons)
    (folded,) = await hand_of(club, folder, seats[folder])
    await club.press(opener, seats[opener], "Bet")
    await club.press(folder, club.now(seats[folder]), "Fold")
    told = {f"-# {folder.name} folded.", f"{opener.name} gains 1 chip."}
    assert told <= set(club.now(board).lines)
    assert " of " not in club.now(board).alt

    ending = await play_out(club, seats)
    assert any(re.fullmatch(r"Mary drew \w+ of \w+", line) for line in ending.lines)
    assert folded[0] in (await club.press(club.mary, club.now(board), "Verify")).text


async def test_a_bluff_duel_against_croupier_is_a_private_seat(club):
    seat = await club.run(club.mary, "duel", opponent=club.croupier, bluff=True)
    assert seat.private
    assert "Croupier 🤖" in seat.text
    assert "Bluff duel, hand 10 of 10" in (await play_out(club, {club.mary: seat})).lines
    assert (await club.run(club.mary, "duel", bluff=True)).is_refusal("one opponent")


async def test_nobody_can_hold_a_table_up(club):
    board = await started(club, "hearts", club.mary, club.jack)
    marys = await move(club, club.mary, board.follow_ups[0])
    assert (await club.press(club.mary, marys, "Nudge")).is_refusal("too soon")
    assert (await club.press(club.ace, board, "Nudge")).is_refusal("no seat")
    await club.wait(timedelta(seconds=61))
    marys = await club.press(club.mary, marys, "Nudge")
    assert (await club.press(club.mary, marys, "Play for them")).is_refusal("too soon")
    await club.wait(timedelta(seconds=61))
    marys = await club.press(club.mary, marys, "Play for them")
    assert "Jack 🤖" in marys.text
    assert playable(marys)

    jacks = await club.press(club.jack, board, "My hand")
    assert "Jack 🤖" not in jacks.text + club.now(marys).text
    await leave(club, club.mary, marys)
    assert playable(club.now(jacks))
    await leave(club, club.jack, jacks)
    assert re.search(r"Computer \d wins the game!", club.now(board).text)


async def test_a_deleted_board_and_a_restart_lose_nothing(club):
    board = await started(club, "eights", club.mary, club.jack)
    hand = await hand_of(club, club.mary, board.follow_ups[0])
    club.env.backend.delete_message(board.message.channel.id, board.message.id)
    await club.restart()
    seat = await club.press(club.mary, await club.run(club.mary, "eights"), "Resume")
    assert await hand_of(club, club.mary, seat) == hand
    fresh, *_ = (await club.press(club.mary, seat, "Draw")).follow_ups
    assert (fresh.private, "My hand" in fresh.buttons) == (False, True)

    offer = await club.run(club.jack, "eights", plain=True, solo=True)
    new = await club.press(club.jack, offer, "New table")
    assert "no other card is special" in (await club.press(club.jack, new, "Rules")).text


async def test_a_stale_card_changes_nothing_and_says_so(club):
    before = await club.run(club.mary, "eights", solo=True)
    after = await club.press(club.mary, before, "Draw")
    again = await club.press_id(club.mary, after, before.buttons["Draw"])
    assert again.lines == after.lines
    assert "did not count" in again.follow_ups[0].message.content


async def test_export_has_only_ones_own_cards_and_delete_holds_nobody_up(club):
    board = await started(club, "eights", club.mary, club.jack)
    privacy = await club.run(club.mary, "privacy")
    exported = json.loads(
        await (await club.press(club.mary, privacy, "Export")).file("croupier-data.json")
    )
    assert len(exported["games"][0]["your_hand"]) == 7
    await club.fill(club.mary, await club.press(club.mary, privacy, "Delete"), "delete")
    jacks = await club.press(club.jack, board, "My hand")
    assert "A former member 🤖" in jacks.text
    assert playable(jacks)


async def test_a_press_moves_the_table_on_past_a_member_who_deleted_their_data(club):
    board = await started(club, "blackjack", club.mary, club.jack)
    while "Waiting for Mary" not in board.text:
        board = await move(club, club.jack, board)
    privacy = await club.run(club.mary, "privacy")
    await club.fill(club.mary, await club.press(club.mary, privacy, "Delete"), "delete")
    board = await club.press(club.jack, board, "Stand")
    assert "A former member 🤖" in board.text
    assert "Waiting for A former" not in board.text


async def test_every_unfinished_table_can_be_resumed(club):
    await started(club, "eights", club.mary, club.jack)
    await club.press(club.jack, await club.run(club.jack, "eights", solo=True), "New table")
    offer = await club.run(club.jack, "eights")
    assert "Mary" not in offer.text
    offer = await club.press(club.jack, offer, "Another of mine")
    assert "Mary" in offer.text
    offer = await club.press(club.jack, offer, "Another of mine")
    assert "Mary" not in offer.text
    offer = await club.press(club.jack, offer, "Another of mine")
    assert "Mary" in (await club.press(club.jack, offer, "Resume")).text


async def test_a_solo_game_is_committed_to_before_its_first_move(club):
    seat = await club.run(club.mary, "hearts", solo=True, length="one")
    (commitment,) = re.findall("[0-9a-f]{64}", seat.text)
    ending = await play_out(club, {club.mary: seat})
    assert commitment in (await club.press(club.mary, ending, "Verify")).text


async def test_every_copy_of_a_seat_follows_a_move(club):
    board = await started(club, "hearts", club.mary)
    copies = [board.follow_ups[0]]
    copies += [await club.press(club.mary, board, "My hand") for _ in range(2)]
    for pressed in copies[1::-1]:
        moved = await move(club, club.mary, club.now(pressed))
        assert [club.now(one).lines for one in copies] == [moved.lines] * 3


async def test_a_rival_who_deletes_their_data_cannot_take_a_rated_win_away(club):
    board = await started(club, "eights", club.mary, club.jack)
    seats = await seated(club, board, club.mary, club.jack)
    await leave(club, club.jack, seats.pop(club.jack))
    await club.confirm(club.jack, await club.run(club.jack, "privacy"), "Delete")
    assert "A former member has no rating" in (await play_out(club, seats)).text
    assert "1,138" in (await club.run(club.mary, "stats")).text


async def test_the_daily_hand_has_a_review(club):
    seat = await club.run(club.mary, "daily", game="hearts")
    while "Share" not in seat.buttons:
        seat = await move(club, club.mary, seat)
    assert "Review of hand 1" in (await club.press(club.mary, seat, "Review")).text
