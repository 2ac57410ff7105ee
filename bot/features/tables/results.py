"""A table's result in words: who won, each place, and what became of the ratings."""

from collections.abc import Iterator, Sequence

from bot.features.tables.description import AnyView, Description
from bot.features.tables.parts import name_of
from bot.ui.markup import Line, markup
from core.games.tables.result import Result
from core.members import Member
from core.messages import Message, listed, say
from core.ordinals import in_a_ranking


def verdict(view: AnyView, result: Result) -> Message:
    if result.winner is not None:
        player = name_of(view, result.winner)
        if view.players[result.winner].member and result.winner not in result.counted:
            return say("{player}'s seat wins the game!", player=player)
        return say("{player} wins the game!", player=player)
    if result.leaders:
        return say("The game is a draw.")
    if view.rules.score_to_beat is not None:
        return say("Croupier wins the game!")
    return say("Everyone resigned, so nobody wins.")


def places(result: Result, players: Sequence[Line]) -> Sequence[Line]:
    """The seats' lines from first place to last."""
    ranked = sorted(zip(result.places, players, strict=True), key=lambda entry: entry[0])
    return [markup("**{}** {}", in_a_ranking(place), line) for place, line in ranked]


def notes(about: Description, view: AnyView, result: Result) -> Iterator[Message]:
    changes = view.ratings or {}
    for seat in sorted(range(len(view.players)), key=result.places.__getitem__):
        if seat in view.guests or not (player := view.players[seat].member):
            continue
        if seat in view.resigned:
            yield say("{player} resigned, and so places last.", player=player)
        if seat in view.came_late:
            yield _too_late(player)
        elif seat not in result.counted:
            yield say("{player} took no part, and is not counted.", player=player)
        elif changes and player.is_forgotten:
            yield say("{player} has no rating, having deleted their data.", player=player)
        elif change := changes.get(seat):
            yield say("{player}'s rating: {before} → {after}", player=player, **change._asdict())
    yield from _guests(view)
    if not about.is_rated:
        yield say("This game is never rated.")
    elif len(result.counted) < 2:
        yield say("Not rated: that needs two members who take part.")
    elif view.ratings == {}:
        yield say("Not rated: only members' games in a server are.")


def outlook(view: AnyView) -> Iterator[Message]:
    """What is known of the result while the game goes on."""
    for seat, player in enumerate(view.lobby.players):
        if seat in view.resigned:
            yield say("{player} has resigned, and places last unless they return.", player=player)
        if seat in view.came_late:
            yield _too_late(player)
    yield from _guests(view)


def _guests(view: AnyView) -> Iterator[Message]:
    if view.guests:
        names = listed(name_of(view, seat) for seat in sorted(view.guests))
        yield say("Joined late, and not counted: {players}", players=names)


def _too_late(player: Member) -> Message:
    return say("{player} came too late to be counted.", player=player)
