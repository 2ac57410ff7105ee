"""The open table's screens, from the first seat taken to the final."""

from collections.abc import Iterator, Sequence

from bot.features import shared
from bot.features.duel import showdown
from bot.ui.markup import Line, Plain, bold, clock_time, markup
from bot.ui.screen import (
    Accent,
    Block,
    Button,
    Buttons,
    Divider,
    Download,
    Heading,
    Screen,
    Small,
    Text,
)
from core.cards.classic import text_file
from core.errors import RuleError
from core.games.tournament import SEATS, Match, Round, Tournament
from core.language import ENGLISH
from core.members import Member, Roster
from core.messages import Listed, Message, listed, say, say_counted

_MATCHES_SHOWN = 8
_LAST_ROUNDS = (say("The final"), say("Semi-finals"), say("Quarter-finals"))
_VIEWS = (Button(say("My games"), "mine"), Button(say("Bracket"), "bracket"))


def screen(tournament: Tournament) -> Screen:
    roster, tournament = tournament.roster, tournament.as_shown()
    if not tournament.played:
        return _lobby(tournament, roster)
    if not tournament.is_tournament:
        game = tournament.games[-1]
        return Screen(
            Heading(showdown.pairing(*tournament.entrants)),
            shared.who_is_who(roster, tournament.entrants),
            *showdown.one_game(game, first=tournament.entrants[0]),
            Divider(),
            showdown.committed(tournament.secret),
            showdown.closing_buttons(game),
            accent=Accent.GOLD if game.winner else Accent.FELT,
        )
    latest = tournament.rounds[-1]
    size = say_counted("{count} entrant", "{count} entrants", len(tournament.entrants))
    return Screen(
        Heading(markup("{} · {}", _title(tournament, latest), size)),
        *_results(tournament, latest),
        Heading(_outcome(tournament)),
        shared.who_is_who(roster, latest.survivors),
        Divider(),
        None if tournament.is_over else Small(_who_runs(tournament)),
        showdown.committed(tournament.secret),
        Buttons(
            showdown.VERIFY_BUTTON
            if tournament.is_over
            else Button(say("Next round"), "next", style="primary"),
            *_VIEWS,
        ),
        accent=Accent.GOLD if tournament.champion else Accent.FELT,
    )


def games_of(tournament: Tournament, member: Member) -> Screen:
    if not tournament.played or member not in tournament.entrants:
        raise RuleError(
            say("You have no games in this tournament. Use /duel to open another table.")
        )
    member = tournament.entrants[tournament.entrants.index(member)]
    lines: list[Line] = []
    deciding = []
    for round_ in tournament.rounds:
        if member in round_.byes:
            lines += [bold(_title(tournament, round_)), say("You had a bye.")]
        if member in round_.walkovers:
            lines += [
                bold(_title(tournament, round_)),
                say("Your opponent had withdrawn, so you went on."),
            ]
        for match in round_.matches:
            if match.has(member):
                deciding.append(match.last)
                lines.append(bold(markup("{} · {}", len(deciding), _title(tournament, round_))))
                lines += [line for game in match.games for line in game.lines(first=member)]
    picture = showdown.decided_games(deciding, lines) if deciding else None
    return Screen(Heading(say("{player}'s games", player=member)), picture, Text(*lines))


def whole(tournament: Tournament) -> Screen:
    """The last rounds in short, and every game in the file."""
    blocks: list[Block] = []
    for round_ in tournament.rounds:
        is_shown = len(round_.matches) <= _MATCHES_SHOWN
        blocks += [
            Heading(_title(tournament, round_)),
            Text(*map(_who_won, round_.matches)) if is_shown else Text(_summary(round_)),
            Small(_byes(round_), _walkovers(round_)),
        ]
    return Screen(*blocks, _file(tournament))


