"""The open table's moves."""

from typing import Any

from bot.features.duel import bracket, showdown
from bot.features.duel.challenge import offer_rematch, own_part
from bot.runtime.game import Game
from bot.runtime.replies import Outcome, Reply, Where
from bot.runtime.request import Transaction, new_secret
from bot.store.standings import Results
from bot.ui.markup import Plain
from bot.ui.screen import Screen
from core.errors import RuleError
from core.games.standings import Board
from core.games.tournament import Tournament
from core.language import ENGLISH
from core.members import Member
from core.messages import say


def export(tournament: Tournament, member: Member) -> dict[str, Any]:
    return {
        "hosted": member == tournament.host,
        "seated": member in tournament.entrants,
        "won_the_title": member == tournament.champion,
        **own_part(tournament.games, member),
    }


tournaments = Game(
    "table",
    Tournament,
    bracket.screen,
    phase=lambda tournament: tournament.played,
    export=export,
    command="duel",
)


def open_table(tx: Transaction) -> Reply:
    tx.require_audience()
    return tournaments.open(tx, Tournament.open(new_secret(), tx.member, tx.now)).show(Where.PUBLIC)


@tournaments.move("join", late=say("Too late: this table has started. Use /duel to open another."))
def join(tournament: Tournament, tx: Transaction) -> Outcome[Tournament]:
    return Outcome(tournament.join(tx.member, tx.now))


@tournaments.move("leave")
def leave(tournament: Tournament, tx: Transaction) -> Outcome[Tournament]:
    return Outcome(tournament.leave(tx.member, tx.now))


@tournaments.move("start")
def start(tournament: Tournament, tx: Transaction) -> Outcome[Tournament]:
    return _counted(tournament.start(tx.member, tx.id, tx.now))


@tournaments.move("next")
def next_round(tournament: Tournament, tx: Transaction) -> Outcome[Tournament]:
    return _counted(tournament.next_round(tx.member, tx.now))


def _counted(tournament: Tournament) -> Outcome[Tournament]:
    titles = [(tournament.champion, Board.TITLES)] if tournament.champion else []
    return Outcome(tournament, results=Results(tournament.rounds[-1].games, feats=titles))


@tournaments.move("rematch")
def rematch(tournament: Tournament, tx: Transaction) -> Outcome[Tournament]:
    if not tournament.is_over or tournament.is_tournament:
        raise RuleError(say("Only a finished game of two has a rematch. Use /duel to play again."))
    return Outcome(*offer_rematch(tx, tournament, best_of=1))


@tournaments.view("mine")
def my_games(tournament: Tournament, tx: Transaction) -> Screen:
    return bracket.games_of(tournament.as_shown(), tx.member)


@tournaments.view("bracket")
def whole_bracket(tournament: Tournament, tx: Transaction) -> Screen:
    return bracket.whole(tournament.as_shown())


@tournaments.view("verify")
def verify(tournament: Tournament, tx: Transaction) -> Screen:
    secret, tournament = tournament.revealed_secret(), tournament.as_shown()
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
    if tournament.is_tournament:
        joined = [ENGLISH.text(one) for one in tournament.entrants]
        withdrawn = {
            joined[tournament.entrants.index(one)]: since for one, since in tournament.withdrawals
        }
        call = f"champion({secret!r}, {tournament.start_id}, {joined!r}, {withdrawn!r})"
        setting += ["", say("For the verifier:"), call]
    return showdown.proof(secret, tournament.games, setting)
