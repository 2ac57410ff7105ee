"""The open table: two players play one classic game, and more play a knockout."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import count

from core.draws import shuffled
from core.duel import Showdown
from core.errors import RuleError
from core.members import Member

SEATS = 256
HOST_PATIENCE = timedelta(minutes=2)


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
            raise RuleError("A drawn game of two has no bracket. Press Rematch to play again.")
        return self.last.winner

    def has(self, member: Member) -> bool:
        return member in (self.last.left, self.last.right)


@dataclass(frozen=True)
class Round:
    number: int
    byes: tuple[Member, ...]
    matches: tuple[Match, ...]

    @property
    def survivors(self) -> tuple[Member, ...]:
        return (*self.byes, *(match.winner for match in self.matches))

    @property
    def games(self) -> list[Showdown]:
        return [game for match in self.matches for game in match.games]


@dataclass(frozen=True)
class Table:
    secret: str
    host: Member
    entrants: tuple[Member, ...]  # in the order in which they sat down
    host_seen_at: datetime
    start_id: int | None = None
    played: int = 0
    has_rematch: bool = False

    @classmethod
    def open(cls, secret: str, host: Member, now: datetime) -> "Table":
        return cls(secret, host, (host,), now)

    @property
    def seated(self) -> tuple[Member, ...]:
        """Before the start, someone who deletes their data gives up their seat."""
        return tuple(entrant for entrant in self.entrants if not entrant.is_forgotten)

    @property
    def is_tournament(self) -> bool:
        return len(self.entrants) > 2

    @property
    def round_count(self) -> int:
        return (len(self.entrants) - 1).bit_length()

    @property
    def is_over(self) -> bool:
        return 0 < self.played == self.round_count

    @property
    def champion(self) -> Member | None:
        return self.rounds[-1].survivors[0] if self.is_over and self.is_tournament else None

    @property
    def open_to_entrants_at(self) -> datetime:
        return self.host_seen_at + HOST_PATIENCE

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

    def join(self, member: Member, now: datetime) -> "Table":
        self._require_open()
        if member in self.entrants:
            raise RuleError("You already have a seat. Press Leave to give it up.")
        if len(self.seated) == SEATS:
            raise RuleError(f"The table is full: it seats {SEATS}. Use /duel to open another.")
        return replace(self._seen(member, now), entrants=(*self.seated, member))

    def leave(self, member: Member, now: datetime) -> "Table":
        self._require_open()
        if member not in self.entrants:
            raise RuleError("You have no seat at this table. Press Join to take one.")
        others = tuple(entrant for entrant in self.seated if entrant != member)
        return replace(self._seen(member, now), entrants=others)

    def start(self, by: Member, start_id: int, now: datetime) -> "Table":
        """`start_id` comes from outside after the commitment, so no secret can be chosen for it."""
        self._require_open()
        self._require_runner(by, now)
        if len(self.seated) < 2:
            raise RuleError("A table needs at least two players. Wait for someone to press Join.")
        return replace(self._seen(by, now), entrants=self.seated, start_id=start_id, played=1)

    def next_round(self, by: Member, now: datetime) -> "Table":
        if not self.played or self.is_over:
            raise RuleError("No round is waiting here. Use /duel to open another table.")
        self._require_runner(by, now)
        return replace(self._seen(by, now), played=self.played + 1)

    def revealed_secret(self) -> str:
        if not self.is_over:
            raise RuleError("The secret is revealed after the final. Press Verify then.")
        return self.secret

    def _play_round(self, number: int, field: Sequence[Member]) -> Round:
        """The first seats get byes, as many as bring the next round to a power of two."""
        byes = (1 << (len(field) - 1).bit_length()) - len(field)
        pairs = zip(field[byes::2], field[byes + 1 :: 2], strict=True)
        matches = (
            self._play_match(f"{self.start_id}/{number}/{place}", left, right)
            for place, (left, right) in enumerate(pairs, 1)
        )
        return Round(number, tuple(field[:byes]), tuple(matches))

    def _play_match(self, label: str, left: Member, right: Member) -> Match:
        games = []
        for attempt in count(1):
            games.append(Showdown.draw(self.secret, f"{label}/{attempt}", left, right))
            if games[-1].winner or not self.is_tournament:
                break
        return Match(tuple(games))

    def _seen(self, member: Member, now: datetime) -> "Table":
        return replace(self, host_seen_at=now) if member == self.host else self

    def _require_open(self) -> None:
        if self.played:
            raise RuleError("This table has started. Use /duel to open another.")

    def _require_runner(self, member: Member, now: datetime) -> None:
        if member == self.host:
            return
        if member not in self.entrants:
            raise RuleError(
                f"{self.host.name} runs this table, and you have no seat at it. "
                + ("Use /duel to open your own." if self.played else "Press Join to take one.")
            )
        if now < self.open_to_entrants_at:
            wait = (self.open_to_entrants_at - now).seconds + 1
            raise RuleError(
                f"{self.host.name} runs this table. "
                f"If they stay idle, any entrant can press this in {wait} s."
            )