def _lobby(tournament: Tournament, roster: Roster) -> Screen:
    seated = say_counted(
        "{taken} of {count} seat taken",
        "{taken} of {count} seats taken",
        SEATS,
        taken=len(tournament.seated),
    )
    return Screen(
        Heading(say("{host}'s open table", host=tournament.host)),
        Text(say("Two players play one game. Three or more play a knockout."), "", bold(seated)),
        Text(_names(tournament.seated, room=1200)),
        shared.who_is_who(roster, tournament.seated),
        Divider(),
        Small(_who_runs(tournament)),
        showdown.committed(tournament.secret),
        Buttons(
            Button(say("Join"), "join", style="primary"),
            Button(say("Leave"), "leave"),
            Button(say("Start"), "start", style="success"),
        ),
    )


def _who_runs(tournament: Tournament) -> Message:
    if tournament.host.is_forgotten:
        if tournament.played:
            return say("Any entrant can play the next round.")
        return say("Any entrant can start.")
    host, time = tournament.host, clock_time(tournament.open_to_entrants_at)
    if tournament.played:
        return say(
            "{host} can play the next round. From {time}, so can any entrant.", host=host, time=time
        )
    return say("{host} can start. From {time}, so can any entrant.", host=host, time=time)


def _outcome(tournament: Tournament) -> Message | None:
    if tournament.champion:
        return say("{player} wins the tournament!", player=tournament.champion)
    return say("Both finalists have withdrawn, so nobody wins.") if tournament.is_over else None


def _results(tournament: Tournament, round_: Round) -> list[Block]:
    matches = round_.matches
    byes = Text(_byes(round_), _walkovers(round_))
    if not matches:
        return [byes]
    if len(matches) > _MATCHES_SHOWN:
        return [Text(_summary(round_)), byes, _file(tournament)]
    if len(matches) == 1:
        [match] = matches
        decided = say_counted(
            "Decided after {count} replay.", "Decided after {count} replays.", match.replays
        )
        return [*showdown.one_game(match.last), Small(decided if match.replays else None), byes]
    results = (line for n, match in enumerate(matches, 1) for line in _result(n, match))
    picture = showdown.decided_games([match.last for match in matches], _in_full(round_))
    return [picture, *results, byes]


def _result(number: int, match: Match) -> list[Text]:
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
    return [Text(markup("{} · {}", number, _who_won(match))), Small(how)]


def _who_won(match: Match) -> Message:
    return say("{winner} beat {loser}", winner=bold(match.winner), loser=match.loser)


def _summary(round_: Round) -> Listed:
    replays = sum(match.replays for match in round_.matches)
    played = say(
        "{matches} and {replays}.",
        matches=say_counted("{count} match", "{count} matches", len(round_.matches)),
        replays=say_counted("{count} replay", "{count} replays", replays),
    )
    left = say_counted("{count} player goes on.", "{count} players go on.", len(round_.survivors))
    return listed([played, left], "spaces")


def _byes(round_: Round) -> Message | None:
    if names := _names(round_.byes, room=400):
        return say_counted(
            "{count} bye: {names}", "{count} byes: {names}", len(round_.byes), names=names
        )
    return None


def _walkovers(round_: Round) -> Message | None:
    if names := _names([one for one in round_.walkovers if not one.is_forgotten], room=400):
        return say("Through without a game, as their opponent withdrew: {names}", names=names)
    return None


def _title(tournament: Tournament, round_: Round) -> Message:
    to_go = tournament.round_count - round_.number
    if to_go < len(_LAST_ROUNDS) and not round_.byes:
        return _LAST_ROUNDS[to_go]
    return say("Round {number} of {total}", number=round_.number, total=tournament.round_count)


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


def _file(tournament: Tournament) -> Download:
    def lines() -> Iterator[Plain]:
        yield say(
            "{host}'s tournament of {size}", host=tournament.host, size=len(tournament.entrants)
        )
        for round_ in tournament.rounds:
            yield from ("", listed(["===", _title(tournament, round_), "==="], "spaces"))
            yield from (say("{player} has a bye", player=one) for one in round_.byes)
            yield from (say("{player} has a walkover", player=one) for one in round_.walkovers)
            yield from _in_full(round_)
        if tournament.is_tournament and (outcome := _outcome(tournament)):
            yield from ("", outcome)

    return Download("bracket.txt", lambda language: text_file(map(language.text, lines())))
