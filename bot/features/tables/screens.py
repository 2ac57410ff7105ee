"""The frame of every table's screens. They are made from a view, and never from the table."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.lobby import screens as lobby_screens
from bot.features.lobby.screens import DECLINE, MANAGE, REMATCH, VERIFY, committed
from bot.features.tables import results
from bot.features.tables.description import AnyView, Description, Scene
from bot.features.tables.parts import badged, name_of
from bot.ui.markup import Line, bold
from bot.ui.screen import Accent, Block, Button, Buttons, Heading, Screen, Small, Text
from core.games.lobby import Pace
from core.games.tables.game import Level
from core.games.tables.hints import is_only_member
from core.games.tables.view import Stage
from core.messages import listed, say

LEVEL_NAMES = {Level.EASY: say("Easy"), Level.NORMAL: say("Normal"), Level.EXPERT: say("Expert")}
RULES = Button(say("Rules"), "rules")

_ENDS = (Stage.FINISHED, Stage.CLOSED)
_HINT = Button(say("Hint"), "hint")
_MY_HAND = Button(say("My hand"), "seat", style="primary")
_PLAY_FOR_THEM = Button(say("Play for them"), "idle")
_NUDGE = Button(say("Nudge"), "nudge")
_TAKE_A_SEAT = Button(say("Take a seat"), "sit")
_LEAVE = Button(say("Leave"), "leave")
_WAITING = {
    Pace.LIVE: say(
        "You are pinged on your turn, unless you have just pressed something here. Then, after a "
        "minute, Nudge pings you. A minute after a ping, Play for them hands your seat to the "
        "computer. Once that has happened, it takes only 20 seconds."
    ),
    Pace.SLOW: say(
        "You are pinged on your turn, unless you have just pressed something here. Then, after a "
        "minute, Nudge pings you. A day after a ping, Play for them hands your seat to the "
        "computer."
    ),
}
_LEAVING = say("Leave resigns. My hand takes a seat back from the computer.")


def screen(about: Description, view: AnyView, advice: Sequence[Line | None] = ()) -> Screen:
    if view.game is None:
        return _lobby(about, view)
    scene = about.scene(view)
    is_away = view.seat is not None and not view.players[view.seat].is_attended
    return Screen(
        Text(bold(scene.title)),
        aim(about, view),
        scene.cards,
        *_standing(about, view, scene),
        _last_hand(about, view),
        lobby_screens.who_was_removed(view.lobby),
        _whose_turn(view, scene, is_away=is_away),
        Text(*advice) if advice else None,
        *(_moves(about, view, scene) if view.due and not is_away else ()),
        *_controls(about, view, is_away=is_away),
        committed(view.commitment) if _shows_commitment(view) else None,
        accent=_accent(view),
    )


def aim(about: Description, view: AnyView) -> Small | None:
    return Small(about.aim) if view.is_starting and view.stage is Stage.PLAYING else None


def your_turn(scene: Scene) -> Text:
    return Text(listed(filter(None, [bold(say("Your turn.")), scene.prompt]), "spaces"))


def rules(about: Description, view: AnyView) -> Screen:
    explained = how_to_play(about, view.rules, about.terms(view.rules))
    return Screen(
        *explained, Small(_WAITING[view.lobby.pace], _LEAVING), committed(view.commitment)
    )


def how_to_play(about: Description, options: object, terms: Line) -> list[Block]:
    explained = about.rules(options)
    return [Heading(about.title), Text(terms, bold(say("The aim")), about.aim, *explained)]


def _last_hand(about: Description, view: AnyView) -> Small | None:
    """Any player can deal the next hand, so the others may not have read how the last ended."""
    if not (about.recap and view.last_hand):
        return None
    heading = bold(say("Hand {number}", number=view.last_hand.number))
    return Small(heading, *about.recap(replace(view, game=view.last_hand, due=())))


def _standing(about: Description, view: AnyView, scene: Scene) -> list[Block]:
    """Once a hand is over, the news tells how it went, and so comes before the totals."""
    if result := view.result:
        return [
            Heading(results.verdict(view, result)),
            Text(*scene.news),
            Text(*results.places(result, scene.players)),
            Small(*results.notes(about, view, result)),
        ]
    players, news = Text(*scene.players), Text(*scene.news)
    outlook = Small(*results.outlook(view) if view.stage is not Stage.CLOSED else ())
    return [players, news, outlook] if view.stage is Stage.PLAYING else [news, players, outlook]


def _whose_turn(view: AnyView, scene: Scene, *, is_away: bool) -> Text | None:
    if view.stage in _ENDS:
        return Text(lobby_screens.why_ended(view.lobby))
    if is_away:
        return Text(say("The computer is playing your seat. Press My hand to take it back."))
    if view.seat in view.due:
        return your_turn(scene)
    awaited = listed((name_of(view, seat) for seat in view.due), "and")
    return Text(say("Waiting for {players}.", players=awaited)) if view.due else None


def _moves(about: Description, view: AnyView, scene: Scene) -> Sequence[Block]:
    """Hint stands after the moves, where a row often has room for it."""
    if not (about.hint and scene.moves) or (about.has_hidden_hands and not is_only_member(view)):
        return scene.moves
    *others, last = scene.moves
    if isinstance(last, Buttons):
        return [*others, Buttons(*last.buttons, _HINT, per_row=last.per_row)]
    return [*scene.moves, Buttons(_HINT)]


def _controls(about: Description, view: AnyView, *, is_away: bool) -> list[Buttons]:
    number = about.review.hand_to_offer(view) if about.review else 0
    review = Button(say("Review"), "review", str(number)) if number else None
    if view.stage in _ENDS:
        return [Buttons(REMATCH, review, VERIFY)]
    if is_away:
        return [Buttons(_MY_HAND, RULES)]
    next_hand = None if view.due else Button(say("Next hand"), "next", style="success")
    idle = _hurrying(view)
    if view.seat is not None:
        return [Buttons(next_hand, review, *idle, RULES, _LEAVE)]
    if view.has_room:
        return [Buttons(_MY_HAND, next_hand, review, *idle, _TAKE_A_SEAT, RULES, MANAGE)]
    last_row = Buttons(RULES, MANAGE if view.lobby.is_open_to_all else None)
    if about.has_hidden_hands:
        return [Buttons(_MY_HAND, next_hand, review, *idle), last_row]
    has_absent = any(player.member and not player.is_attended for player in view.players)
    return [Buttons(next_hand, _MY_HAND if has_absent else None, *idle, _LEAVE), last_row]


def _hurrying(view: AnyView) -> list[Button]:
    """Nudge and Play for them, where a player who sees this screen could use them."""
    seats = range(len(view.players)) if view.seat is None else [view.seat]
    players = (seat for seat in seats if view.players[seat].is_attended and seat not in view.guests)
    awaited = {other for seat in players for other in view.due if other != seat}
    offered = ((_NUDGE, awaited & view.unpinged), (_PLAY_FOR_THEM, awaited - view.unpinged))
    return [button for button, whom in offered if whom]


def _accent(view: AnyView) -> Accent:
    if view.stage is Stage.FINISHED or view.seat in view.due:
        return Accent.GOLD
    return Accent.GREY if view.stage is Stage.CLOSED else Accent.FELT


def _shows_commitment(view: AnyView) -> bool:
    """A seat is short of room. It shows the commitment at the end, and at a solo game's start."""
    return view.seat is None or view.stage in _ENDS or (view.lobby.is_solo and view.step == 1)


def _lobby(about: Description, view: AnyView) -> Screen:
    lobby, terms = view.lobby, about.terms(view.rules)
    if lobby.pace is Pace.SLOW:
        terms = listed([terms, say("The pace is slow: a move may take a day.")], "spaces")
    if lobby.ending:
        return lobby_screens.unplayed(lobby, about.title)
    if lobby.lapses_at:
        who = say("{host} challenges {player}.", host=lobby.host, player=lobby.invited)
        answers = Buttons(Button(say("Accept"), "accept", style="primary"), DECLINE, RULES)
        return lobby_screens.challenge(
            about.title, lobby.lapses_at, view.commitment, Text(who, terms), answers
        )
    level = say("Computer players: {level}.", level=LEVEL_NAMES[view.level])
    return lobby_screens.waiting(
        lobby,
        about.title,
        view.commitment,
        Text(terms, *(badged(view, seat) for seat in range(len(view.players)))),
        Small(level if about.has_hidden_hands else None),
        rules=RULES,
    )
