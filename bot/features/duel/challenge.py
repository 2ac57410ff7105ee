"""A challenge between two, and the game or series that follows."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from bot.art import pictures
from bot.features import shared
from bot.features.duel import showdown
from bot.features.lobby import moves
from bot.features.lobby import screens as lobby_screens
from bot.runtime.game import OUTDATED, Game
from bot.runtime.replies import Outcome, Reply, Where
from bot.runtime.request import Transaction, new_secret
from bot.store import standings
from bot.ui import screen as ui
from bot.ui.markup import mention
from core.games.duel import Duel, Showdown, Side
from core.games.lobby import Lobby
from core.members import Member
from core.messages import Message, listed, say

_FACE_DOWN = say("Two cards lie face down, one on the left and one on the right.")
_EARLIER_GAMES_SHOWN = 10


def screen(duel: Duel) -> ui.Screen:
    who_is_who = shared.who_is_who(duel.roster, duel.players)
    duel = duel.shown(duel)
    if lapses_at := duel.lobby.lapses_at:
        return lobby_screens.challenge(
            _title(duel), lapses_at, duel.commitment, who_is_who, *_challenge(duel)
        )
    if not duel.played:
        return lobby_screens.unplayed(duel.lobby, _title(duel), who_is_who)
    game = duel.games[-1]
    next_game = ui.Buttons(ui.Button(say("Next game"), "next", style="primary"))
    return ui.Screen(
        ui.Heading(_title(duel)),
        who_is_who,
        *showdown.one_game(game, first=duel.challenger),
        *(_series(duel) if duel.best_of > 1 else ()),
        ui.Divider(),
        lobby_screens.committed(duel.commitment),
        showdown.closing_buttons(game) if duel.is_over else next_game,
        accent=ui.Accent.GOLD if duel.winner else ui.Accent.FELT,
    )


def _title(duel: Duel) -> Message:
    players = {"challenger": duel.challenger, "opponent": duel.opponent}
    if duel.best_of == 1:
        if duel.lobby.lapses_at:
            return say("{challenger} challenges {opponent}", **players)
        return showdown.pairing(*duel.players)
    if duel.lobby.lapses_at:
        return say(
            "{challenger} challenges {opponent}, best of {games}", games=duel.best_of, **players
        )
    return say("{challenger} against {opponent}, best of {games}", games=duel.best_of, **players)


def _challenge(duel: Duel) -> list[ui.Block]:
    called = duel.chooser if duel.against_house else mention(duel.chooser)
    other = duel.opponent if duel.against_house else duel.challenger
    return [
        ui.Text(
            say("{chooser}, take a card. {other} gets the other.", chooser=called, other=other)
        ),
        ui.Cards(partial(pictures.duel, None, None), _FACE_DOWN, lambda: [ui.Text(_FACE_DOWN)]),
        ui.Buttons(
            ui.Button(say("Take left"), "take", Side.LEFT, "primary"),
            ui.Button(say("Take right"), "take", Side.RIGHT, "primary"),
        ),
        ui.Buttons(lobby_screens.DECLINE),
    ]


def _series(duel: Duel) -> list[ui.Text]:
    one, other = duel.challenger, duel.opponent
    history = [_outcome(number, game) for number, game in enumerate(duel.games, 1)]
    return [
        ui.Heading(listed([one, duel.wins(one), "–", duel.wins(other), other], "spaces")),
        ui.Heading(duel.winner and say("{player} wins the series!", player=duel.winner)),
        ui.Text(lobby_screens.why_ended(duel.lobby)),
        ui.Small(*history[-_EARLIER_GAMES_SHOWN:]),
    ]


def _outcome(number: int, game: Showdown) -> Message:
    if game.winner:
        return say("Game {number}: {player} won", number=number, player=game.winner)
    if game.is_void:
        return say("Game {number}: void, which does not count", number=number)
    return say("Game {number}: a draw, which does not count", number=number)


def own_part(games: Iterable[Showdown], member: Member) -> dict[str, Any]:
    played = (game for game in games if member in (game.left, game.right))
    return {
        "games": [{"card": str(g.card_of(member)), "result": g.result_for(member)} for g in played]
    }


def export(duel: Duel, member: Member) -> dict[str, Any]:
    is_challenger = member == duel.challenger
    progress = "under way" if duel.played else "waiting"
    return {
        "name": (duel.challenger if is_challenger else duel.opponent).name,
        "role": "challenger" if is_challenger else "challenged",
        "best_of": duel.best_of,
        "status": "finished" if duel.is_played_out else duel.lobby.ending or progress,
        **own_part(duel.games, member),
    }


duels = Game(
    "duel",
    Duel,
    screen,
    phase=lambda duel: (duel.played, duel.lobby.ending),
    export=export,
)


def challenge(tx: Transaction, opponent: Member, best_of: int) -> Reply:
    lobby = Lobby.open(tx.member, 2, tx.now, invited=opponent)
    duel = Duel(new_secret(), lobby, best_of, against_house=opponent.id == tx.house_id)
    if duel.against_house:
        return duels.open(tx, duel).show(Where.PUBLIC)
    return moves.post(duels, tx, duel, _invitation(duel.shown(duel)))


moves.serve(duels, lambda duel, tx: challenge(tx, duel.lobby.rival_of(tx.member), duel.best_of))
duels.actions["decline"] = duels.actions["unseat"]  # its name on messages from before format 4


def _invitation(duel: Duel) -> Message:
    if duel.best_of > 1:
        return say(
            "{player} challenges you to a duel, best of {games}.",
            player=duel.challenger,
            games=duel.best_of,
        )
    return say("{player} challenges you to a duel.", player=duel.challenger)


@duels.move("take", late=moves.unless_ended(OUTDATED))
def take(duel: Duel, tx: Transaction) -> Outcome[Duel]:
    return _counted(tx, duel.take(tx.member, tx.read_arg(Side), tx.now))


@duels.move("next")
def next_game(duel: Duel, tx: Transaction) -> Outcome[Duel]:
    return _counted(tx, duel.next_game(tx.member))


def _counted(tx: Transaction, duel: Duel) -> Outcome[Duel]:
    standings.record(tx.db, tx.guild_id, duel.games[-1:], is_ranked=not duel.against_house)
    return Outcome(duel)


@duels.view("verify")
def verify(duel: Duel, tx: Transaction) -> ui.Screen:
    return showdown.proof(duel.revealed_secret(), duel.shown(duel).games)
