"""A screen tells its player what the game is for, and all that has happened since their move."""

import re
from itertools import count

import pytest

from bot.features.tables import screens
from bot.features.tables.blackjack import blackjack
from bot.features.tables.parts import short
from bot.ui.markup import escape
from bot.ui.screen import Text
from core.games.tables.blackjack import SPLIT, Blackjack
from tests.bot.test_coaching import to_the_hands_end
from tests.bot.test_tables import CARD, hand_of, move, playable, seated, started
from tests.core.tables import playing


async def test_the_end_of_a_hand_shows_the_last_card_chosen_and_the_trick_that_played_itself(club):
    seat = await club.run(club.mary, "hearts", solo=True)
    for _ in range(12):
        seat = await move(club, club.mary, seat)
    chosen = playable(seat)[0]
    [left] = set(await hand_of(club, club.mary, seat)) - {chosen}
    seat = await club.press(club.mary, seat, chosen)
    twelfth, last = re.findall("Trick 1[23].*", seat.text)
    assert twelfth.startswith("Trick 12: ")
    assert (f"🔵\u2060{chosen}" in twelfth, f"🔵\u2060{left}" in last) == (True, True)
    assert "played itself" in last
    assert len(re.findall(r"Computer \d: \w", seat.alt)) == 6
    assert len(re.findall(r"took it, with \d+ point", seat.text)) == 2


async def test_anothers_next_hand_leaves_the_result_on_a_seat_until_its_player_moves(club):
    seats = await seated(
        club, await started(club, "hearts", club.mary, club.jack), club.mary, club.jack
    )
    await to_the_hands_end(club, seats)
    ended = club.now(seats[club.mary])
    jacks = await club.press(club.jack, club.now(seats[club.jack]), "Next hand")
    marys = club.now(seats[club.mary])
    for name, points in re.findall(r"(Mary|Jack|Computer \d)\D* · (\d+) point", ended.text):
        assert f"{name}: {points} point" in marys.text
    assert re.findall("Trick 1.*", marys.text) == re.findall("Trick 1.*", ended.text) != []
    assert "Trick 1" not in jacks.text + (await move(club, club.mary, marys)).text


async def test_a_blackjack_board_keeps_the_last_hand_for_those_who_did_not_deal(club):
    board = await started(club, "blackjack", club.mary, club.jack)
    while "Next hand" not in board.buttons:
        board = await move(club, club.mary if "for Mary" in board.text else club.jack, board)
    held = re.findall(r"\w+: [^.]+\.", board.alt)
    dealt = await club.press(club.mary, board, "Next hand")
    assert len(held) == 3
    assert all(f"-# {line}" in dealt.text for line in held)


@pytest.mark.parametrize(
    ("command", "aim"),
    [("hearts", "Take as few points"), ("eights", "Be the first"), ("daily", "Take as few points")],
)
async def test_the_first_screens_state_the_aim(club, command, aim):
    options = {"game": "hearts"} if command == "daily" else {"solo": True}
    seat = await club.run(club.mary, command, **options)
    assert aim in seat.text
    for _ in range(2):
        seat = await move(club, club.mary, seat)
    assert aim not in seat.text


async def test_a_card_that_does_not_fit_is_shown_and_needs_no_pass(club):
    seat, unfit = await club.run(club.mary, "eights", solo=True, computers=1, plain=True), 0
    while unfit < 3:
        if "Rematch" in seat.buttons:
            seat = await club.press(club.mary, seat, "Rematch")
            continue
        before = await hand_of(club, club.mary, seat)
        seat = await club.press(club.mary, seat, "Draw")
        if "Pass" in seat.buttons:
            assert any(map(CARD.match, seat.buttons))
            seat = await club.press(club.mary, seat, "Pass")
        elif "Draw" in seat.buttons:
            [drawn] = set(await hand_of(club, club.mary, seat)) - set(before)
            assert re.search(f"You drew the {drawn[0]}", seat.text)
            unfit += 1


async def test_a_latecomer_takes_a_seat_from_the_board(club):
    board = await started(club, "hearts", club.mary)
    board = await club.press(club.jack, board, "Take a seat")
    [seat] = board.follow_ups
    assert (seat.private, "not counted: Jack" in board.text) == (True, True)
    assert len(await hand_of(club, club.jack, seat)) == 10
    assert "Nudge" not in seat.buttons | board.buttons
    rated = await started(club, "eights", club.mary, club.jack, computers=1)
    assert "Take a seat" not in rated.buttons


async def test_the_host_can_remove_a_latecomer_and_nobody_else(club):
    board = await club.press(club.ace, await started(club, "hearts", club.jack), "Take a seat")
    manage = await club.press(club.jack, board, "Manage")
    assert (list(manage.options), "Cancel table" in manage.buttons) == (["Ace"], False)
    await club.confirm(club.jack, await club.choose(club.jack, manage, "Ace"), "Remove")
    assert (await club.press(club.ace, club.now(board), "Take a seat")).is_refusal("removed")


async def test_black_suits_are_white_on_their_buttons_and_clubs_are_green(club):
    seat, styles = await club.run(club.mary, "hearts", solo=True), {}
    while len(styles) < 4:
        cards = (part for part in seat.parts if CARD.match(part.get("label", "")))
        styles |= {part["label"].lstrip("0123456789JQKA"): part["style"] for part in cards}
        seat = await move(club, club.mary, seat)
    assert styles == {"♣\ufe0e": 3, "♠\ufe0e": 1, "♥": 1, "♦": 1}


async def test_pace_is_refused_for_a_duel_without_turns(club):
    assert (await club.run(club.mary, "duel", pace="slow")).is_refusal("Only a bluff duel")


async def test_new_table_keeps_the_pace_that_was_asked_for(club):
    await club.run(club.mary, "eights")
    offer = await club.run(club.mary, "eights", pace="slow")
    lobby = await club.press(club.mary, offer, "New table")
    assert "The pace is slow" in lobby.text
    assert re.search(r"From <t:\d+:F>", lobby.text)  # With its day, which is not today.


def test_in_text_a_split_says_which_hand_is_in_play():
    def words(table):
        screen = screens.screen(blackjack.about, table.seen_by(None))
        texts = (block for block in screen.blocks if isinstance(block, Text))
        return [escape(line) for text in texts for line in text.lines if "split" in escape(line)]

    dealt = (playing.started(Blackjack(), 1, seed) for seed in count())
    mary = playing.MEMBERS[0]
    pairs = (one for one in dealt if SPLIT in one.seen_by(mary).game.legal)
    splits = (one.play(mary, SPLIT, playing.NOW) for one in pairs)
    table = next(one for one in splits if all(box.is_open for box in one.position.boxes))
    first, second = (short(box.cards) for box in table.position.boxes)
    assert words(table) == [f"Mary has split, and plays the first hand: `{first}`"]
    assert words(table.play(mary, "stand", playing.NOW)) == [
        f"Mary has split, and now plays the second hand: `{second}`"
    ]
