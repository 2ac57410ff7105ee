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
from bot.ui.markup import mention, relative_time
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
from core.messages import Message, listed, say

Played = TypeVar("Played", Duel, Tournament)

_FACE_DOWN = say("Two cards lie face down, one on the left and one on the right.")
_DESERTED_SERIES = say(
    "A player has deleted their data, so the series ends with no winner. Use /duel for another."
)
_EARLIER_GAMES_SHOWN = 10


def screen(duel: Duel) -> Screen:
    who_is_who = shared.who_is_who(duel.roster, duel.players)
    duel = duel.as_shown()
    head = [Heading(_title(duel)), who_is_who]
    if duel.is_waiting:
        return Screen(*head, *_challenge(duel))
    if duel.unplayed_because:
        ending = Text(_why_unplayed(duel, duel.unplayed_because), say("Use /duel for another."))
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
        else Buttons(Button(say("Next game"), "next", style="primary")),
        accent=Accent.GOLD if duel.winner else Accent.GREY if duel.is_deserted else Accent.FELT,
    )


def _title(duel: Duel) -> Message:
    players = {"challenger": duel.challenger, "opponent": duel.opponent}
    if duel.best_of == 1:
        if duel.is_waiting:
            return say("{challenger} challenges {opponent}", **players)
        return showdown.pairing(*duel.players)
    if duel.is_waiting:
        return say(
            "{challenger} challenges {opponent}, best of {games}", games=duel.best_of, **players
        )
    return say("{challenger} against {opponent}, best of {games}", games=duel.best_of, **players)


def _why_unplayed(duel: Duel, reason: Unplayed) -> Message:
    match reason:
        case Unplayed.DECLINED:
            return say("{player} declined, and no cards were turned.", player=duel.opponent)
        case Unplayed.WITHDRAWN:
            return say(
                "{player} withdrew the challenge, and no cards were turned.", player=duel.challenger
            )
        case Unplayed.LAPSED:
            return say("It lapsed unanswered, and no cards were turned.")
        case Unplayed.DESERTED:
            return say("A player has deleted their data, so no cards were turned.")


def _challenge(duel: Duel) -> list[Block]:
    called = duel.chooser if duel.against_house else mention(duel.chooser)
    other = duel.opponent if duel.against_house else duel.challenger
    return [
        Text(say("{chooser}, take a card. {other} gets the other.", chooser=called, other=other)),
        Cards(partial(art.duel, None, None), _FACE_DOWN, lambda: [Text(_FACE_DOWN)]),
        Small(say("This challenge lapses {when}.", when=relative_time(duel.lapses_at))),
        showdown.committed(duel.secret),
        Buttons(
            Button(say("Take left"), "take", Side.LEFT, "primary"),
            Button(say("Take right"), "take", Side.RIGHT, "primary"),
        ),
        Buttons(Button(say("Decline"), "decline", style="danger")),
    ]


def _series(duel: Duel) -> list[Text]:
    one, other = duel.challenger, duel.opponent
    history = [_outcome(number, game) for number, game in enumerate(duel.games, 1)]
    return [
        Heading(listed([one, duel.wins(one), "–", duel.wins(other), other], "spaces")),
        Heading(say("{player} wins the series!", player=duel.winner) if duel.winner else None),
        Text(_DESERTED_SERIES if duel.is_deserted else None),
        Small(*history[-_EARLIER_GAMES_SHOWN:]),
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
        raise RuleError(
            say(
                "{player} takes no challenges. Name someone else, or open a table.", player=opponent
            )
        )
    reply = duels.open(tx, duel).show(Where.PUBLIC)
    ping = Ping([opponent], _invitation(duel.as_shown()))
    return replace(reply, ping=None if against_house else ping)


def _invitation(duel: Duel) -> Message:
    if duel.best_of > 1:
        return say(
            "{player} challenges you to a duel, best of {games}.",
            player=duel.challenger,
            games=duel.best_of,
        )
    return say("{player} challenges you to a duel.", player=duel.challenger)


def offer_rematch(tx: Transaction, played: Played, best_of: int) -> tuple[Played, Reply]:
    rival = played.games[-1].rematch_rival(tx.member)
    if played.has_rematch:
        locked = duels.load(tx, played.rematch_id) if played.rematch_id else None
        raise RuleError(_fate(locked.state.at(tx.now).as_shown() if locked else None))
    return replace(played, has_rematch=True, rematch_id=tx.id), challenge(tx, rival, best_of)


def _fate(rematch: Duel | None) -> Message:
    if rematch and rematch.is_waiting:
        return say("A rematch has been offered already. If you cannot find it, use /duel.")
    if rematch and rematch.unplayed_because:
        why = _why_unplayed(rematch, rematch.unplayed_because)
        return say("The rematch is off. {why} Use /duel for another.", why=why)
    if rematch:
        return say(
            "The rematch has been taken up. Go on from its message, or use /duel for another."
        )
    return say("This game has had its one offer of a rematch. Use /duel for another.")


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
        raise RuleError(say("This duel is not over. Finish it first."))
    return Outcome(*offer_rematch(tx, duel, duel.best_of))


@duels.view("verify")
def verify(duel: Duel, tx: Transaction) -> Screen:
    return showdown.proof(duel.revealed_secret(), duel.as_shown().games)
