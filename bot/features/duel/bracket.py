"""The open table's screens, from the first seat taken to the final."""

from collections.abc import Iterator, Sequence

from bot.features import shared
from bot.features.duel import showdown
from bot.ui.markup import Line, bold, clock_time, markup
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
from core.members import Member, Roster
from core.wording import counted

_MATCHES_SHOWN = 8
_LAST_ROUNDS = ("The final", "Semi-finals", "Quarter-finals")
_VIEWS = (Button("My games", "mine"), Button("Bracket", "bracket"))


def screen(tournament: Tournament) -> Screen:
    roster, tournament = tournament.roster, tournament.as_shown()
    if not tournament.played:
        return _lobby(tournament, roster)
    if not tournament.is_tournament:
        game = tournament.games[-1]
        return Screen(
            Heading(" against ".join(player.name for player in tournament.entrants)),
            shared.who_is_who(roster, tournament.entrants),
            *showdown.one_game(game, first=tournament.entrants[0]),
            Divider(),
            showdown.committed(tournament.secret),
            showdown.closing_buttons(game),
            accent=Accent.GOLD if game.winner else Accent.FELT,
        )
    latest = tournament.rounds[-1]
    return Screen(
        Heading(f"{_title(tournament, latest)} · {len(tournament.entrants)} entrants"),
        *_results(tournament, latest),
        Heading(_outcome(tournament)),
        shared.who_is_who(roster, latest.survivors),
        Divider(),
        None if tournament.is_over else _who_runs(tournament),
        showdown.committed(tournament.secret),
        Buttons(
            Button("Verify", "verify")
            if tournament.is_over
            else Button("Next round", "next", style="primary"),
            *_VIEWS,
        ),
        accent=Accent.GOLD if tournament.champion else Accent.FELT,
    )


def games_of(tournament: Tournament, member: Member) -> Screen:
    if not tournament.played or member not in tournament.entrants:
        raise RuleError("You have no games in this tournament. Use /duel to open another table.")
    member = tournament.entrants[tournament.entrants.index(member)]
    lines: list[Line] = []
    deciding = []
    for round_ in tournament.rounds:
        if member in round_.byes:
            lines += [bold(_title(tournament, round_)), "You had a bye."]
        if member in round_.walkovers:
            lines += [
                bold(_title(tournament, round_)),
                "Your opponent had withdrawn, so you went on.",
            ]
        for match in round_.matches:
            if match.has(member):
                deciding.append(match.last)
                lines.append(bold(f"{len(deciding)} · {_title(tournament, round_)}"))
                lines += [line for game in match.games for line in game.lines(first=member)]
    picture = showdown.decided_games(deciding, lines) if deciding else None
    return Screen(Heading(f"{member.name}'s games"), picture, Text(*lines))


def whole(tournament: Tournament) -> Screen:
    """The last rounds in short, and every game in the file."""
    blocks: list[Block] = []
    for round_ in tournament.rounds:
        results = (
            markup("**{}** beat {}", match.winner.name, match.last.rival_of(match.winner).name)
            for match in round_.matches
        )
        is_shown = len(round_.matches) <= _MATCHES_SHOWN
        blocks += [
            Heading(_title(tournament, round_)),
            Text(*results) if is_shown else Text(_summary(round_)),
            Small(_byes(round_), _walkovers(round_)),
        ]
    return Screen(*blocks, _file(tournament))


def _lobby(tournament: Tournament, roster: Roster) -> Screen:
    seated = f"{len(tournament.seated)} of {SEATS} seats taken"
    return Screen(
        Heading(f"{tournament.host.name}'s open table"),
        Text("Two players play one game. Three or more play a knockout.", "", bold(seated)),
        Text(_names(tournament.seated, room=1200) or None),
        shared.who_is_who(roster, tournament.seated),
        Divider(),
        _who_runs(tournament),
        showdown.committed(tournament.secret),
        Buttons(
            Button("Join", "join", style="primary"),
            Button("Leave", "leave"),
            Button("Start", "start", style="success"),
        ),
    )


