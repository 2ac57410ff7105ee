"""/daily: the same deal for everyone, once a day, against the clock."""

from dataclasses import replace
from typing import Any

from bot.features import shared
from bot.features.daily_hearts import todays_hand
from bot.features.tables.hearts import hearts
from bot.runtime.feature import choices, describe
from bot.runtime.game import Game
from bot.runtime.replies import Outcome, Reply, Where, public, refused
from bot.runtime.request import Transaction
from bot.store import installation, standings
from bot.ui.markup import relative_time
from bot.ui.screen import Accent, Button, Buttons, Heading, Screen, Small, Text
from core.errors import refusal
from core.games.daily import Daily, day_of, end_of
from core.games.deal import REMOVED
from core.members import Member
from core.messages import Message, listed, say, say_counted
from core.missing.audit import Audit

_TOO_LATE = say("You had already finished this deal, so that guess did not count.")


def screen(daily: Daily) -> Screen:
    if daily.finished_at:
        return Screen(
            *_result(daily, _own_verdict(daily), _guesses(daily)),
            *shared.report(Audit.of(daily.cut.dealt, str(daily.day))),
            Small(say("The next deal is ready {when}.", when=relative_time(end_of(daily.day)))),
            Buttons(Button(say("Share"), "share", style="primary")),
            accent=_accent(daily),
        )
    return Screen(
        Heading(_title(daily)),
        Text(say("Everyone gets these same 48 cards. Which four are missing?")),
        shared.hands(daily.cut),
        *_guesses(daily),
        Text(shared.guesses_left(daily.guesses_left), _streak(daily) if daily.streak else None),
        Small(say("Your clock started {when}.", when=relative_time(daily.seen_at))),
        Buttons(shared.GUESS_BUTTON),
    )


def _title(daily: Daily) -> Message:
    return say("The daily deal, {day}", day=daily.day)


def _result(daily: Daily, verdict: Message, guesses: list[Text]) -> list[Text]:
    return [Heading(verdict), Text(_title(daily)), *guesses, Text(_streak(daily))]


def _own_verdict(daily: Daily) -> Message:
    if daily.solved_in is None:
        return say("You did not solve it")
    return say("You solved it in {time}!", time=daily.solved_in)


def _shared_verdict(daily: Daily, player: Member) -> Message:
    if daily.solved_in is None:
        return say("{player} did not solve it", player=player)
    return say("{player} solved it in {time}!", player=player, time=daily.solved_in)


def _guesses(daily: Daily) -> list[Text]:
    """The scores with their cards, which are for the player's eyes only."""
    return [
        words
        for score, (cards, _) in zip(_scores(daily), daily.tries, strict=True)
        for words in (Text(score), Small(listed(cards) if cards else None))
    ]


def _scores(daily: Daily) -> list[Message]:
    return [
        say(
            "{dots} Guess {number}: {right} of {total} right",
            dots="●" * right + "○" * (REMOVED - right),
            number=number,
            right=right,
            total=REMOVED,
        )
        for number, (_, right) in enumerate(daily.tries, 1)
    ]


def _streak(daily: Daily) -> Message:
    return say_counted("Streak: {count} day", "Streak: {count} days", daily.streak)


def _accent(daily: Daily) -> Accent:
    return Accent.GOLD if daily.is_solved else Accent.GREY


def export(daily: Daily, member: Member) -> dict[str, Any]:
    return {
        "day": daily.day.isoformat(),
        "guesses": [{"cards": shared.for_export(cards), "right": n} for cards, n in daily.tries],
        "solved": daily.is_solved,
        "finished": daily.finished_at and daily.finished_at.isoformat(timespec="seconds"),
    }


dailies = Game(
    "daily",
    Daily,
    screen,
    phase=lambda daily: daily.finished_at,
    to_stranger=lambda _: refused(say("This is someone else's result. Use /daily for your own.")),
    export=export,
)


@dailies.command(say("Today's deal, the same for everyone: find the missing cards, or play Hearts"))
@describe(game=say("Which game to play (default: Missing cards)"))
@choices(game={"missing": say("Missing cards"), hearts.name: hearts.about.title})
@dailies.action("play")
def daily(tx: Transaction, game: str = "missing") -> Reply:
    return todays_hand(tx) if game == hearts.name else _todays_deal(tx)


def _todays_deal(tx: Transaction) -> Reply:
    locked, today = dailies.latest(tx), day_of(tx.now)
    streak = standings.streak_of(tx.db, tx.member.id)
    # Only one deal is open at a time, so that results come in the order of their days.
    if not locked or (locked.state.day < today and not locked.state.is_open(tx.now)):
        shared.use_todays_try(tx, dailies.name)
        secret = installation.secret(tx.db)
        locked = dailies.open(tx, Daily.open(secret, tx.member, tx.now, streak.at(tx.now)))
    standings.enter_daily(tx.db, tx.guild_id, tx.member, streak)
    return locked.show(Where.PRIVATE)


@dailies.move("guess", late=_TOO_LATE)
def ask(daily: Daily, tx: Transaction) -> Outcome[Daily]:
    daily.require_open(tx.now)
    return Outcome(daily, shared.GUESS_FORM)


@dailies.move("guessed", late=_TOO_LATE)
def guess(daily: Daily, tx: Transaction) -> Outcome[Daily]:
    daily = daily.guess(shared.read_guess(tx), tx.now)
    if not daily.finished_at:
        return Outcome(daily)
    streak = standings.streak_of(tx.db, tx.member.id).after(daily, tx.now)
    standings.save_streak(tx.db, tx.member.id, streak)
    return Outcome(replace(daily, streak=streak.days))


@dailies.move("share")
def share(daily: Daily, tx: Transaction) -> Outcome[Daily]:
    if not daily.finished_at:
        raise refusal("There is no result to share yet. Press Guess.")
    invitation = Buttons(Button(say("Play today's deal"), "play"))
    how_it_went = _result(daily, _shared_verdict(daily, tx.member), [Text(*_scores(daily))])
    result = Screen(*how_it_went, invitation, accent=_accent(daily))
    return Outcome(replace(daily, shared_at=shared.share_time(daily.shared_at, tx)), public(result))
