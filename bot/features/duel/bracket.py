"""The open table's screens, from the first seat taken to the final."""

from collections.abc import Iterator, Sequence

from bot.features import shared
from bot.features.duel import showdown
from bot.features.lobby import screens as lobby_screens
from bot.ui import screen as ui
from bot.ui.markup import Plain, bold, clock_time, markup
from core.cards.classic import text_file
from core.games.lobby import Lobby
from core.games.tournament import Match, Round, Tournament, Walkover
from core.language import ENGLISH
from core.members import Member, Roster
from core.messages import Listed, Message, listed, say, say_counted

_MATCHES_SHOWN = 8
_PAIRINGS_SHOWN = 16
_WALKOVERS_SHOWN = 3
_WINNERS_ROOM = 1500  # bytes
_LAST_ROUNDS = (say("The final"), say("Semi-finals"), say("Quarter-finals"))
_MY_GAMES, _BRACKET = ui.Button(say("My games"), "mine"), ui.Button(say("Bracket"), "bracket")


def screen(tournament: Tournament) -> ui.Screen:
    roster, tournament = tournament.roster, tournament.shown(tournament)
    lobby = tournament.lobby
    if lobby.ending:
        so_far = [lobby_screens.committed(tournament.commitment), *_controls(tournament)]
        who = shared.who_is_who(roster, filter(None, (lobby.host, lobby.cancelled_by)))
        return lobby_screens.unplayed(
            lobby, _name(lobby), who, *(so_far if lobby.has_started else ())
        )
    if not lobby.has_started:
        return _lobby(tournament, roster)
    if not tournament.is_tournament:
        game = tournament.games[-1]
        return ui.Screen(
            ui.Heading(showdown.pairing(*tournament.entrants)),
            shared.who_is_who(roster, tournament.entrants),
            *showdown.one_game(game, first=tournament.entrants[0]),
            ui.Divider(),
            lobby_screens.committed(tournament.commitment),
            showdown.closing_buttons(game),
            accent=ui.Accent.GOLD if game.winner else ui.Accent.FELT,
        )
    latest = tournament.rounds[-1]
    size = say_counted("{count} entrant", "{count} entrants", len(tournament.entrants))
    return ui.Screen(
        ui.Heading(markup("{} · {}", title(tournament, latest.number), size)),
        *_results(tournament, latest),
        ui.Heading(_outcome(tournament)),
        lobby_screens.who_was_removed(lobby),
        *_coming(tournament),
        shared.who_is_who(roster, latest.survivors),
        ui.Divider(),
        None if tournament.is_over else ui.Small(_who_runs(lobby)),
        lobby_screens.committed(tournament.commitment),
        *_controls(tournament),
        accent=ui.Accent.GOLD if tournament.champion else ui.Accent.FELT,
    )


def _controls(tournament: Tournament) -> list[ui.Buttons]:
    if tournament.is_over:
        return [ui.Buttons(lobby_screens.VERIFY, _MY_GAMES, _BRACKET)]
    next_round = ui.Button(say("Next round"), "next", style="primary")
    return [ui.Buttons(next_round, _MY_GAMES), ui.Buttons(_BRACKET, lobby_screens.MANAGE)]


def whole(tournament: Tournament) -> ui.Screen:
    """The rounds in short, and every game in the file."""
    blocks: list[ui.Block] = [ui.Heading(_outcome(tournament))]
    for round_ in tournament.rounds:
        is_shown = len(round_.matches) <= _MATCHES_SHOWN
        room = _WINNERS_ROOM if round_.number == tournament.played else _WINNERS_ROOM // 3
        blocks += [
            ui.Heading(title(tournament, round_.number)),
            ui.Text(*map(_who_won, round_.matches)) if is_shown else _summary(round_, room),
            ui.Small(_byes(round_), *_walkovers(round_)),
        ]
    removed = lobby_screens.who_was_removed(tournament.lobby)
    return ui.Screen(*blocks, removed, *_coming(tournament), _file(tournament))


def _coming(tournament: Tournament) -> list[ui.Block]:
    if not (pairings := tournament.pairings):
        return []
    heading = ui.Text(bold(_next_title(tournament)))
    if len(pairings) > _PAIRINGS_SHOWN:
        return [
            heading,
            ui.Text(say("Press My games to see whom you meet. bracket.txt lists all.")),
        ]
    return [heading, ui.Text(*(_pairing(tournament, *pair) for pair in pairings))]


def _next_title(tournament: Tournament) -> Message:
    return say("Next: {round}", round=title(tournament, tournament.played + 1))


def _pairing(tournament: Tournament, one: Member, other: Member) -> Message:
    if out := [player for player in (one, other) if tournament.lobby.is_out(player)]:
        return walkover(Walkover.between(one, other, out))
    return showdown.pairing(one, other)


def walkover(pair: Walkover) -> Message:
    if pair.are_both_out:
        return say("Both players of this pair are out.")
    return say("{player} has a walkover, as {rival} is out.", player=pair.winner, rival=pair.loser)


def _name(lobby: Lobby) -> Message:
    return say("{host}'s open table", host=lobby.host)


def _lobby(tournament: Tournament, roster: Roster) -> ui.Screen:
    lobby = tournament.lobby
    seated = say_counted(
        "{taken} of {count} seat taken",
        "{taken} of {count} seats taken",
        lobby.seats,
        taken=len(lobby.present),
    )
    return lobby_screens.waiting(
        lobby,
        _name(lobby),
        tournament.commitment,
        ui.Text(say("Two players play one game. Three or more play a knockout."), "", bold(seated)),
        ui.Text(_names(lobby.present, room=1200)),
        shared.who_is_who(roster, lobby.present),
    )