def _who_runs(tournament: Tournament) -> Small:
    if tournament.host.is_forgotten:
        return Small(
            "Any entrant can play the next round."
            if tournament.played
            else "Any entrant can start."
        )
    sentence = (
        "{} can play the next round. From {}, so can any entrant."
        if tournament.played
        else "{} can start. From {}, so can any entrant."
    )
    return Small(markup(sentence, tournament.host.name, clock_time(tournament.open_to_entrants_at)))


def _outcome(tournament: Tournament) -> str | None:
    if tournament.champion:
        return f"{tournament.champion.name} wins the tournament!"
    return "Both finalists have withdrawn, so nobody wins." if tournament.is_over else None


def _results(tournament: Tournament, round_: Round) -> list[Block]:
    matches = round_.matches
    byes = Text(_byes(round_), _walkovers(round_))
    if not matches:
        return [byes]
    if len(matches) > _MATCHES_SHOWN:
        return [Text(_summary(round_)), byes, _file(tournament)]
    if len(matches) == 1:
        replays = _replays(matches[0])
        decided = Small(f"Decided{replays}." if replays else None)
        return [*showdown.one_game(matches[0].last), decided, byes]
    results = (line for n, match in enumerate(matches, 1) for line in _result(n, match))
    picture = showdown.decided_games([match.last for match in matches], _in_full(round_))
    return [picture, *results, byes]


def _result(number: int, match: Match) -> list[Text]:
    game, winner = match.last, match.winner
    loser = game.rival_of(winner)
    cards = f"{game.card_of(winner)} over {game.card_of(loser)}{_replays(match)}"
    return [Text(markup("{} · **{}** beat {}", number, winner.name, loser.name)), Small(cards)]


def _replays(match: Match) -> str:
    return f" after {counted(len(match.games) - 1, 'replay')}" if len(match.games) > 1 else ""


def _summary(round_: Round) -> str:
    replays = counted(len(round_.games) - len(round_.matches), "replay")
    return f"{len(round_.matches)} matches and {replays}. {len(round_.survivors)} players go on."


def _byes(round_: Round) -> str | None:
    byes = round_.byes
    return f"{counted(len(byes), 'bye')}: {_names(byes, room=400)}" if byes else None


def _walkovers(round_: Round) -> str | None:
    names = _names([one for one in round_.walkovers if not one.is_forgotten], room=400)
    return f"Through without a game, as their opponent withdrew: {names}" if names else None


def _title(tournament: Tournament, round_: Round) -> str:
    to_go = tournament.round_count - round_.number
    if to_go < len(_LAST_ROUNDS) and not round_.byes:
        return _LAST_ROUNDS[to_go]
    return f"Round {round_.number} of {tournament.round_count}"


def _names(members: Sequence[Member], room: int) -> str:
    """As many as fit in `room` bytes, from the end, so that whoever just joined is among them."""
    shown: list[str] = []
    for member in reversed(members):
        room -= len(member.name.encode()) + len(", ")
        if room < 0:
            break
        shown.append(member.name)
    others = len(members) - len(shown)
    return ", ".join(reversed(shown)) + (f" and {counted(others, 'other')}" if others else "")


def _in_full(round_: Round) -> Iterator[str]:
    for number, match in enumerate(round_.matches, 1):
        yield from ("", f"Match {number}")
        for game in match.games:
            yield from game.lines()


def _file(tournament: Tournament) -> Download:
    def content() -> bytes:
        lines = [f"{tournament.host.name}'s tournament of {len(tournament.entrants)}"]
        for round_ in tournament.rounds:
            lines += ["", f"=== {_title(tournament, round_)} ==="]
            lines += [f"{member.name} has a bye" for member in round_.byes]
            lines += [f"{member.name} has a walkover" for member in round_.walkovers]
            lines += _in_full(round_)
        if tournament.is_tournament and (outcome := _outcome(tournament)):
            lines += ["", outcome]
        return text_file(lines)

    return Download("bracket.txt", content)
