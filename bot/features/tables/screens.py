"""The frame of every table's screens. They are made from a view, and never from the table."""

from collections.abc import Sequence

from bot.features.lobby import screens as lobby_screens
from bot.features.lobby.screens import DECLINE, MANAGE, REMATCH, VERIFY, committed
from bot.features.tables import results
from bot.features.tables.description import AnyView, Description, Scene
from bot.features.tables.parts import badged, name_of
from bot.ui.markup import Line, bold
from bot.ui.screen import Accent, Block, Button, Buttons, Heading, Screen, Small, Text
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
_LEAVE = Button(say("Leave"), "leave")
_AT_ANY_TABLE = say(
    "When someone has not moved for a minute, any other player can press Play for them: the "
    "computer then plays their seat, and the cards still decide. Leave resigns. After either, "
    "My hand takes the seat back."
)


def screen(about: Description, view: AnyView) -> Screen:
    if view.game is None:
        return _lobby(about, view)
    scene = about.scene(view)
    is_away = view.seat is not None and not view.players[view.seat].is_attended
    return Screen(
        Text(bold(scene.title)),
        scene.cards,
        *_standing(about, view, scene),
        lobby_screens.who_was_removed(view.lobby),
        _whose_turn(view, scene, is_away=is_away),
        *(_moves(about, view, scene) if view.stage is Stage.PLAYING and not is_away else ()),
        *_controls(about, view, is_away=is_away),
        committed(view.commitment) if _shows_commitment(view) else None,
        accent=_accent(view),
    )


def your_turn(scene: Scene) -> Text:
    return Text(listed(filter(None, [bold(say("Your turn.")), scene.prompt]), "spaces"))


def rules(about: Description, view: AnyView) -> Screen:
    explained = how_to_play(about, view.rules, about.terms(view.rules))
    return Screen(*explained, Small(_AT_ANY_TABLE), committed(view.commitment))


def how_to_play(about: Description, options: object, terms: Line) -> list[Block]:
    return [Heading(about.title), Text(terms, *about.rules(options))]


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
    idle = _PLAY_FOR_THEM if any(seat != view.seat for seat in view.due) else None
    if view.seat is not None:
        return [Buttons(next_hand, review, idle, RULES, _LEAVE)]
    last_row = Buttons(RULES, MANAGE if view.lobby.is_open_to_all else None)
    if about.has_hidden_hands:
        return [Buttons(_MY_HAND, next_hand, review, idle), last_row]
    has_absent = any(player.member and not player.is_attended for player in view.players)
    return [Buttons(next_hand, _MY_HAND if has_absent else None, idle, _LEAVE), last_row]


def _accent(view: AnyView) -> Accent:
    if view.stage is Stage.FINISHED or view.seat in view.due:
        return Accent.GOLD
    return Accent.GREY if view.stage is Stage.CLOSED else Accent.FELT


def _shows_commitment(view: AnyView) -> bool:
    """A seat is short of room. It shows the commitment at the end, and at a solo game's start."""
    return view.seat is None or view.stage in _ENDS or (view.lobby.is_solo and view.step == 1)


def _lobby(about: Description, view: AnyView) -> Screen:
    lobby, terms = view.lobby, about.terms(view.rules)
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
