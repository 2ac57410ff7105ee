"""Review in Hearts: a page for each turn, as the member saw it."""

from collections.abc import Callable

from bot.features.tables.description import AnyView, Scene
from bot.features.tables.parts import in_code
from bot.ui.markup import Line, bold
from bot.ui.screen import Button, Buttons, Screen, Text
from core.games.tables.hearts.reasons import reason, reason_for_a_pass
from core.games.tables.hearts.review import Lesson, review
from core.games.tables.hearts.rules import HeartsTable
from core.games.tables.hearts.view import SEATS
from core.members import Member
from core.messages import say


def hand_to_offer(view: AnyView) -> int:
    """Someone else may press Next hand at once, so a seat offers Review for one more trick."""
    game = view.game
    assert game
    is_fresh = view.seat is not None and len(game.played) < SEATS
    return len(game.results) if is_fresh or len(game.results) == game.number else 0


def page(
    scene_of: Callable[[AnyView], Scene], table: HeartsTable, member: Member, number: int, page: int
) -> Screen:
    lessons = review(table, member, number)
    if not lessons:
        return Screen(
            Text(
                bold(say("Review of hand {number}", number=number)),
                say(
                    "Expert would have changed none of your moves. Any that the computer made "
                    "for you are left out."
                ),
            )
        )
    count = len(lessons)
    page %= count
    title = say(
        "Review of hand {number}: {page} of {count}", number=number, page=page + 1, count=count
    )
    scene = scene_of(lessons[page].view)
    back = Button(say("Previous"), "page", f"{number}/{page - 1}", disabled=not page)
    on = Button(say("Next"), "page", f"{number}/{page + 1}", "primary", disabled=page + 1 == count)
    return Screen(
        Text(bold(title)),
        scene.cards,
        Text(*scene.players),
        Text(*_told(lessons[page])),
        Buttons(back, on) if count > 1 else None,
    )


def _told(lesson: Lesson) -> list[Line | None]:
    game = lesson.view.game
    assert game
    own, experts = (in_code(lesson.own), in_code(lesson.experts))
    if game.is_passing:
        return [
            say("You passed {cards}.", cards=own),
            say("Expert would pass {cards}.", cards=experts),
            reason_for_a_pass(game, lesson.own, lesson.experts),
        ]
    trick = len(game.played) // SEATS + 1
    return [
        say("In trick {number} you played {card}.", number=trick, card=own),
        say("Expert would play {card}.", card=experts),
        reason(game, lesson.own[0], lesson.experts[0]),
    ]
