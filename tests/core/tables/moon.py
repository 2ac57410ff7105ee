"""Fixed recipes for shooting the moon, as a member might farm the computers with.

They are written apart from training's, and most of them were never met there.
"""

from itertools import product
from random import Random

from core.cards import Rank, Suit
from core.games.tables.codes import CODE, cards
from core.games.tables.hearts.rules import Hearts, HeartsPosition, Length, pass_of
from core.games.tables.hearts.view import beats, points


def _length(view, card):
    return sum(one.suit is card.suit for one in view.hand)


def _is_boss(view, card):
    gone = {*view.hand, *view.played}
    return all(one in gone for one in CODE if one.suit is card.suit and one > card)


# Each is a key by which the lowest card is chosen.
PASSES = {
    "lowest": lambda view, card: card.rank,
    "low hearts": lambda view, card: card.rank - 9 * (points(card) == 1 and card.rank < Rank.JACK),
    "all hearts": lambda view, card: card.rank - 20 * (card.suit is Suit.HEARTS),
    "short suits": lambda view, card: card.rank + 3 * _length(view, card),
    "in disguise": lambda view, card: abs(card.rank - Rank.EIGHT),
}
LEADS = {
    "highest": lambda view, card: -card.rank,
    "hearts last": lambda view, card: 20 * bool(points(card)) - card.rank,
    "sure winners": lambda view, card: -20 * _is_boss(view, card) - _length(view, card),
    "losers first": lambda view, card: card.rank * (-1 if any(view.taken) else 1) + points(card),
}


def _just_enough(view, card):
    if beats(card, view.winning.card) and (view.at_stake or len(view.on_table) < 3):
        return (card.rank if len(view.on_table) == 3 else -card.rank) - 50
    return card.rank + 20 * points(card)


def _lying_low(view, card):
    is_early = len(view.played) < 12 and not (view.at_stake or any(view.taken))
    return card.rank + 20 * points(card) if is_early else _just_enough(view, card)


FOLLOWS = {
    "highest": lambda view, card: -card.rank,
    "just enough": _just_enough,
    "lying low": _lying_low,
}
DISCARDS = {
    "lowest": lambda view, card: card.rank,
    "no points": lambda view, card: card.rank + 20 * points(card),
}
RECIPES = list(product(PASSES, LEADS, FOLLOWS, DISCARDS))


def move(recipe, view):
    passes, leads, follows, discards = recipe
    legal = cards(view.legal)
    if view.is_passing:
        by_rule = sorted(legal, key=lambda card: PASSES[passes](view, card))
        return pass_of(CODE[card] for card in by_rule[:3])
    if not view.winning:
        rule = LEADS[leads]
    else:
        rule = FOLLOWS[follows] if legal[0].suit is view.winning.card.suit else DISCARDS[discards]
    return CODE[min(legal, key=lambda card: rule(view, card))]


def moons(recipe, level, hands, seed=0):
    """The share of hands in which seat 0 shoots, against three of a level, at every direction."""
    chance, shot = Random(seed), 0
    for number in range(hands):
        before = HeartsPosition(Length.TO_100, 1, (), ((0,) * 4,) * (number % 4))
        now = Hearts().deal(f"moon/{seed}/{number}", 4, before)
        while now.due and not any(now.taken[1:]):
            view = now.seen_by(seat := now.due[0])
            made = Hearts().choose(view, level, chance.random()) if seat else move(recipe, view)
            now = now.play(seat, made, "")
        shot += now.taken[0] == 26
    return shot / hands
