"""/daily with Hearts. Its table has no Hint, Leave, Rematch or Verify: one try, and no help."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from bot.features import shared
from bot.features.tables.description import AnyTable, AnyView
from bot.features.tables.game import BareTableGame
from bot.features.tables.hearts import hearts
from bot.features.tables.screens import RULES, aim, how_to_play, your_turn
from bot.runtime.address import Address
from bot.runtime.game import LockedGame
from bot.runtime.replies import Outcome, Reply, Where, public, refused
from bot.runtime.request import Transaction
from bot.store import daily_results, installation
from bot.store.daily_results import Field
from bot.ui.markup import bold, markup, relative_time
from bot.ui.screen import Accent, Block, Button, Buttons, Divider, Heading, Screen, Small, Text
from core.errors import refusal
from core.games.daily import day_of, end_of
from core.games.daily_hearts import DailyHand
from core.members import Member, Roster
from core.messages import Message, say, say_counted
from core.ordinals import in_a_ranking, ordinal

_TERMS = say("Everyone plays this same hand against the same Experts. You have one try.")


def _in_play(view: AnyView) -> Screen:
    scene = hearts.about.scene(view)
    return Screen(
        Text(bold(say("Daily Hearts"))),
        Small(_TERMS) if view.step == 1 else None,
        aim(hearts.about, view),
        scene.cards,
        Text(*scene.players),
        Text(*scene.news),
        your_turn(scene),
        *scene.moves,
        Buttons(RULES),
        accent=Accent.GOLD,
    )


def _result(hand: DailyHand, player: Member, field: Field, view: AnyView) -> Screen:
    scene = hearts.about.scene(view)
    return Screen(
        Heading(say_counted("You took {count} point", "You took {count} points", hand.points)),
        Text(_title(hand), _beside_expert(hand)),
        Small(*scene.players, *scene.news),
        *_in_this_server(hand, player, field),
        Small(say("The next hand is ready {when}.", when=relative_time(end_of(hand.day)))),
        Buttons(
            Button(say("Share"), "share", style="primary"), Button(say("Review"), "review", "1")
        ),
        accent=_accent(hand),
    )


def _title(hand: DailyHand) -> Message:
    return say("Daily Hearts, {day}", day=hand.day)


def _beside_expert(hand: DailyHand) -> Message:
    return say_counted(
        "In the same seat, Expert took {count} point.",
        "In the same seat, Expert took {count} points.",
        hand.experts_points,
    )


def _shared_verdict(hand: DailyHand, player: Member) -> Message:
    """The points are left out, since they would give away a moon shot or who takes the Queen."""
    if hand.points < hand.experts_points:
        return say("{player} did better than Expert!", player=player)
    if hand.points == hand.experts_points:
        return say("{player} did as well as Expert!", player=player)
    return say("Expert did better than {player}", player=player)


def _accent(hand: DailyHand) -> Accent:
    return Accent.GOLD if hand.points <= hand.experts_points else Accent.FELT


def _in_this_server(hand: DailyHand, player: Member, field: Field) -> list[Block]:
    if not field.size:
        return []
    members = [member for member, _ in field.leaders]
    roster = Roster([*members, player])
    lines = (
        markup(
            "**{}** {} · {}",
            in_a_ranking(field.rank_of(points)),
            roster.shown(member),
            say_counted("{count} point", "{count} points", points),
        )
        for member, points in field.leaders
    )
    own = say_counted(
        "You are {place} of {count} player so far.",
        "You are {place} of {count} players so far.",
        field.size,
        place=ordinal(field.rank_of(hand.points)),
    )
    who = shared.who_is_who(roster, members)
    return [Divider(), Text(bold(say("In this server")), *lines), Small(own), who, Divider()]


class _DailyHearts(BareTableGame):
    def reply_for(self, locked: LockedGame[AnyTable], where: Where) -> Reply:
        """Show a finished hand among this server's results, and enter it there if it is new."""
        hand, tx = cast(DailyHand, locked.state), locked.tx
        reply = super().reply_for(locked, where)
        if not (hand.is_over and reply.showing and tx.member == hand.lobby.host):
            return reply
        daily_results.enter(tx.db, tx.guild_id, locked.row.id, tx.member, hand.day, hand.points)
        field = daily_results.field_of(tx.db, tx.guild_id, hand.day)
        result: Callable[[Any], Screen] = partial(_result, hand, tx.member, field)
        showing = replace(reply.showing, screen_of=result)
        return replace(reply, screen=result(hand.seen_by(tx.member)), showing=showing)


daily_hands = _DailyHearts(
    "daily-hearts",
    DailyHand,
    _in_play,
    hearts.about.review,
    to_stranger=lambda _: refused(say("This is someone else's hand. Use /daily for your own.")),
    command="daily",
)


def todays_hand(tx: Transaction) -> Reply:
    locked = daily_hands.latest(tx)
    if not locked or cast(DailyHand, locked.state).day < day_of(tx.now):
        shared.use_todays_try(tx, daily_hands.name)
        hand = DailyHand.for_today(installation.secret(tx.db), tx.member, tx.now)
        locked = daily_hands.open(tx, hand)
    return locked.show(Where.PRIVATE)


daily_hands.action("today")(todays_hand)


@daily_hands.view("rules")
def rules(hand: AnyTable, tx: Transaction) -> Screen:
    return Screen(*how_to_play(hearts.about, hand.rules, _TERMS))


@daily_hands.move("share")
def share(table: AnyTable, tx: Transaction) -> Outcome[AnyTable]:
    hand = cast(DailyHand, table)
    if not hand.is_over:
        raise refusal("There is no result to share yet. Play the hand to its end.")
    result = Screen(
        Heading(_shared_verdict(hand, tx.member)),
        Text(_title(hand)),
        Buttons(Button(say("Play today's hand"), "today")),
        accent=_accent(hand),
    )
    # The public message does not lead to the hand, so no press on it can draw the cards there.
    post = replace(public(result), address=Address(daily_hands.name))
    return Outcome(replace(hand, shared_at=shared.share_time(hand.shared_at, tx)), post)
