"""A challenge between two, and the game or series that follows."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot import art
from bot.features import shared
from bot.features.duel import showdown
from bot.runtime.game import Game
from bot.runtime.replies import Outcome, Ping, Reply, Where
from bot.runtime.request import Transaction, new_secret
from bot.store import preferences
from bot.store.standings import Results
from bot.ui.markup import markup, mention, relative_time
from bot.ui.screen import (
    Accent,
    Block,
    Button,
    Buttons,
    Cards,
    Divider,
    Heading,
    Screen,
    Small,
    Text,
)
from core.errors import RuleError
from core.games.duel import Duel, Showdown, Side, Unplayed
from core.games.tournament import Tournament
from core.members import Member

Played = TypeVar("Played", Duel, Tournament)

_FACE_DOWN = "Two cards lie face down, one on the left and one on the right."
_DESERTED_SERIES = (
    "A player has deleted their data, so the series ends with no winner. Use /duel for another."
)
_EARLIER_GAMES_SHOWN = 10
_UNPLAYED = {
    Unplayed.DECLINED: "{opponent} declined, and no cards were turned.",
    Unplayed.WITHDRAWN: "{challenger} withdrew the challenge, and no cards were turned.",
    Unplayed.LAPSED: "It lapsed unanswered, and no cards were turned.",
    Unplayed.DESERTED: "A player has deleted their data, so no cards were turned.",
}


def screen(duel: Duel) -> Screen:
    who_is_who = shared.who_is_who(duel.roster, duel.players)
    duel = duel.as_shown()
    head = [Heading(_title(duel)), who_is_who]
    if duel.is_waiting:
        return Screen(*head, *_challenge(duel))
    if duel.unplayed_because:
        ending = Text(_why_unplayed(duel, duel.unplayed_because), "Use /duel for another.")
        return Screen(*head, ending, accent=Accent.GREY)
    game = duel.games[-1]
    return Screen(
        *head,
        *showdown.one_game(game, first=duel.challenger),
        *(_series(duel) if duel.best_of > 1 else ()),
        Divider(),
        showdown.committed(duel.secret),
        showdown.closing_buttons(game)
        if duel.is_over
        else Buttons(Button("Next game", "next", style="primary")),
        accent=Accent.GOLD if duel.winner else Accent.GREY if duel.is_deserted else Accent.FELT,
    )


def _title(duel: Duel) -> str:
    series = f", best of {duel.best_of}" if duel.best_of > 1 else ""
    meets = "challenges" if duel.is_waiting else "against"
    return f"{duel.challenger.name} {meets} {duel.opponent.name}{series}"


def _why_unplayed(duel: Duel, reason: Unplayed) -> str:
    return _UNPLAYED[reason].format(challenger=duel.challenger.name, opponent=duel.opponent.name)


def _challenge(duel: Duel) -> list[Block]:
    called = duel.chooser.name if duel.against_house else mention(duel.chooser)
    other = duel.opponent if duel.against_house else duel.challenger
    return [
        Text(markup("{}, take a card. {} gets the other.", called, other.name)),
        Cards(partial(art.duel, None, None), _FACE_DOWN, lambda: [Text(_FACE_DOWN)]),
        Small(markup("This challenge lapses {}.", relative_time(duel.lapses_at))),
        showdown.committed(duel.secret),
        Buttons(
            Button("Take left", "take", Side.LEFT, "primary"),
            Button("Take right", "take", Side.RIGHT, "primary"),
        ),
        Buttons(Button("Decline", "decline", style="danger")),
    ]


def _series(duel: Duel) -> list[Text]:
    one, other = duel.challenger, duel.opponent
    history = [f"Game {number}: {_outcome(game)}" for number, game in enumerate(duel.games, 1)]
    return [
        Heading(f"{one.name} {duel.wins(one)} – {duel.wins(other)} {other.name}"),
        Heading(f"{duel.winner.name} wins the series!" if duel.winner else None),
        Text(_DESERTED_SERIES if duel.is_deserted else None),
        Small(*history[-_EARLIER_GAMES_SHOWN:]),
    ]


def _outcome(game: Showdown) -> str:
    if game.winner:
        return f"{game.winner.name} won"
    return f"{'void' if game.is_void else 'a draw'}, which does not count"


def own_part(games: Iterable[Showdown], member: Member) -> dict[str, Any]:
    played = (game for game in games if member in (game.left, game.right))
    return {
        "games": [{"card": str(g.card_of(member)), "result": g.result_for(member)} for g in played]
    }


def export(duel: Duel, member: Member) -> dict[str, Any]:
    is_challenger = member == duel.challenger
    progress = "finished" if duel.is_over else "under way" if duel.played else "waiting"
    return {
        "name": (duel.challenger if is_challenger else duel.opponent).name,
        "role": "challenger" if is_challenger else "challenged",
        "best_of": duel.best_of,
        "status": duel.unplayed_because or (Unplayed.DESERTED if duel.is_deserted else progress),
        **own_part(duel.games, member),
    }


duels = Game(
    "duel",
    Duel,
    screen,
    phase=lambda duel: (duel.is_waiting, duel.played),
    export=export,
)


def challenge(tx: Transaction, opponent: Member, best_of: int) -> Reply:
    against_house = opponent.id == tx.house_id
    duel = Duel(new_secret(), tx.member, opponent, tx.now, best_of, against_house)
    if not against_house:
        tx.require_audience()
    if preferences.load(tx.db, opponent.id).refuses_challenges:
        raise RuleError(f"{opponent.name} takes no challenges. Name someone else, or open a table.")
    reply = duels.open(tx, duel).show(Where.PUBLIC)
    ping = Ping([opponent], _invitation(duel.as_shown()))
    return replace(reply, ping=None if against_house else ping)


def _invitation(duel: Duel) -> str:
    if duel.best_of > 1:
        return f"{duel.challenger.name} challenges you to a duel, best of {duel.best_of}."
    return f"{duel.challenger.name} challenges you to a duel."


def offer_rematch(tx: Transaction, played: Played, best_of: int) -> tuple[Played, Reply]:
    rival = played.games[-1].rematch_rival(tx.member)
    if played.has_rematch:
        locked = duels.load(tx, played.rematch_id) if played.rematch_id else None
        raise RuleError(_fate(locked.state.at(tx.now).as_shown() if locked else None))
    return replace(played, has_rematch=True, rematch_id=tx.id), challenge(tx, rival, best_of)


def _fate(rematch: Duel | None) -> str:
    if rematch and rematch.is_waiting:
        return "A rematch has been offered already. If you cannot find it, use /duel."
    if rematch and rematch.unplayed_because:
        why = _why_unplayed(rematch, rematch.unplayed_because)
        return f"The rematch is off. {why} Use /duel for another."
    if rematch:
        return "The rematch has been taken up. Go on from its message, or use /duel for another."
    return "This game has had its one offer of a rematch. Use /duel for another."


@duels.move("take")
def take(duel: Duel, tx: Transaction) -> Outcome[Duel]:
    return _counted(duel, duel.take(tx.member, tx.read_arg(Side), tx.now))


@duels.move("next")
def next_game(duel: Duel, tx: Transaction) -> Outcome[Duel]:
    return _counted(duel, duel.next_game(tx.member))


def _counted(before: Duel, duel: Duel) -> Outcome[Duel]:
    new_games = duel.games[before.played :]
    return Outcome(duel, results=Results(new_games, is_ranked=not duel.against_house))


@duels.move("decline")
def decline(duel: Duel, tx: Transaction) -> Outcome[Duel]:
    return Outcome(duel.decline(tx.member, tx.now))


@duels.move("rematch")
def rematch(duel: Duel, tx: Transaction) -> Outcome[Duel]:
    if not duel.is_over:
        raise RuleError("This duel is not over. Finish it first.")
    return Outcome(*offer_rematch(tx, duel, duel.best_of))


@duels.view("verify")
def verify(duel: Duel, tx: Transaction) -> Screen:
    return showdown.proof(duel.revealed_secret(), duel.as_shown().games)
