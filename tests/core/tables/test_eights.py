"""Crazy Eights always ends or goes on legally, with all 52 cards."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from core.cards import Suit
from core.errors import RuleError
from core.games.tables.codes import CARD, DECK, in_order
from core.games.tables.eights.rules import Eights, EightsPosition
from core.games.tables.eights.view import DRAW, PASS, UNCHOSEN, Deed
from core.games.tables.game import Level
from tests.core.tables.playing import MEMBERS, NOW, lobby, secret_of, started

SUITS = {"spades": "S", "hearts": "H", "clubs": "C", "diamonds": "D"}
EVERY_MOVE = (*DECK, *SUITS, DRAW, PASS, "", "next", "8")

every_size = pytest.mark.parametrize("seats", range(2, 8))
seeds = st.integers(0, 2**32)


def allowed(position, moves):
    """The legal moves, by the rules as they are written and the moves made so far."""
    last, top, hand = moves[-1] if moves else "", position.pile[-1], position.hands[position.turn]
    if last[:1] == "8":
        return set(SUITS)
    named = [SUITS[move] for move in moves if move in SUITS]
    suit = named[-1] if top[0] == "8" else top[1]
    fitting = {card for card in hand if card[0] in ("8", top[0]) or card[1] == suit}
    if last == DRAW:
        return fitting & {position.drawn} | {PASS}
    if sum(map(len, position.hands)) < 51:
        return fitting | {DRAW}
    return fitting or {PASS}


def checked_game(seats, plain, seed, choose, most_moves):
    """Each position of a game, which is checked as it goes."""
    rng, secret, moves = Random(seed), secret_of(seed), []
    position = Eights(is_plain=plain).deal(secret, seats, None)
    assert position.scores == ((7 if seats == 2 else 5),) * seats
    assert position.pile[0][0] != "8"
    while position.due and len(moves) < most_moves:
        (seat,) = position.due
        view = position.seen_by(seat)
        assert view.legal
        assert set(view.legal) == allowed(position, moves)
        if (wrong := rng.choice(EVERY_MOVE)) not in view.legal:
            with pytest.raises(RuleError):
                position.play(seat, wrong, secret)
        moves.append(choose(view, rng, len(moves)))
        position = position.play(seat, moves[-1], secret)
        assert in_order(sum(position.hands, position.stock + position.pile)) == DECK
        yield position


@every_size
@settings(max_examples=20)
@given(st.booleans(), seeds, st.floats(0, 1))
def test_any_play_is_legal_or_refused_and_keeps_52_cards(seats, plain, seed, greed):
    def choose(view, rng, made):
        return DRAW if DRAW in view.legal and rng.random() < greed else rng.choice(view.legal)

    *_, last = checked_game(seats, plain, seed, choose, most_moves=300)
    assert len(last.due) == (0 if 0 in last.scores else 1)


@every_size
@settings(max_examples=15)
@given(st.booleans(), seeds, st.sampled_from(Level))
@example(plain=False, seed=1, level=Level.NORMAL)  # at three seats, the 2s go round
def test_a_game_goes_on_through_an_empty_stock_to_its_end(seats, plain, seed, level):
    def hoard_then_play(view, rng, made):
        if made < 120:
            return view.legal[-1]  # Draw or Pass, wherever the rules allow one
        return Eights().choose(view, level, rng.random())

    positions = list(checked_game(seats, plain, seed, hoard_then_play, most_moves=5000))
    assert any(not one.stock and len(one.pile) == 1 for one in positions)
    assert positions[-1].refills
    assert positions[-1].is_over
    assert positions[-1].scores.count(0) == 1


def at(hand, top="5C", stock="KD KH KS", under="", seats=4, plain=False):
    hands = (tuple(hand.split()), *((f"{rank}D",) for rank in "345"[: seats - 1]))
    return EightsPosition(plain, hands, tuple(stock.split()), (*under.split(), top), CARD[top].suit)


def after(position, moves):
    for move in moves.split():
        position = position.play(position.turn, move, secret_of(0))
    return position


@pytest.mark.parametrize(
    ("card", "seats", "plain", "turn", "next_holds", "direction"),
    [
        ("9C", 4, False, 1, 1, 1),
        ("2C", 4, False, 2, 3, 1),
        ("QC", 4, False, 2, 1, 1),
        ("AC", 4, False, 3, 1, -1),
        ("2C", 2, False, 0, 3, 1),
        ("QC", 2, False, 0, 1, 1),
        ("AC", 2, False, 0, 1, -1),
        *((card, 4, True, 1, 1, 1) for card in ("2C", "QC", "AC")),
    ],
)
def test_the_powers_of_a_two_a_queen_and_an_ace(card, seats, plain, turn, next_holds, direction):
    now = after(at(f"{card} 7H", seats=seats, plain=plain), card)
    assert (now.turn, len(now.hands[1]), now.direction) == (turn, next_holds, direction)


@pytest.mark.parametrize("card", ["2C", "8H", "QC"])
def test_the_last_card_wins_at_once(card):
    position = after(at(card), card)
    assert (position.due, position.scores) == ((), (0, 1, 1, 1))


def test_an_eights_player_names_the_suit():
    position = after(at("8H 7H"), "8H")
    assert (position.due, position.suit) == ((0,), None)
    position = after(position, "spades")
    assert (position.due, position.suit) == ((1,), Suit.SPADES)


@pytest.mark.parametrize(
    ("stock", "under", "held"), [("KD", "9H", "3D 5C 9H KD"), ("", "", "3D 5C")]
)
def test_a_two_draws_from_the_discards_or_as_many_as_there_are(stock, under, held):
    position = after(at("2C 7H", stock=stock, under=under), "2C")
    assert position.pile == ("2C",)
    assert set(position.hands[1] + position.stock) == set(held.split())
    assert set(stock.split()) < set(position.hands[1])
    assert len(position.hands[1]) == min(3, len(held.split()))


def test_a_seat_is_shown_what_has_happened_since_its_own_move():
    view = after(at("2C 7H", stock="KD KH KS 9S"), "2C draw pass").seen_by(0)
    assert [(event.seat, event.deed, event.card) for event in view.just_played] == [
        (0, Deed.PLAYED, CARD["2C"]),
        (1, Deed.DREW_TWO, None),
        (2, Deed.DREW, None),
        (2, Deed.PASSED, None),
    ]


@pytest.mark.parametrize(
    ("stock", "moves", "reason"),
    [
        ("KD", "7H", "matches neither"),
        ("KD", "AC", "not in your hand"),
        ("KD", "pass", "only after drawing"),
        ("KD", "clubs", "only after an eight"),
        ("KD", "8H 9C", "Name a suit"),
        ("KD", "draw draw", "You have drawn"),
        ("KD", "draw 9C", "You have drawn"),
        ("KD", "draw KD", "matches neither"),
        ("", "draw", "No card is left"),
        ("", "pass", "No card is left"),
    ],
)
def test_a_refusal_names_its_cause(stock, moves, reason):
    with pytest.raises(RuleError, match=reason):
        after(at("9C 7H 8H", stock=stock), moves)


@pytest.mark.parametrize(
    ("computers", "members", "seats"), [(None, 1, 2), (0, 1, 2), (None, 3, 3), (2, 2, 4), (6, 1, 7)]
)
def test_computers_join_as_asked_and_a_lone_host_gets_one(computers, members, seats):
    assert started(Eights(computers), members).size == seats


def test_solo_has_three_computers_unless_told_otherwise():
    assert lobby(Eights(), is_solo=True).size == 4
    assert lobby(Eights(computers=1), is_solo=True).size == 2


def test_members_and_computers_are_seven_at_most():
    with pytest.raises(RuleError, match="is full"):
        lobby(Eights(computers=5), members=3)
    with pytest.raises(RuleError, match="at most seven"):
        Eights(computers=7)


def test_a_pass_with_no_other_choice_is_made_for_the_member():
    table = replace(started(Eights(), members=2), position=at("7H", stock="KD 9C", seats=2))
    unfit = table.play(MEMBERS[0], DRAW, NOW)
    assert (unfit.due, unfit.moves, unfit.stood_in) == ([MEMBERS[1]], "0:draw 0:pass ", ())
    assert [unfit.seen_by(one).game.fresh for one in MEMBERS[:2]] == [(CARD["KD"],), ()]
    assert unfit.play(MEMBERS[1], DRAW, NOW).seen_by(MEMBERS[1]).game.legal == ("9C", PASS)


def test_a_stored_game_in_which_an_ace_ended_the_turn_of_two_still_replays():
    position = at("AC 7H", stock="KD KH", seats=2).play(0, "AC", "").play(1, DRAW, "")
    assert position.play(1, PASS, "").hands == (("7H",), ("3D", "KD"))


def test_a_seat_is_told_everything_since_its_move_at_a_full_table():
    longest = 0
    for seed in range(10):
        position, rng, since = Eights().deal(secret_of(seed), 7, None), Random(seed), {}
        while position.due:
            (seat,) = position.due
            view = position.seen_by(seat)
            if seat in since:
                chosen = [event for event in view.just_played if event.deed not in UNCHOSEN]
                assert len(chosen) == since[seat]
                longest = max(longest, len(view.just_played))
            position = position.play(seat, rng.choice(view.legal), secret_of(seed))
            since = {one: count + 1 for one, count in since.items()} | {seat: 1}
    assert longest > 17


def test_the_host_starts_no_more_often_than_any_other():
    firsts = Counter(lobby(Eights(), 7, seed).start(MEMBERS[0], NOW).first for seed in range(1400))
    assert all(160 < firsts[seat] < 240 for seat in range(7))
