"""An open table of duels: two players play one classic game, and more play a knockout."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import count
from typing import Self

from core.cards.draws import shuffled
from core.errors import refusal
from core.games.duel import Showdown
from core.games.hosted import Hosted
from core.members import Member

SEATS = 256


@dataclass(frozen=True)
class Match:
    """Two entrants' games. All but the last were drawn or void, and played again."""

    games: tuple[Showdown, ...]

    @property
    def last(self) -> Showdown:
        return self.games[-1]

    @property
    def winner(self) -> Member:
        if not self.last.winner:
            raise refusal("A drawn game of two has no bracket. Press Rematch to play again.")
        return self.last.winner

    @property
    def loser(self) -> Member:
        return self.last.rival_of(self.winner)

    @property
    def replays(self) -> int:
        return len(self.games) - 1

    def has(self, member: Member) -> bool:
        return member in (self.last.left, self.last.right)


@dataclass(frozen=True)
class Walkover:
    """A pair that does not play, as one is out. If both are, the first fills the next place."""

    winner: Member
    loser: Member
    are_both_out: bool

    @classmethod
    def between(cls, left: Member, right: Member, out: Container[Member]) -> "Walkover":
        winner, loser = (left, right) if right in out else (right, left)
        return cls(winner, loser, winner in out)


@dataclass(frozen=True)
class Round:
    number: int
    byes: tuple[Member, ...]
    pairs: tuple[Match | Walkover, ...]

    @property
    def matches(self) -> list[Match]:
        return [pair for pair in self.pairs if isinstance(pair, Match)]

    @property
    def walkovers(self) -> list[Walkover]:
        return [pair for pair in self.pairs if isinstance(pair, Walkover)]

    @property
    def survivors(self) -> tuple[Member, ...]:
        return (*self.byes, *(pair.winner for pair in self.pairs))

    @property
    def games(self) -> list[Showdown]:
        return [game for match in self.matches for game in match.games]


@dataclass(frozen=True)
class Tournament(Hosted):
    start_id: int | None = None
    played: int = 0  # rounds
    # Each entrant who was removed or deleted their data, and the first round that they missed.
    withdrawals: tuple[tuple[Member, int], ...] = ()

    @property
    def entrants(self) -> tuple[Member, ...]:
        return self.lobby.players

    @property
    def contenders(self) -> list[Member]:
        players = self.rounds[-1].survivors if self.played else self.entrants
        return [one for one in players if not self.lobby.is_out(one)]

    @property
    def due(self) -> list[Member]:
        """Nobody is ever waited for, since a duel has no decisions."""
        return []

    def seen_by(self, viewer: Member | None) -> Self:
        """Nothing is hidden."""
        return self

    @property
    def is_tournament(self) -> bool:
        return len(self.entrants) > 2

    @property
    def round_count(self) -> int:
        return (len(self.entrants) - 1).bit_length()

    @property
    def is_played_out(self) -> bool:
        return 0 < self.played == self.round_count

    @property
    def champion(self) -> Member | None:
        if not (self.is_played_out and self.is_tournament):
            return None
        [last] = self.rounds[-1].survivors
        return None if last in self._absent(self.played) else last

    @property
    def pairings(self) -> list[tuple[Member, Member]]:
        """Who meets whom in the next round. Only the first, which Start draws, has byes."""
        return _paired(self.rounds[-1].survivors) if self.played and not self.is_over else []

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        """The rounds played so far. The seating is shuffled, so a bye is as likely for anyone."""
        rounds: list[Round] = []
        seats = shuffled(self.entrants, self.secret, f"{self.start_id}/seats")
        for number in range(1, self.played + 1):
            rounds.append(self._play_round(number, rounds[-1].survivors if rounds else seats))
        return tuple(rounds)

    @property
    def games(self) -> list[Showdown]:
        return [game for round_ in self.rounds for game in round_.games]

    def start(self, by: Member, now: datetime, start_id: int) -> Self:
        """`start_id` goes into every draw. It is unknown when the secret is chosen."""
        lobby = self.lobby.start(by, now)
        if len(lobby.players) < 2:
            raise refusal("A table needs at least two players. Wait for someone to press Join.")
        return replace(self, lobby=lobby, start_id=start_id, played=1)

    def next_round(self, by: Member, now: datetime) -> Self:
        if not self.played or self.is_over:
            raise refusal("No round is waiting here. Use /duel to open another table.")
        lobby, number = self.lobby.led_by(by, now), self.played + 1
        absent, survivors = self._absent(self.played), self.rounds[-1].survivors
        gone = [(one, number) for one in survivors if lobby.is_out(one) and one not in absent]
        return replace(self, lobby=lobby, played=number, withdrawals=(*self.withdrawals, *gone))

    def _play_round(self, number: int, players: Sequence[Member]) -> Round:
        """The first seats get byes, as many as bring the next round to a power of two."""
        byes = (1 << (len(players) - 1).bit_length()) - len(players)
        absent = self._absent(number)
        matches = (
            Walkover.between(left, right, absent)
            if left in absent or right in absent
            else self._play_match(f"{self.start_id}/{number}/{place}", left, right)
            for place, (left, right) in enumerate(_paired(players[byes:]), 1)
        )
        return Round(number, tuple(players[:byes]), tuple(matches))

    def _absent(self, round_number: int) -> set[Member]:
        return {member for member, since in self.withdrawals if since <= round_number}

    def _play_match(self, label: str, left: Member, right: Member) -> Match:
        games = []
        for attempt in count(1):
            games.append(Showdown.draw(self.secret, f"{label}/{attempt}", left, right))
            if games[-1].winner or not self.is_tournament:
                break
        return Match(tuple(games))


def _paired(players: Sequence[Member]) -> list[tuple[Member, Member]]:
    return list(zip(players[::2], players[1::2], strict=True))
