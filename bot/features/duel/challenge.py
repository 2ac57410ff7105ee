"""A challenge between two, and the game or series that follows."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from bot import art
from bot.features.duel import showdown
from bot.runtime.game import Game
from bot.runtime.replies import Ping, Reply, Where
from bot.runtime.turn import Turn, new_secret
from bot.store import preferences, standings
from bot.ui.markup import markup, mention, relative_time
from bot.ui.screen import Accent, Button, Buttons, Cards, Divider, Heading, Screen, Small, Text
from core.duel import Duel, Showdown, Side
from core.errors import RuleError
from core.members import Member

_FACE_DOWN = "Two cards lie face down, one on the left and one on the right."
_EARLIER_GAMES_SHOWN = 10


def screen(duel: Duel) -> Screen:
    if duel.is_waiting:
        return _challenge(duel)
    if not duel.played:
        ending = f"{duel.declined_by.name} declined" if duel.declined_by else "It lapsed unanswered"
        return Screen(
            Heading(_title(duel)),
            Text(f"{ending}, and no cards were turned. Use /duel for another."),
            accent=Accent.GREY,
        )
    game = duel.games[-1]
    return Screen(
        Heading(_title(duel)),
        *showdown.one_game(game, first=duel.challenger),
        *(_series(duel) if duel.best_of > 1 else ()),
        Divider(),
        showdown.committed(duel.secret),
        showdown.REMATCH_AND_VERIFY
        if duel.is_over
        else Buttons(Button("Next game", "next", style="primary")),
        accent=Accent.GOLD if duel.winner else Accent.FELT,
    )


def _title(duel: Duel) -> str:
    series = f", best of {duel.best_of}" if duel.best_of > 1 else ""
    meets = "challenges" if duel.is_waiting else "against"
    return f"{duel.challenger.name} {meets} {duel.opponent.name}{series}"


def _challenge(duel: Duel) -> Screen:
    chooser = duel.chooser
    called = chooser.name if duel.against_house or chooser.is_forgotten else mention(chooser.id)
    other = duel.opponent if duel.against_house else duel.challenger
    return Screen(
        Heading(_title(duel)),
        Text(markup("{}, take a card. {} gets the other.", called, other.name)),
        Cards(partial(art.duel, None, None), _FACE_DOWN, lambda: [Text(_FACE_DOWN)]),
        Small(markup("This challenge lapses {}.", relative_time(duel.lapses_at))),
        showdown.committed(duel.secret),
        Buttons(
            Button("Take left", "take", Side.LEFT, "primary"),
            Button("Take right", "take", Side.RIGHT, "primary"),
        ),
        Buttons(Button("Decline", "decline", style="danger")),
    )


def _series(duel: Duel) -> list[Text]:
    one, other = duel.challenger, duel.opponent
    history = [f"Game {number}: {_outcome(game)}" for number, game in enumerate(duel.games, 1)]
    return [
        Heading(f"{one.name} {duel.wins(one)} – {duel.wins(other)} {other.name}"),
        Heading(f"{duel.winner.name} wins the series!" if duel.winner else None),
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


duels = Game(
    "duel",
    Duel,
    screen,
    phase=lambda duel: (duel.is_waiting, duel.played),
    export=lambda duel, member: own_part(duel.games, member),
)


def challenge(turn: Turn, opponent: Member, best_of: int) -> Reply:
    against_house = opponent.id == turn.house_id
    duel = Duel(new_secret(), turn.member, opponent, turn.now, best_of, against_house)
    if preferences.load(turn.db, opponent.id).refuses_challenges:
        raise RuleError(f"{opponent.name} takes no challenges. Name someone else, or open a table.")
    reply = duels.open(turn, duel).show(Where.PUBLIC)
    ping = Ping(opponent.id, f"{turn.member.name} challenges you to a duel.")
    return replace(reply, ping=None if against_house else ping)


def offer_rematch(turn: Turn, game: Showdown, best_of: int, is_offered: bool) -> Reply:
    rival = game.rematch_rival(turn.member)
    if is_offered:
        raise RuleError("A rematch has been offered already. If you cannot find it, use /duel.")
    return challenge(turn, rival, best_of)


@duels.move("take")
def take(duel: Duel, turn: Turn) -> Duel:
    return _counted(duel.take(turn.member, turn.read_arg(Side), turn.now), turn)


@duels.move("next")
def next_game(duel: Duel, turn: Turn) -> Duel:
    return _counted(duel.next_game(turn.member), turn)


def _counted(duel: Duel, turn: Turn) -> Duel:
    standings.record_games(turn.db, turn.guild_id, duel.games[-1:], ranked=not duel.against_house)
    return duel


@duels.move("decline")
def decline(duel: Duel, turn: Turn) -> Duel:
    return duel.decline(turn.member, turn.now)


@duels.move("rematch")
def rematch(duel: Duel, turn: Turn) -> tuple[Duel, Reply]:
    if not duel.is_over:
        raise RuleError("This duel is not over. Finish it first.")
    offer = offer_rematch(turn, duel.games[-1], duel.best_of, duel.has_rematch)
    return replace(duel, has_rematch=True), offer


@duels.view("verify")
def verify(duel: Duel, turn: Turn) -> Screen:
    return showdown.proof(duel.revealed_secret(), duel.games)
