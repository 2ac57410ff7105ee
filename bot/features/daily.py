"""/daily: the same deal for everyone, once a day, against the clock."""

from dataclasses import replace
from typing import Any

from bot.features import shared
from bot.runtime.game import Game
from bot.runtime.incoming import transactional
from bot.runtime.replies import Outcome, Reply, Where, public, refusal
from bot.runtime.request import Transaction
from bot.store import installation, standings
from bot.ui.markup import markup, relative_time
from bot.ui.screen import Accent, Button, Buttons, Heading, Screen, Small, Text
from core.errors import RuleError
from core.games.daily import Daily, day_of
from core.games.deal import REMOVED
from core.members import Member
from core.missing.audit import Audit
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
def daily(tx: Transaction) -> Reply:
    locked, today = dailies.latest(tx), day_of(tx.now)
    streak = standings.streak_of(tx.db, tx.member.id)
    # Only one deal is open at a time, so that results come in the order of their days.
    if not locked or (locked.state.day < today and not locked.state.is_open(tx.now)):
        secret = installation.secret(tx.db)
        locked = dailies.open(tx, Daily.open(secret, tx.member, tx.now, streak.on(today)))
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
    streak = standings.streak_of(tx.db, tx.member.id).after(daily)
    standings.save_streak(tx.db, tx.member.id, streak)
    return Outcome(replace(daily, streak=streak.days))


@dailies.move("share")
def share(daily: Daily, tx: Transaction) -> Outcome[Daily]:
    if not daily.finished_at:
        raise RuleError("There is no result to share yet. Press Guess.")
    tx.require_audience()
    invitation = Buttons(Button("Play today's deal", "play"))
    how_it_went = _result(daily, tx.member.name, [Text(*_scores(daily))])
    result = Screen(*how_it_went, invitation, accent=_accent(daily))
    return Outcome(replace(daily, shared_at=shared.share_time(daily.shared_at, tx)), public(result))
