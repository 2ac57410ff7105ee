"""My games: one entrant's way through a tournament, told from their side."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.art import pictures
from bot.features.duel.bracket import title, walkover
from bot.features.lobby.screens import why_ended
from bot.ui.markup import Line, bold, markup
from bot.ui.screen import Accent, Cards, Heading, Screen, Text
from core.errors import refusal
from core.games.duel import Showdown
from core.games.tournament import Tournament
from core.members import Member
from core.messages import Message, listed, say


def screen(tournament: Tournament, member: Member) -> Screen:
    if not (tournament.played and tournament.is_tournament and member in tournament.entrants):
        raise refusal("You have no games in this tournament. Use /duel to open another table.")
    member = tournament.entrants[tournament.entrants.index(member)]
    lines: list[Line] = []
    deciding: dict[int, Showdown] = {}  # by round, whose number the picture shows
    for round_ in tournament.rounds:
        name = bold(markup("{} · {}", round_.number, title(tournament, round_.number)))
        if member in round_.byes:
            lines += [name, say("You had a bye.")]
        for pair in round_.walkovers:
            if member == pair.winner and not pair.are_both_out:
                lines += [name, walkover(pair)]
        for match in round_.matches:
            if match.has(member):
                deciding[round_.number] = match.last
                lines.append(name)
                lines += [line for game in match.games for line in game.lines(first=member)]
                lines.append(_own_result(match.last, member))
    return Screen(
        Heading(say("{player}'s games", player=member)),
        Text(bold(_standing(tournament, member, list(deciding.values())))),
        _picture(deciding, member, lines) if deciding else None,
        Text(*lines),
        accent=_accent(tournament, member),
    )


def _accent(tournament: Tournament, member: Member) -> Accent:
    if member == tournament.champion:
        return Accent.GOLD
    is_in = member in tournament.contenders and not tournament.lobby.ending
    return Accent.FELT if is_in else Accent.GREY


def _standing(tournament: Tournament, member: Member, deciding: Sequence[Showdown]) -> Message:
    if deciding and deciding[-1].winner != member:
        return say("You are out: you lost to {rival}.", rival=deciding[-1].winner)
    if tournament.lobby.is_out(member):
        return say("You are out: you were removed from this table.")
    if cancellation := why_ended(tournament.lobby):
        return cancellation
    for pair in tournament.pairings:
        if member in pair:
            if tournament.lobby.is_out(rival := pair[pair[0] == member]):
                return say("Your next opponent is out, so you will go on without a game.")
            return say("You are still in, and meet {rival} next.", rival=rival)
    return say("You won the tournament!")


def _own_result(game: Showdown, member: Member) -> Message:
    cards = {"own": game.card_of(member), "other": game.card_of(game.rival_of(member))}
    if game.winner == member:
        return say("You won: your {own} beat the {other}.", **cards)
    return say("You lost: your {own} fell to the {other}.", **cards)


def _picture(by_round: Mapping[int, Showdown], member: Member, lines: Sequence[Line]) -> Cards:
    games = by_round.values()
    pairs = [
        (game.card_of(member), game.card_of(game.rival_of(member)), int(game.winner != member))
        for game in games
    ]
    told = [say("Your cards are on the left."), *(_own_result(game, member) for game in games)]
    draw = partial(pictures.duels, pairs, numbers=list(by_round), is_own=True)
    return Cards(draw, listed(told, "spaces"), lambda: [Text(*lines)], is_spelled_out=True)
