"""Coaching: the turns of a hand at which Expert would have played otherwise, and why."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from core.cards import Card, Suit
from core.errors import RuleError, refusal
from core.games.lobby import NO_SEAT
from core.games.tables import log
from core.games.tables.codes import CARD, Code, cards, in_order
from core.games.tables.game import Move
from core.games.tables.hearts.reasons import KEEP_LOW_SPADES, reason, reason_for_a_pass
from core.games.tables.hearts.rules import Hearts, HeartsPosition, HeartsTable
from core.games.tables.hearts.view import SEATS, HeartsView, points
from core.games.tables.hints import experts_choice
from core.games.tables.view import TableView
from core.members import Member
from core.messages import Message, say

MOST_LESSONS = 3
_NO_RULE = say("No simple rule decides here. It goes by experience.")


class Lesson(NamedTuple):
    view: TableView[Hearts, HeartsView]  # as the member saw the table then
    own: tuple[Card, ...]  # the card that they played, or the three that they passed
    experts: tuple[Card, ...]


class _Turn(NamedTuple):
    before: HeartsPosition
    game: HeartsView
    own: tuple[Card, ...]


def review(table: HeartsTable, member: Member, number: int) -> list[Lesson]:
    """The lessons of hand `number`. The one that Expert is most sure of comes first."""
    from core.games.tables.hearts.expert import probabilities  # NumPy is slow to import.

    seat = table.seat_of(member)
    if seat is None:
        raise RuleError(NO_SEAT)
    if not (table.position and 0 < number <= len(table.position.results)):
        raise refusal("That hand is not over. Press Review when it is.")
    turns = list(_choices(table, table.position, seat, number))
    found = []
    for turn, chances in zip(turns, probabilities([turn.game for turn in turns]), strict=True):
        likeliest = max(chances, key=chances.__getitem__)
        move = experts_choice(table.rules, turn.game) if turn.game.is_passing else likeliest
        experts = cards_in(move)
        if (how_sure := sureness(turn.game, turn.own, experts, chances)) is not None:
            found.append((how_sure, turn, experts))
    found.sort(key=lambda one: one[0], reverse=True)

    def seen_then(before: HeartsPosition) -> TableView[Hearts, HeartsView]:
        return replace(
            table.seen_by(None),
            seat=seat,
            due=before.due,
            game=before.seen_by(seat),
            players=table.players_at(before),
        )

    return [
        Lesson(seen_then(turn.before), turn.own, experts)
        for _, turn, experts in found[:MOST_LESSONS]
    ]


def why(game: HeartsView, move: Move) -> tuple[Card | None, Message]:
    """For a Hint: the likeliest other card that a fact speaks against, and that fact."""
    from core.games.tables.hearts.expert import probabilities

    (chances,), experts, kinds = probabilities([game]), cards_in(move), _kinds(game)
    likeliest = cards(sorted(chances, key=chances.__getitem__, reverse=True))
    if game.is_passing:
        others = combinations([card for card in likeliest if card not in experts], len(experts))
        found = [one for own in others if (one := reason_for_a_pass(game, own, experts))]
        # Keeping low spades speaks for almost any pass, so it comes last.
        return None, min(found, key=lambda one: one is KEEP_LOW_SPADES, default=_NO_RULE)
    if not (rivals := [card for card in likeliest if kinds[card] != kinds[experts[0]]]):
        return None, say("You have no other card that would make a difference.")
    reasons = ((own, one) for own in rivals if (one := reason(game, own, experts[0])))
    return next(reasons, (None, _NO_RULE))


def _choices(table: HeartsTable, now: HeartsPosition, seat: int, number: int) -> Iterator[_Turn]:
    """The turns at which the member chose. Only this hand is replayed, however long the game."""
    hands = table.moves.split(log.entry(None, log.NEXT_HAND))
    first = sum(log.length(earlier) + 1 for earlier in hands[: number - 1])
    last = replace(now, results=now.results[: number - 1])
    position = table.rules.deal(table.secret, SEATS, last)
    for place, (by, move) in enumerate(log.entries(hands[number - 1]), first):
        if by == seat and place not in table.stood_in:
            game = position.seen_by(seat)
            if len(game.legal) > 1:
                yield _Turn(position, game, cards_in(move))
        position = position.play(by or 0, move, table.secret)


def cards_in(move: Move) -> tuple[Card, ...]:
    return cards(in_order(move.split("+")))


def sureness(
    game: HeartsView, own: Iterable[Card], experts: Iterable[Card], chances: Mapping[Code, float]
) -> float | None:
    """How much likelier Expert is to play its cards than the member's. None if they are alike."""
    kinds = _kinds(game)
    played, chosen = Counter(map(kinds.get, own)), Counter(map(kinds.get, experts))
    if played == chosen:
        return None
    better, worse = chosen - played, played - chosen
    return sum(
        chance * ((kinds[CARD[code]] in better) - (kinds[CARD[code]] in worse))
        for code, chance in chances.items()
    )


def _kinds(game: HeartsView) -> dict[Card, Card]:
    """Map each card held to the lowest one held that is just as good.

    Two cards of a suit are just as good if they cost the same, and no card in play lies between.
    """
    held, gone = set(game.hand), set(game.played).difference(game.on_table)
    kinds: dict[Card, Card] = {}
    lowest: dict[tuple[Suit, int], Card] = {}  # of each suit and cost, since a card still in play
    for card in CARD.values():
        if card in held:
            kinds[card] = lowest.setdefault((card.suit, points(card)), card)
        elif card not in gone:
            lowest.clear()
    return kinds
