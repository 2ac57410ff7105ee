"""Hearts, with OpenSpiel's as the referee."""

import os
from collections import Counter
from dataclasses import replace
from importlib import import_module
from random import Random

import pytest

from core.errors import RuleError
from core.games.tables.codes import CARD, DECK, cards, in_order
from core.games.tables.game import Level
from core.games.tables.hearts.rules import Hearts, HeartsPosition, Length, pass_of
from core.games.tables.hearts.view import Passing
from tests.core.tables.playing import MEMBERS, course, finished, secret_of, started, tricks_in

DEALS = 2000
# OpenSpiel's numbers for the cards, and for the passes in the order of Croupier's hands.
ACTION = {r + s: 4 * n + m for n, r in enumerate("23456789TJQKA") for m, s in enumerate("CDHS")}
LEFT_RIGHT_ACROSS_NONE = (1, 3, 2, 0)


@pytest.fixture(scope="module")
def open_spiel():
    load = import_module if os.environ.get("CI") else pytest.importorskip
    return load("pyspiel").load_game("hearts")


def hand_number(number, secret):
    last = HeartsPosition(Length.TO_100, number - 1, (), ((0, 0, 0, 0),) * (number - 1))
    return Hearts(Length.TO_100).deal(secret, 4, last)


def test_every_card_and_score_agrees_with_open_spiel(open_spiel):
    met = Counter()
    for seed in range(DEALS):
        rng, secret, theirs = Random(seed), secret_of(seed), open_spiel.new_initial_state()
        ours = hand_number(seed % 4 + 1, secret)
        theirs.apply_action(LEFT_RIGHT_ACROSS_NONE[seed % 4])
        for one_each in zip(*ours.hands, strict=True):
            for card in one_each:
                theirs.apply_action(ACTION[card])

        while not ours.leaders:
            seat = theirs.current_player()
            legal = ours.seen_by(seat).legal
            assert sorted(map(ACTION.get, legal)) == theirs.legal_actions(), seed
            chosen = rng.sample(legal, 3)
            ours = ours.play(seat, pass_of(chosen), secret)
            for card in chosen:
                theirs.apply_action(ACTION[card])

        while ours.due:
            (seat,) = ours.due
            legal = ours.seen_by(seat).legal
            assert seat == theirs.current_player(), seed
            assert sorted(map(ACTION.get, legal)) == theirs.legal_actions(), seed
            is_early_lead = len(ours.played) % 4 == 0 and not any(ours.taken)
            met["a heart led for want of another card"] += is_early_lead and legal[0][1] == "H"
            met["the Queen led for want of another"] += is_early_lead and legal == ("QS",)
            card = rng.choice(legal)
            ours = ours.play(seat, card, secret)
            theirs.apply_action(ACTION[card])

        for seat, card in ours.seen_by(None).last_trick.plays:  # which played itself
            (action,) = theirs.legal_actions()
            assert (seat, card) == (theirs.current_player(), CARD[theirs.action_to_string(action)])
            theirs.apply_action(action)
        assert theirs.is_terminal()
        assert list(ours.results[-1]) == [26 - reward for reward in theirs.returns()], seed
        met["the moon shot"] += sum(ours.results[-1]) == 78
    assert len(+met) == 3, met


def playing(hand, played=""):
    """Seat 0 is due, with this hand, after these cards."""
    hands, played = (tuple(hand.split()), (), (), ()), tuple(played.split())
    leaders = (-len(played) % 4,) * (len(played) // 4 + 1)
    return HeartsPosition(Length.ONE_HAND, 1, hands, played=played, leaders=leaders)


@pytest.mark.parametrize(
    ("hand", "played", "move", "reason"),
    [
        ("2C 3C", "", "3C", "The 2♣ leads"),
        ("3C 4D", "2C", "4D", "must follow suit"),
        ("4D 5H", "2C", "5H", "on the first trick"),
        ("4D QS", "2C", "QS", "on the first trick"),
        ("4D 5H", "2C 3C 4C 5C", "5H", "No heart can be led"),
        ("3C 4D", "2C", "AC", "not in your hand"),
        ("3C 4D", "2C", "", "not in your hand"),
    ],
)
def test_an_illegal_card_is_refused_with_the_rule_that_bars_it(hand, played, move, reason):
    with pytest.raises(RuleError, match=reason):
        playing(hand, played).play(0, move, "")


def test_a_hand_of_nothing_but_points_may_play_any_on_the_first_trick():
    assert playing("QS 2H AH", "2C").seen_by(0).legal == ("QS", "2H", "AH")


@pytest.mark.parametrize("places", [(0, 1), (0, 0, 1), (0, 1, 2, 3), (0, 0, 1, 2), (0, 1, 13), ()])
def test_a_pass_is_three_different_cards_of_ones_own(places):
    position = hand_number(1, secret_of(0))
    both = position.hands[0] + position.hands[1]
    with pytest.raises(RuleError, match="three different cards"):
        position.play(0, pass_of(both[place] for place in places), "")


@pytest.mark.parametrize(("number", "seats_on"), [(1, 1), (2, 3), (3, 2), (5, 1)])
def test_a_seat_is_told_what_it_passed_and_received(number, seats_on):
    position = hand_number(number, secret_of(0))
    given = [hand[:3] for hand in position.hands]
    for seat in (2, 0, 3, 1):
        assert not any(position.seen_by(one).received for one in range(4))
        position = position.play(seat, pass_of(given[seat]), "")
    for seat in range(4):
        taker = position.seen_by((seat + seats_on) % 4)
        assert position.seen_by(seat).passed == taker.received == cards(given[seat])
        assert set(taker.received) < set(taker.hand)


def test_the_view_tells_who_played_each_card_and_who_took_each_trick():
    tables = list(course(started(Hearts(Length.ONE_HAND), members=4), Random(0)))
    hands = next(table.position.hands for table in tables if table.position.leaders)
    view = tables[-1].seen_by(None).game
    for seat in range(4):
        own = [card for trick in tricks_in(view) for by, card in trick.plays if by == seat]
        assert sorted(own) == sorted(cards(hands[seat]))
        assert view.taken[seat] == sum(one.points for one in tricks_in(view) if one.winner == seat)
    view = tables[4 + 6].seen_by(None).game
    assert [play.card for play in view.trick] == list(view.played[4:])


@pytest.mark.parametrize(("length", "hands"), [(Length.ONE_HAND, 1), (Length.FOUR_HANDS, 4)])
def test_the_lowest_score_wins_after_the_last_hand(length, hands):
    table = finished(started(Hearts(length)), Random(0))
    scores = table.position.scores
    assert len(table.position.results) == hands
    assert [scores[seat] for seat in table.result.leaders] == [min(scores)] * scores.count(
        min(scores)
    )


@pytest.mark.parametrize(("most", "is_over"), [(99, False), (100, True)])
def test_a_game_to_100_ends_with_the_hand_in_which_someone_reaches_it(most, is_over):
    position = HeartsPosition(Length.TO_100, 2, (), ((most - 9, 3, 5, 3), (9, 1, 15, 1)))
    assert position.is_over == is_over
    assert not replace(position, number=3).is_over


@pytest.mark.parametrize("level", Level)
def test_computers_play_legally_and_better_than_chance(level):
    own = others = 0
    for seed in range(15):
        table = finished(started(Hearts(), members=1, seed=seed, level=level), Random(seed))
        assert in_order(table.position.played) == DECK
        assert table.seen_by(MEMBERS[0]).game.passing is Passing.NONE
        own += table.position.scores[0]
        others += sum(table.position.scores[1:]) / 3
    assert others < own
