"""/stats: one member's record."""

import discord
from discord import app_commands

from bot.features.shared import who_is_who
from bot.runtime.feature import Feature
from bot.runtime.incoming import transactional
from bot.runtime.replies import Reply, private, public
from bot.runtime.request import Transaction, member_of
from bot.store import standings
from bot.ui.markup import bold
from bot.ui.screen import Block, Divider, Heading, Screen, Small, Text
from core.errors import RuleError
from core.games.daily import day_of
from core.games.standings import Tally, Totals
from core.members import Member, Roster
from core.wording import counted

stats = Feature("stats")


@stats.command("Wins, losses, streaks and luck in this server")
@app_commands.describe(member="Whose record to show (default: yours)")
@transactional
def show(tx: Transaction, member: discord.User | None = None) -> Reply:
    whose = member_of(member) if member else tx.member
    by_server = standings.totals_by_server(tx.db, whose.id)
    if not tx.in_server:
        if whose != tx.member:
            raise RuleError("Outside a server I show only your own totals. Leave out member.")
        totals = Totals.together(list(by_server.values()))
        return private(
            Screen(
                Heading(f"{whose.name}'s record everywhere"),
                *_record(totals, f"Best winning streak: {totals.best_streak}"),
                _daily(tx),
            )
        )
    totals = by_server.get(tx.guild_id, Totals())
    against = None if whose == tx.member else tx.member.id
    rivals = dict(standings.rivals_of(tx.db, tx.guild_id, whose.id, against))
    named = (whose, *rivals)
    roster = Roster(named)
    return public(
        Screen(
            Heading(f"{roster.shown(whose).name}'s record in this server"),
            *_record(totals, f"Winning streak: {totals.streak} (best {totals.best_streak})"),
            _daily(tx) if whose == tx.member else None,
            *_head_to_head(rivals, roster),
            who_is_who(roster, named),
        )
    )


def _record(totals: Totals, streak: str) -> list[Block]:
    return [
        Text(
            f"Wins: {totals.wins}",
            f"Losses: {totals.losses}",
            f"Draws: {totals.draws}",
            f"Void: {totals.voids}",
        ),
        Small(_luck(totals)),
        Divider(),
        Text(streak, f"Tournament titles: {totals.titles}", f"Races won: {totals.races}"),
    ]


def _luck(tally: Tally) -> str:
    if not tally.games:
        return "No duels yet. Use /duel to play one."
    odds = f"{tally.expected_wins:,.1f} wins in {counted(tally.games, 'game')}"
    return f"Luck: {tally.luck:+,.1f}. The odds give {odds}."


def _daily(tx: Transaction) -> Text:
    streak = standings.streak_of(tx.db, tx.member.id)
    return Text(f"Daily streak: {streak.on(day_of(tx.now))} (best {streak.best})")


def _head_to_head(rivals: dict[Member, Tally], roster: Roster) -> list[Block]:
    lines = [
        f"Against {roster.shown(rival).name}: {tally.wins} won, {tally.losses} lost, "
        f"{tally.draws} drawn, {tally.voids} void"
        for rival, tally in rivals.items()
    ]
    return [Divider(), Text(bold("Head to head"), *lines)] if lines else []
