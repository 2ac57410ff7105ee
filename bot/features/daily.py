"""/daily: the same deal for everyone, once a day, against the clock."""

from dataclasses import replace
from typing import Any

from bot.features import shared
from bot.runtime.game import Game
from bot.runtime.replies import Reply, Where, public, refusal
from bot.runtime.turn import Turn, transactional
from bot.store import installation, standings
from bot.ui.markup import markup, relative_time
from bot.ui.screen import Accent, Button, Buttons, Form, Heading, Screen, Small, Text
from core.daily import Daily, day_of
from core.deal import REMOVED
from core.errors import RuleError
from core.members import Member
from core.missing import Audit
from core.wording import counted, duration

_TOO_LATE = "You had already finished this deal, so that guess did not count."


def screen(daily: Daily) -> Screen:
    if daily.finished_at:
        return Screen(
            *_result(daily, "You", _guesses(daily)),
            *shared.report(Audit.of(daily.cut.dealt, str(daily.day))),
            Small(markup("The next deal is ready {}.", relative_time(daily.next_deal_at))),
            Buttons(Button("Share", "share", style="primary")),
            accent=_accent(daily),
        )
    left = counted(daily.guesses_left, "guess", "guesses")
    return Screen(
        Heading(f"The daily deal, {daily.day}"),
        Text("Everyone gets these same 48 cards. Which four are missing?"),
        shared.hands(daily.cut),
        *_guesses(daily),
        Text(f"You have {left} left.", _streak(daily) if daily.streak else None),
        Small(markup("Your clock started {}.", relative_time(daily.seen_at))),
        Buttons(Button("Guess", "guess", style="primary")),
    )


def _result(daily: Daily, who: str, guesses: list[Text]) -> list[Text]:
    if daily.is_solved and daily.finished_at:
        heading = f"{who} solved it in {duration(daily.finished_at - daily.seen_at)}!"
    else:
        heading = f"{who} did not solve it"
    return [Heading(heading), Text(f"The daily deal, {daily.day}"), *guesses, Text(_streak(daily))]


def _guesses(daily: Daily) -> list[Text]:
    """The scores with their cards, which are for the player's eyes only."""
    return [
        words
        for score, (cards, _) in zip(_scores(daily), daily.tries, strict=True)
        for words in (Text(score), Small(shared.listed(cards) or None))
    ]


def _scores(daily: Daily) -> list[str]:
    return [
        f"{'●' * right}{'○' * (REMOVED - right)} Guess {number}: {right} of {REMOVED} right"
        for number, right in enumerate(daily.scores, 1)
    ]


def _streak(daily: Daily) -> str:
    return f"Streak: {counted(daily.streak, 'day')}"


def _accent(daily: Daily) -> Accent:
    return Accent.GOLD if daily.is_solved else Accent.GREY


def export(daily: Daily, member: Member) -> dict[str, Any]:
    return {
        "day": daily.day.isoformat(),
        "guesses": [{"cards": shared.listed(cards), "right": n} for cards, n in daily.tries],
        "solved": daily.is_solved,
        "finished": daily.finished_at and daily.finished_at.isoformat(timespec="seconds"),
    }


dailies = Game(
    "daily",
    Daily,
    screen,
    phase=lambda daily: daily.finished_at,
    to_stranger=lambda _: refusal("This is someone else's result. Use /daily for your own."),
    export=export,
)


@dailies.command("Today's deal, the same for everyone: find the four missing cards")
@dailies.action("play")
@transactional
def daily(turn: Turn) -> Reply:
    held, today = dailies.latest(turn), day_of(turn.now)
    streak = standings.streak_of(turn.db, turn.member.id)
    # Only one deal is open at a time, so that results come in the order of their days.
    if not held or (held.state.day < today and not held.state.is_open(turn.now)):
        secret = installation.secret(turn.db)
        held = dailies.open(turn, Daily.open(secret, turn.member, turn.now, streak.on(today)))
    standings.enter_daily(turn.db, turn.guild_id, turn.member, streak)
    return held.show(Where.PRIVATE)


@dailies.move("guess", late=_TOO_LATE)
def ask(daily: Daily, turn: Turn) -> Form:
    daily.require_open(turn.now)
    return shared.GUESS_FORM


@dailies.move("guessed", late=_TOO_LATE)
def guess(daily: Daily, turn: Turn) -> Daily:
    daily = daily.guess(shared.read_guess(turn), turn.now)
    if not daily.finished_at:
        return daily
    streak = standings.streak_of(turn.db, turn.member.id).after(daily)
    standings.save_streak(turn.db, turn.member.id, streak)
    return replace(daily, streak=streak.days)


@dailies.move("share")
def share(daily: Daily, turn: Turn) -> tuple[Daily, Reply]:
    if not daily.finished_at:
        raise RuleError("There is no result to share yet. Press Guess.")
    turn.require_audience()
    invitation = Buttons(Button("Play today's deal", "play"))
    how_it_went = _result(daily, turn.member.name, [Text(*_scores(daily))])
    result = Screen(*how_it_went, invitation, accent=_accent(daily))
    return replace(daily, shared_at=shared.share_time(daily.shared_at, turn)), public(result)
