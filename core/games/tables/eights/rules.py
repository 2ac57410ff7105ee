"""Crazy Eights: match the suit or the rank, and be the first with no cards."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from core.cards import Rank, Suit
from core.cards.draws import shuffled
from core.errors import RuleError, refusal
from core.games.tables.codes import CARD, DECK, Code, cards, in_order, without
from core.games.tables.eights import computer
from core.games.tables.eights.view import (
    DRAW,
    PASS,
    SUIT_MOVES,
    UNCHOSEN,
    Deed,
    EightsView,
    Event,
    skippers,
)
from core.games.tables.game import Level, Move, Rules, with_item
from core.games.tables.table import Table
from core.messages import Message, say

MOST_SEATS = 7

_EVENTS_KEPT = 2 * MOST_SEATS + 2  # at least, and all that any seat has not moved since


@cache
def _event(entry: tuple[int, str]) -> Event:
    seat, what = entry
    if what in CARD:
        return Event(seat, Deed.PLAYED, card=CARD[what])
    if what in SUIT_MOVES:
        return Event(seat, Deed.NAMED, suit=SUIT_MOVES[what])
    return Event(seat, Deed(what))


@dataclass(frozen=True)
class EightsPosition:
    is_plain: bool
    hands: tuple[tuple[Code, ...], ...]
    stock: tuple[Code, ...]  # the top card first
    pile: tuple[Code, ...]  # the top card last
    suit: Suit | None
    turn: int = 0
    direction: int = 1
    drawn: Code | None = None
    refills: int = 0
    events: tuple[tuple[int, str], ...] = ()
    fresh: tuple[Code, ...] = ()  # cards in any hand that were drawn in or since its last turn

    number = 1  # A game is one hand.

    @property
    def is_over(self) -> bool:
        return not all(self.hands)

    @property
    def due(self) -> tuple[int, ...]:
        return () if self.is_over else (self.turn,)

    @property
    def scores(self) -> tuple[int, ...]:
        """The cards left in each hand."""
        return tuple(map(len, self.hands))

    def play(self, seat: int, move: Move, secret: str) -> Self:
        if move not in self.legal(seat):
            raise RuleError(self._why_not(seat, move))
        events = (*self._worth_keeping(), (seat, move))
        if move == PASS:
            return replace(self, turn=self._after(seat), drawn=None, events=events)
        fresh = tuple(card for card in self.fresh if card not in self.hands[seat])
        begun = replace(self, turn=seat, events=events, fresh=fresh)
        if move == DRAW:
            position, (card,) = begun._take(seat, 1, secret)
            return replace(position, drawn=card)
        if move in SUIT_MOVES:
            return replace(begun, turn=self._after(seat), suit=SUIT_MOVES[move])
        return begun._lay(seat, move, secret)

    def seen_by(self, seat: int | None) -> EightsView:
        is_due = seat in self.due
        hand = () if seat is None else self.hands[seat]
        return EightsView(
            seat=seat,
            hand=cards(hand),
            legal=self.legal(self.turn) if is_due else (),
            fresh=cards(card for card in self.fresh if card in hand),
            drawn=CARD[self.drawn] if is_due and self.drawn else None,
            pile=cards(self.pile),
            suit=self.suit,
            stock=len(self.stock),
            hand_sizes=self.scores,
            direction=self.direction,
            is_plain=self.is_plain,
            events=tuple(map(_event, self.events)),
        )

    def legal(self, seat: int) -> tuple[Move, ...]:
        if self.suit is None:
            return tuple(SUIT_MOVES)
        ranks = ("8", self.pile[-1][0])
        held = (self.drawn,) if self.drawn else self.hands[seat]
        matches = tuple([card for card in held if card[0] in ranks or CARD[card].suit is self.suit])
        if self.drawn:
            return (*matches, PASS)
        if self.stock or len(self.pile) > 1:
            return (*matches, DRAW)
        # Every other card is in a hand, so someone has an eight and must play: no game blocks.
        return matches or (PASS,)

    def _worth_keeping(self) -> tuple[tuple[int, str], ...]:
        moves = {seat: n for n, (seat, what) in enumerate(self.events) if what not in UNCHOSEN}
        oldest = min(moves.values()) if len(moves) == len(self.hands) else 0
        return self.events[max(min(oldest, len(self.events) - _EVENTS_KEPT), 0) :]

    def _why_not(self, seat: int, move: Move) -> Message:
        if self.suit is None:
            return say("You have played an eight. Name a suit.")
        if move in SUIT_MOVES:
            return say("A suit is named only after an eight. Choose one of the moves on offer.")
        if move in (DRAW, PASS) and not self.drawn and DRAW not in self.legal(seat):
            return say("No card is left to draw. Play a card if you can, or else press Pass.")
        if move == PASS:
            return say("You can pass only after drawing. Play a card, or press Draw.")
        if move != DRAW and move not in self.hands[seat]:
            return say("That card is not in your hand. Choose one of yours.")
        if self.drawn and move != self.drawn:
            return say("You have drawn your card. Play that one if it matches, or press Pass.")
        return say(
            "That card matches neither the suit nor the rank. Choose one of the moves on offer."
        )

    def _lay(self, seat: int, code: Code, secret: str) -> Self:
        card, hand = CARD[code], without(self.hands[seat], code)
        is_wild = card.rank is Rank.EIGHT and bool(hand)
        power = card.rank if hand and not self.is_plain else None
        direction = -self.direction if power is Rank.ACE else self.direction
        position = replace(
            self,
            hands=with_item(self.hands, seat, hand),
            pile=(*self.pile, code),
            suit=None if is_wild else card.suit,
            turn=seat if is_wild else (seat + direction) % len(self.hands),
            direction=direction,
            drawn=None,
        )
        if power is Rank.TWO:
            return position._take(position.turn, 2, secret)[0]._miss_turn(Deed.DREW_TWO)
        return position._miss_turn(Deed.SKIPPED) if power in skippers(len(self.hands)) else position

    def _miss_turn(self, deed: Deed) -> Self:
        events = (*self.events, (self.turn, deed.value))
        return replace(self, turn=self._after(self.turn), events=events)

    def _take(self, seat: int, wanted: int, secret: str) -> tuple[Self, tuple[Code, ...]]:
        """Draw as many of the wanted cards as there are. The discards refill a short stock."""
        stock, pile, refills = self.stock, self.pile, self.refills
        if len(stock) < wanted:
            refills += 1
            stock, pile = stock + shuffled(pile[:-1], secret, f"eights/refill/{refills}"), pile[-1:]
        taken = stock[:wanted]
        hands = with_item(self.hands, seat, in_order(self.hands[seat] + taken))
        left, fresh = stock[wanted:], self.fresh + taken
        return replace(
            self, hands=hands, stock=left, pile=pile, refills=refills, fresh=fresh
        ), taken

    def _after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.hands)


@dataclass(frozen=True)
class Eights(Rules):
    fewest_wins = True

    computers: int | None = None
    is_plain: bool = False  # 2s, Queens and Aces are ordinary cards

    def __post_init__(self) -> None:
        if not 0 <= (self.computers or 0) < MOST_SEATS:
            raise refusal("Crazy Eights seats at most seven. Ask for up to six computers.")

    @property
    def most_members(self) -> int:
        return MOST_SEATS - (self.computers or 0)

    def seats_for(self, members: int, is_solo: bool) -> int:
        usual = 3 if is_solo else 0
        return max(2, members + (usual if self.computers is None else self.computers))

    def deal(
        self, secret: str, seats: int, last: EightsPosition | None, first: int = 0
    ) -> EightsPosition:
        """The first card of the stock that is not an eight starts the pile, and has no power."""
        deck = shuffled(DECK, secret, "eights/1")
        dealt = seats * (7 if seats == 2 else 5)
        hands = tuple(in_order(deck[seat:dealt:seats]) for seat in range(seats))
        starter = next(card for card in deck[dealt:] if CARD[card].rank is not Rank.EIGHT)
        stock = without(deck[dealt:], starter)
        return EightsPosition(self.is_plain, hands, stock, (starter,), CARD[starter].suit, first)

    def choose(self, view: EightsView, level: Level, luck: float) -> Move:
        return computer.choose(view, level, luck)

    def needs_no_tap(self, position: EightsPosition) -> Move | None:
        return PASS if position.legal(position.turn) == (PASS,) else None


EightsTable = Table[Eights, EightsPosition]