def _who_runs(lobby: Lobby) -> Message:
    if not lobby.organiser:
        return say("Any entrant can play the next round.")
    return say(
        "{host} can play the next round. From {time}, so can any entrant.",
        host=lobby.host,
        time=clock_time(lobby.open_to_players_at),
    )


def _outcome(tournament: Tournament) -> Message | None:
    if tournament.lobby.ending:
        return lobby_screens.why_ended(tournament.lobby)
    if tournament.champion:
        return say("{player} wins the tournament!", player=tournament.champion)
    return say("Both finalists are out, so nobody wins.") if tournament.is_over else None


def _results(tournament: Tournament, round_: Round) -> list[ui.Block]:
    matches = round_.matches
    byes = ui.Text(_byes(round_), *_walkovers(round_))
    if len(matches) > _MATCHES_SHOWN or len(tournament.pairings) > _PAIRINGS_SHOWN:
        return [_summary(round_, _WINNERS_ROOM), byes, _file(tournament)]
    rest: list[ui.Block] = [byes]
    if len(round_.walkovers) > _WALKOVERS_SHOWN:
        rest.append(_file(tournament))
    if not matches:
        return rest
    if len(matches) == 1:
        [match] = matches
        decided = say_counted(
            "Decided after {count} replay.", "Decided after {count} replays.", match.replays
        )
        return [*showdown.one_game(match.last), ui.Small(decided if match.replays else None), *rest]
    results = (line for n, match in enumerate(matches, 1) for line in _result(n, match))
    picture = showdown.decided_games([match.last for match in matches], _in_full(round_))
    return [picture, *results, *rest]


def _result(number: int, match: Match) -> list[ui.Text]:
    cards = {"high": match.last.card_of(match.winner), "low": match.last.card_of(match.loser)}
    if match.replays:
        how = say_counted(
            "{high} over {low} after {count} replay",
            "{high} over {low} after {count} replays",
            match.replays,
            **cards,
        )
    else:
        how = say("{high} over {low}", **cards)
    return [ui.Text(markup("{} · {}", number, _who_won(match))), ui.Small(how)]


def _who_won(match: Match) -> Message:
    return say("{winner} beat {loser}", winner=bold(match.winner), loser=match.loser)


def _summary(round_: Round, room: int) -> ui.Text:
    replays = sum(match.replays for match in round_.matches)
    played = say(
        "{matches} and {replays}.",
        matches=say_counted("{count} match", "{count} matches", len(round_.matches)),
        replays=say_counted("{count} replay", "{count} replays", replays),
    )
    left = say_counted("{count} player goes on.", "{count} players go on.", len(round_.survivors))
    names = _names([match.winner for match in round_.matches], room)
    won = names and say_counted(
        "Winner: {names}", "Winners: {names}", len(round_.matches), names=names
    )
    return ui.Text(listed([played, left], "spaces"), won)


def _byes(round_: Round) -> Message | None:
    if names := _names(round_.byes, room=400):
        return say_counted(
            "{count} bye: {names}", "{count} byes: {names}", len(round_.byes), names=names
        )
    return None


def _walkovers(round_: Round) -> list[Message]:
    told = [walkover(pair) for pair in round_.walkovers]
    if len(told) <= _WALKOVERS_SHOWN:
        return told
    return [
        say_counted(
            "{count} walkover: see bracket.txt.", "{count} walkovers: see bracket.txt.", len(told)
        )
    ]


def title(tournament: Tournament, number: int) -> Message:
    to_go = tournament.round_count - number
    if to_go < len(_LAST_ROUNDS) and not (number == 1 and tournament.rounds[0].byes):
        return _LAST_ROUNDS[to_go]
    return say("Round {number} of {total}", number=number, total=tournament.round_count)


def _names(members: Sequence[Member], room: int) -> Message | Listed | None:
    """As many as fit in `room` bytes, from the end, so that whoever just joined is among them."""
    shown: list[Member] = []
    for member in reversed(members):
        room -= len(ENGLISH.text(member).encode()) + len(", ")
        if room < 0:
            break
        shown.append(member)
    names = listed(reversed(shown))
    if others := len(members) - len(shown):
        return say_counted(
            "{names} and {count} other", "{names} and {count} others", others, names=names
        )
    return names if members else None


def _in_full(round_: Round) -> Iterator[Plain]:
    for number, match in enumerate(round_.matches, 1):
        yield from ("", say("Match {number}", number=number))
        for game in match.games:
            yield from game.lines()


def _file(tournament: Tournament) -> ui.Download:
    def lines() -> Iterator[Plain]:
        lobby = tournament.lobby
        yield say("{host}'s tournament of {size}", host=lobby.host, size=len(lobby.players))
        yield from map(lobby_screens.removal, lobby.removals_in_play)
        for round_ in tournament.rounds:
            yield from ("", listed(["===", title(tournament, round_.number), "==="], "spaces"))
            yield from (say("{player} has a bye", player=one) for one in round_.byes)
            yield from map(walkover, round_.walkovers)
            yield from _in_full(round_)
        if tournament.pairings:
            yield from ("", listed(["===", _next_title(tournament), "==="], "spaces"))
            yield from (_pairing(tournament, *pair) for pair in tournament.pairings)
        if tournament.is_tournament and (outcome := _outcome(tournament)):
            yield from ("", outcome)

    return ui.Download("bracket.txt", lambda language: text_file(map(language.text, lines())))
