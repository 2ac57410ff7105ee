"""/stats: one member's record."""

import discord

from bot.features.shared import who_is_who
from bot.features.tables.game import table_games
from bot.runtime.feature import Feature, describe
from bot.runtime.replies import Reply, public
from bot.runtime.request import Transaction, member_of
from bot.store import ratings, standings, table_records
from bot.ui.markup import bold
from bot.ui.screen import Block, Divider, Heading, Screen, Small, Text
from core.errors import refusal
from core.games.ratings import SHOWN_AFTER, Rating
from core.games.standings import Tally, Totals
from core.members import Member, Roster
from core.messages import Message, say, say_counted

stats = Feature("stats")


@stats.command(say("Wins, losses, ratings, streaks and luck in this server"))
@describe(member=say("Whose record to show (default: yours)"))
def show(tx: Transaction, member: discord.User | None = None) -> Reply | Screen:
    whose = member_of(member) if member else tx.member
    by_server = standings.totals_by_server(tx.db, whose.id)
    if tx.in_server:
        return public(_in_server(tx, whose, by_server.get(tx.guild_id, Totals())))
    if whose != tx.member:
        raise refusal("Outside a server I show only your own totals. Leave out member.")
    totals = Totals.together(list(by_server.values()))
    return Screen(
        Heading(say("{member}'s record everywhere", member=whose)),
        *_record(totals, say("Best winning streak: {best}", best=totals.best_streak)),
        _daily(tx),
        *_at_tables(tx, whose),
    )


def _in_server(tx: Transaction, whose: Member, totals: Totals) -> Screen:
    against = None if whose == tx.member else tx.member.id
    rivals = dict(standings.rivals_of(tx.db, tx.guild_id, whose.id, against))
    roster = Roster([whose, *rivals])
    streak = say("Winning streak: {now} (best {best})", now=totals.streak, best=totals.best_streak)
    return Screen(
        Heading(say("{member}'s record in this server", member=roster.shown(whose))),
        *_record(totals, streak),
        _daily(tx) if whose == tx.member else None,
        *_at_tables(tx, whose),
        *_ratings(tx, whose),
        *_head_to_head(rivals, roster),
        who_is_who(roster, [whose, *rivals]),
    )


def _record(totals: Totals, streak: Message) -> list[Block]:
    return [
        Text(
            say("Wins: {number}", number=totals.wins),
            say("Losses: {number}", number=totals.losses),
            say("Draws: {number}", number=totals.draws),
            say("Void: {number}", number=totals.voids),
        ),
        Small(_luck(totals)),
        Divider(),
        Text(
            streak,
            say("Tournament titles: {number}", number=totals.titles),
            say("Races won: {number}", number=totals.races),
        ),
    ]


def _luck(tally: Tally) -> Message:
    if not tally.games:
        return say("No duels yet. Use /duel to play one.")
    return say_counted(
        "Luck: {sign}{luck}. The odds give {wins} wins in {count} game.",
        "Luck: {sign}{luck}. The odds give {wins} wins in {count} games.",
        tally.games,
        sign="-" if tally.luck < 0 else "+",
        luck=abs(tally.luck),
        wins=tally.expected_wins,
    )


def _daily(tx: Transaction) -> Text:
    streak = standings.streak_of(tx.db, tx.member.id)
    return Text(say("Daily streak: {now} (best {best})", now=streak.at(tx.now), best=streak.best))


def _at_tables(tx: Transaction, whose: Member) -> list[Block]:
    records = table_records.of_member(tx.db, whose.id, tx.guild_id if tx.in_server else None)
    lines = [
        say("{game}: {won} won of {played}", game=game.about.title, played=record[0], won=record[1])
        for game in table_games(tx.features)
        if (record := records.get(game.name))
    ]
    return [Divider(), Text(*lines)] if lines else []


def _ratings(tx: Transaction, whose: Member) -> list[Block]:
    by_game = ratings.of_member(tx.db, whose.id, tx.guild_id)
    lines = [
        line
        for game in table_games(tx.features)
        if (rating := by_game.get(game.name))
        for line in (
            Text(say("{game}: rating {points}", game=game.about.title, points=rating.points)),
            Small(_rated_games(rating)),
        )
    ]
    return [Divider(), *lines] if lines else []


def _rated_games(rating: Rating) -> Message:
    if rating.is_shown:
        return say_counted("From {count} rated game.", "From {count} rated games.", rating.games)
    return say_counted(
        "On the leaderboard after {count} more game.",
        "On the leaderboard after {count} more games.",
        SHOWN_AFTER - rating.games,
    )


def _head_to_head(rivals: dict[Member, Tally], roster: Roster) -> list[Block]:
    lines = [
        say(
            "Against {rival}: {wins} won, {losses} lost, {draws} drawn, {voids} void",
            rival=roster.shown(rival),
            wins=tally.wins,
            losses=tally.losses,
            draws=tally.draws,
            voids=tally.voids,
        )
        for rival, tally in rivals.items()
    ]
    return [Divider(), Text(bold(say("Head to head")), *lines)] if lines else []
