"""A game before its start, and what any game says of its lobby afterwards."""

from datetime import datetime

from bot.ui import screen as ui
from bot.ui.markup import Line, bold, clock_time, day_and_time, markup, relative_time
from core.games.lobby import Ending, Lobby, Pace, Removal
from core.messages import Message, say

MANAGE = ui.Button(say("Manage"), "manage")
VERIFY = ui.Button(say("Verify"), "verify")
REMATCH = ui.Button(say("Rematch"), "rematch", style="primary")
DECLINE = ui.Button(say("Decline"), "unseat")

_REMOVALS_SHOWN = 7


def waiting(
    lobby: Lobby, title: Line, digest: str, *about: ui.Block | None, rules: ui.Button | None = None
) -> ui.Screen:
    """An open lobby. `about` describes the game and lists its players."""
    return ui.Screen(
        ui.Heading(title),
        start_time(lobby),
        *about,
        ui.Small(_who_starts(lobby)),
        ui.Buttons(
            ui.Button(say("Join"), "join", style="primary"),
            ui.Button(say("Leave"), "unseat"),
            ui.Button(say("Start"), "start", style="success"),
        ),
        ui.Buttons(rules, MANAGE),
        committed(digest),
    )


def challenge(title: Line, lapses_at: datetime, digest: str, *about: ui.Block | None) -> ui.Screen:
    """A challenge that awaits its answer. `about` ends with the buttons that give one."""
    lapse = say("This challenge lapses {when}.", when=relative_time(lapses_at))
    return ui.Screen(ui.Heading(title), *about, ui.Small(lapse), committed(digest))


def unplayed(lobby: Lobby, title: Line, *more: ui.Block | None) -> ui.Screen:
    return ui.Screen(ui.Heading(title), ui.Text(why_ended(lobby)), *more, accent=ui.Accent.GREY)


def why_ended(lobby: Lobby) -> Message | None:
    match lobby.ending:
        case Ending.DECLINED:
            return say("{player} declined, and no cards were dealt.", player=lobby.invited)
        case Ending.WITHDRAWN:
            return say(
                "{player} withdrew the challenge, and no cards were dealt.", player=lobby.host
            )
        case Ending.LAPSED:
            return say("This challenge lapsed unanswered, and no cards were dealt.")
        case Ending.CANCELLED:
            return say("{member} cancelled this table.", member=lobby.cancelled_by)
        case Ending.DESERTED:
            return say("A player has gone, so this table has closed.")
    return None


def who_was_removed(lobby: Lobby) -> ui.Small:
    return ui.Small(*map(removal, lobby.removals_in_play[-_REMOVALS_SHOWN:]))


def removal(removed: Removal) -> Message:
    if removed.by:
        return say("{member} removed {player}.", member=removed.by, player=removed.member)
    return say("{player} was removed.", player=removed.member)


def start_time(lobby: Lobby) -> ui.Text | None:
    if not lobby.starts_at or lobby.has_started:
        return None
    time, when = day_and_time(lobby.starts_at), relative_time(lobby.starts_at)
    return ui.Text(bold(say("Start: {time} ({when})", time=time, when=when)))


def committed(digest: str) -> ui.Small:
    return ui.Small(say("Commitment: {digest}", digest=markup("`{}`", digest)))


def _who_starts(lobby: Lobby) -> Message:
    """No timer redraws the message, so each sentence must also be true after its time."""
    host = lobby.organiser
    if lobby.starts_at and host:
        return say("{host} can start. From the start time, so can any player.", host=host)
    if lobby.starts_at:
        return say("From the start time, any player can start.")
    if host:
        time = (day_and_time if lobby.pace is Pace.SLOW else clock_time)(lobby.open_to_players_at)
        return say("{host} can start. From {time}, so can any player.", host=host, time=time)
    return say("Any player can start.")
