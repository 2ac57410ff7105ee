"""The duel: two cards face down, a side chosen, and the higher face wins."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from typing import Self

from core.cards import Card, Rank, Suit
from core.cards.draws import below, stream
from core.errors import refusal
from core.games.hosted import Hosted
from core.members import Member
from core.messages import Message, say

DUEL_CARDS = tuple(
    Card(face, suit)
    for face in (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE)
    for suit in (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
)


def two_cards(secret: str, label: str) -> tuple[Card, Card]:
    """Each card is drawn on its own, so both may be the same."""
    source = stream(secret, label)
    first, second = (DUEL_CARDS[below(len(DUEL_CARDS), source)] for _ in range(2))
    return first, second


class Side(StrEnum):
    LEFT = "left"
    RIGHT = "right"

    @property
    def other(self) -> "Side":
        return Side.RIGHT if self is Side.LEFT else Side.LEFT


class Result(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"
    VOID = "void"


@dataclass(frozen=True)
class Showdown:
    """The one classic game, of which every series and tournament is made."""

    label: str
    left: Member
    right: Member
    left_card: Card
    right_card: Card

    @classmethod
    def draw(cls, secret: str, label: str, left: Member, right: Member) -> "Showdown":
        return cls(label, left, right, *two_cards(secret, label))

    @property
    def winner(self) -> Member | None:
        if self.left_card.rank == self.right_card.rank:
            return None
        return self.left if self.left_card.rank > self.right_card.rank else self.right

    @property
    def is_void(self) -> bool:
        return self.left_card == self.right_card

    def card_of(self, player: Member) -> Card:
        return self.left_card if player == self.left else self.right_card

    def rival_of(self, player: Member) -> Member:
        return self.right if player == self.left else self.left

    def result_for(self, player: Member) -> Result:
        if self.winner:
            return Result.WIN if self.winner == player else Result.LOSS
        return Result.VOID if self.is_void else Result.DRAW

    def drawn(self, first: Member | None = None) -> list[Message]:
        first = first or self.left
        return [
            say("{player} drew {card}", player=one, card=self.card_of(one))
            for one in (first, self.rival_of(first))
        ]

    def verdict(self) -> list[Message]:
        if self.winner:
            return [say("{player} wins the game!", player=self.winner)]
        if self.is_void:
            return [say("Violation of Rules!"), say("Game is void!")]
        return [say("The game is a draw.")]

    def lines(self, first: Member | None = None) -> list[Message]:
        return self.drawn(first) + self.verdict()


@dataclass(frozen=True)
class Duel(Hosted):
    """A challenge, and the game or series that follows once a side is taken."""

    best_of: int = 1
    against_house: bool = False
    challenger_side: Side | None = None
    played: int = 0

    @property
    def challenger(self) -> Member:
        return self.lobby.host

    @property
    def opponent(self) -> Member:
        assert self.lobby.invited
        return self.lobby.invited

    @property
    def players(self) -> tuple[Member, Member]:
        return self.challenger, self.opponent

    @property
    def chooser(self) -> Member:
        return self.challenger if self.against_house else self.opponent

    @cached_property
    def games(self) -> tuple[Showdown, ...]:
        left, right = self.challenger, self.opponent
        if self.challenger_side is Side.RIGHT:
            left, right = right, left
        numbers = range(1, self.played + 1)
        return tuple(Showdown.draw(self.secret, f"duel/{n}", left, right) for n in numbers)

    def wins(self, player: Member) -> int:
        return sum(game.winner == player for game in self.games)

    @property
    def winner(self) -> Member | None:
        return next((one for one in self.players if self.wins(one) > self.best_of // 2), None)

    @property
    def is_played_out(self) -> bool:
        """A single game stands however it ends. In a series, only wins count."""
        return self.played > 0 if self.best_of == 1 else self.winner is not None

    def take(self, by: Member, side: Side, now: datetime) -> Self:
        """Accept the challenge by taking a side. Against Croupier, the challenger takes it."""
        lobby = self.lobby.accept(self.opponent, now)
        if lobby.ending:
            return replace(self, lobby=lobby)
        self._require_player(by)
        if by != self.chooser:
            chooser = self.shown(self.chooser)
            raise refusal("{player} chooses the side, and you get the other card.", player=chooser)
        own_side = side if self.against_house else side.other
        return replace(self, lobby=lobby, challenger_side=own_side, played=1)

    def next_game(self, by: Member) -> Self:
        self._require_player(by)
        if not self.played or self.is_over:
            raise refusal("No series is under way here. Use /duel to start one.")
        return replace(self, played=self.played + 1)

    def _require_player(self, member: Member) -> None:
        if member not in self.players:
            one, other = self.shown(self.players)
            raise refusal(
                "This duel is between {one} and {other}. Use /duel to start your own.",
                one=one,
                other=other,
            )
