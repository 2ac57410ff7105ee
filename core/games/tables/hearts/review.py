"""Review: the turns of a finished hand at which Expert would most surely have played otherwise."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from core.cards import Card, Rank
from core.errors import RuleError
from core.games.tables import log
from core.games.tables.codes import CARD, cards, in_order
from core.games.tables.game import Move
from core.games.tables.hearts.rules import Hearts, HeartsTable
from core.games.tables.hearts.view import SEATS, HeartsView, points
from core.games.tables.hints import experts_choice
from core.games.tables.view import TableView
from core.members import Member
from core.messages import say

MOST_LESSONS = 3


class Lesson(NamedTuple):
    view: TableView[Hearts, HeartsView]  # as the member saw the table then
    own: tuple[Card, ...]  # the card that they played, or the three that they passed
    experts: tuple[Card, ...]


def review(table: HeartsTable, member: Member, number: int) -> list[Lesson]:
    """The lessons of hand `number`, the surest first."""
    seat = table.seat_of(member.id)
    if seat is None:
        raise RuleError(say("You have no seat at this table. Use the game's command for your own."))
    if not (table.position and 0 < number <= len(table.position.results)):
        raise RuleError(say("That hand is not over. Press Review when it is."))
    found = []
    turns = enumerate(zip(log.entries(table.moves), table.history(), strict=False))
    for place, ((by, move), before) in turns:
        if before.number > number:
            break
        if before.number < number or by != seat or place in table.stood_in:
            continue
        game = before.seen_by(seat)
        own, experts = cards_in(move), cards_in(experts_choice(table.rules, game))
        if (how_sure := sureness(game, own, experts)) is not None:
            view = replace(replace(table, position=before).seen_by(member), due=before.due)
            found.append((how_sure, Lesson(view, own, experts)))
    found.sort(key=lambda pair: pair[0], reverse=True)
    return [lesson for _, lesson in found[:MOST_LESSONS]]


def cards_in(move: Move) -> tuple[Card, ...]:
    return cards(in_order(move.split("+")))


def sureness(game: HeartsView, own: Iterable[Card], experts: Iterable[Card]) -> float | None:
    """How much more Expert leans to its cards than to the member's, or None if they are alike."""
    from core.games.tables.hearts.expert import leanings  # NumPy is slow to import.

    kinds = _kinds(game)
    played, chosen = Counter(map(kinds.get, own)), Counter(map(kinds.get, experts))
    if played == chosen:
        return None
    better, worse = chosen - played, played - chosen
    return sum(
        chance * ((kinds[CARD[code]] in better) - (kinds[CARD[code]] in worse))
        for code, chance in leanings(game).items()
    )


def _kinds(game: HeartsView) -> dict[Card, Card]:
    """For each card held, the lowest that does just the same.

    Two cards of a suit do, if they cost the same and no card that is still in play lies between.
    """
    gone = {*game.hand, *game.played[: len(game.played) // SEATS * SEATS]}

    def are_alike(low: Card, high: Card) -> bool:
        between = (Card(rank, high.suit) for rank in Rank if low.rank < rank < high.rank)
        return low.suit is high.suit and points(low) == points(high) and gone.issuperset(between)

    return {
        card: min(low for low in game.hand if low <= card and are_alike(low, card))
        for card in game.hand
    }
