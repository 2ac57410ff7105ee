"""The open table's moves."""

from datetime import datetime
from typing import Any

from bot.features.duel import bracket, my_games, showdown
from bot.features.duel.challenge import challenge, own_part
from bot.features.lobby import moves
from bot.features.lobby.managing import Managing
from bot.features.lobby.proof import Check
from bot.features.lobby.resuming import Resuming
from bot.runtime.game import OUTDATED
from bot.runtime.replies import Outcome, Reply
from bot.runtime.request import Transaction, new_secret
from bot.runtime.seats import SeatedGame
from bot.store import standings
from bot.ui.markup import Plain
from bot.ui.screen import Screen
from core.errors import refusal
from core.games import verifier
from core.games.lobby import Lobby
from core.games.standings import Board
from core.games.tournament import SEATS, Tournament
from core.language import ENGLISH
from core.members import Member
from core.messages import say


def export(tournament: Tournament, member: Member) -> dict[str, Any]:
    return {
        "hosted": member == tournament.lobby.host,
        "seated": member in tournament.entrants,
        "won_the_title": member == tournament.champion,
        **own_part(tournament.games, member),
    }


tournaments = SeatedGame(
    "tournament",
    Tournament,
    bracket.screen,
    has_seats=False,
    phase=lambda tournament: (tournament.played, tournament.lobby.ending),
    export=export,
    command="duel",
)


def open_table(tx: Transaction, seats: int | None, starts_at: datetime | None) -> Reply:
    offer = None if seats or starts_at else _resuming.offer(tx, wish="")
    return offer or _open(tx, seats or SEATS, starts_at)


def _open(tx: Transaction, seats: int = SEATS, starts_at: datetime | None = None) -> Reply:
    lobby = Lobby.open(tx.member, seats, tx.now, starts_at=starts_at)
    return moves.post(tournaments, tx, Tournament(new_secret(), lobby))


def _rematch(tournament: Tournament, tx: Transaction) -> Reply:
    if tournament.is_tournament:
        raise refusal("Only a finished game of two has a rematch. Use /duel to play again.")
    return challenge(tx, tournament.lobby.rival_of(tx.member), best_of=1)


_resuming = Resuming(tournaments, lambda tx, wish: _open(tx))
Managing(tournaments, say("Their next opponent will go on without a game."))
moves.serve(tournaments, _rematch)
tournaments.actions["leave"] = tournaments.actions["unseat"]  # its name before format 4


@tournaments.move("start", late=moves.too_late)
@moves.telling_the_time
def start(tournament: Tournament, tx: Transaction) -> Outcome[Tournament]:
    return _counted(tx, tournament.start(tx.member, tx.now, tx.id))


@tournaments.move("next", late=moves.unless_ended(OUTDATED))
@moves.telling_the_time
def next_round(tournament: Tournament, tx: Transaction) -> Outcome[Tournament]:
    return _counted(tx, tournament.next_round(tx.member, tx.now))


def _counted(tx: Transaction, tournament: Tournament) -> Outcome[Tournament]:
    titles = [(tournament.champion, Board.TITLES)] if tournament.champion else []
    standings.record(tx.db, tx.guild_id, tournament.rounds[-1].games, titles)
    return Outcome(tournament)


@tournaments.view("mine")
def own_games(tournament: Tournament, tx: Transaction) -> Screen:
    return my_games.screen(tournament.shown(tournament), tx.member)


@tournaments.view("bracket")
def whole_bracket(tournament: Tournament, tx: Transaction) -> Screen:
    return bracket.whole(tournament.shown(tournament))


@tournaments.view("verify")
def verify(tournament: Tournament, tx: Transaction) -> Screen:
    secret, tournament = tournament.revealed_secret(), tournament.shown(tournament)
    setting: list[Plain] = [
        say(
            "Start's interaction id, {id}, goes into every draw, and into the "
            "shuffle of the seats from the order of joining.",
            id=str(tournament.start_id),
        ),
        "",
        *(
            say("Joined {number}: {player}", number=number, player=one)
            for number, one in enumerate(tournament.entrants, 1)
        ),
    ]
    is_decided = tournament.is_tournament and tournament.is_played_out
    return showdown.proof(
        secret, tournament.games, setting, _check(tournament) if is_decided else None
    )


def _check(tournament: Tournament) -> Check:
    names = {one: ENGLISH.text(one) for one in tournament.entrants}
    facts: dict[str, object] = {
        "start": tournament.start_id,
        "joined": list(names.values()),
        "withdrawn": {names[one]: since for one, since in tournament.withdrawals},
    }
    champion = f"Champion: {names[tournament.champion]}" if tournament.champion else "No champion"
    return Check(verifier.source_of(verifier.tournament), facts, [champion])
