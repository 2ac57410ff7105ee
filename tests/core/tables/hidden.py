"""Another table that a viewer could not tell from this one: the cards they cannot see are swapped.

What is hidden is worked out here from the rules of each game, and never from its `seen_by`.
"""

from dataclasses import replace

from core.games.tables.blackjack import BlackjackPosition
from core.games.tables.bluff import BluffPosition
from core.games.tables.codes import DECK, in_order
from core.games.tables.eights.rules import EightsPosition
from core.games.tables.hearts.rules import HeartsPosition
from tests.core.tables.playing import secret_of


def swapped(table, viewer, rng):
    """The table with another secret, and other cards wherever the viewer cannot look."""
    seat = table.seat_of(viewer)
    position = table.position and _SWAPS[type(table.position)](table.position, seat, rng)
    moves = "".join(f"{_without_pass(entry, seat, rng)} " for entry in table.moves.split())
    last_hand = table.last_hand and _SWAPS[type(position)](table.last_hand, seat, rng)
    secret = secret_of(rng.random())
    return replace(table, secret=secret, position=position, moves=moves, last_hand=last_hand)


def views(table, viewer, rng):
    """The viewer's view of the table, and of a swapped one under the same commitment."""
    view, other = table.seen_by(viewer), swapped(table, viewer, rng).seen_by(viewer)
    return view, replace(other, commitment=view.commitment)


def _without_pass(entry, seat, rng):
    mover, _, move = entry.partition(":")
    is_hidden = "+" in move and int(mover) != seat
    return f"{mover}:{'+'.join(rng.sample(DECK, 3))}" if is_hidden else entry


def _exchange(known, rng):
    """For each card, the one that takes its place."""
    unknown = [card for card in DECK if card not in known]
    return {card: card for card in known} | dict(
        zip(unknown, rng.sample(unknown, len(unknown)), strict=True)
    )


def _hands(hands, exchange):
    return tuple(in_order(map(exchange.get, hand)) for hand in hands)


def _hearts(position, seat, rng):
    own = () if seat is None else position.hands[seat] + position.passed[seat]
    exchange = _exchange(own + position.played, rng)
    passed = _hands(position.passed, exchange)
    if position.leaders:  # Even of a card that has been played, nobody else knows who passed it.
        passed = tuple(
            three
            if seat in (giver, (giver + position.passing) % 4)
            else in_order(rng.sample(DECK, len(three)))
            for giver, three in enumerate(passed)
        )
    return replace(position, hands=_hands(position.hands, exchange), passed=passed)


def _eights(position, seat, rng):
    exchange = _exchange(position.pile + (() if seat is None else position.hands[seat]), rng)
    return replace(
        position,
        hands=_hands(position.hands, exchange),
        stock=tuple(map(exchange.get, position.stock)),
        drawn=exchange.get(position.drawn),
        fresh=tuple(map(exchange.get, position.fresh)),
    )


def _blackjack(position, seat, rng):
    if not position.due:
        return position
    return replace(position, dealer=(position.dealer[0], rng.choice(DECK)))


def _bluff(position, seat, rng):
    if position.betting[-1:] == ("call",) or position.betting == ("check", "check"):
        return position
    held = (
        card if holder == seat else rng.choice("JQKA") + rng.choice("CDHS")
        for holder, card in enumerate(position.held)
    )
    return replace(position, held=tuple(held))


_SWAPS = {
    HeartsPosition: _hearts,
    EightsPosition: _eights,
    BlackjackPosition: _blackjack,
    BluffPosition: _bluff,
}
