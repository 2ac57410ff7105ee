"""/duel: a challenge to one opponent, or an open table for any number."""

import discord
from discord import app_commands

from bot.features.duel.challenge import challenge, duels
from bot.features.duel.tournament import open_table
from bot.features.lobby.moves import STARTS_IN, Minutes, start_time
from bot.features.tables.bluff import challenge_to_bluff
from bot.features.tables.game import PACE_NAMES
from bot.runtime.feature import choices, describe
from bot.runtime.replies import Reply
from bot.runtime.request import Transaction, member_of
from core.errors import refusal
from core.games.lobby import Pace
from core.games.tournament import SEATS
from core.messages import say


@duels.command(say("Draw a card against a member or Croupier, or open a table for a tournament"))
@describe(
    opponent=say("Whom to challenge. Leave it out to open a table that anyone can join"),
    best_of=say("Play a series instead of one game"),
    bluff=say("Play ten hands in which you see only your own card, and can bet"),
    pace=say("In a bluff duel, Slow gives each player a day for a move (default: Live)"),
    starts_in=STARTS_IN,
    seats=say("How many can join the open table (default: 256)"),
)
@choices(pace=PACE_NAMES)
@app_commands.choices(best_of=[app_commands.Choice(name=str(n), value=n) for n in (3, 5, 7)])
def duel(
    tx: Transaction,
    opponent: discord.User | None = None,
    best_of: int | None = None,
    bluff: bool = False,
    pace: str = Pace.LIVE.value,
    starts_in: Minutes | None = None,
    seats: app_commands.Range[int, 2, SEATS] | None = None,
) -> Reply:
    if (starts_in or seats) and (opponent or best_of or bluff):
        raise refusal(
            "starts_in and seats are for an open table. "
            "Leave them out, or leave out opponent, best_of and bluff."
        )
    if pace != Pace.LIVE and not bluff:
        raise refusal("Only a bluff duel has turns to wait for. Add bluff, or leave out pace.")
    if bluff and (best_of or opponent is None):
        raise refusal(
            "A bluff duel has ten hands and one opponent. "
            "Name a member or Croupier, and leave out best_of."
        )
    if opponent is None:
        if best_of:
            raise refusal("A series needs an opponent. Name one, or leave out best_of.")
        if tx.is_alone:
            raise refusal("Nobody can join a table here. Name Croupier as your opponent.")
        return open_table(tx, seats, start_time(tx, starts_in))
    if opponent.bot and opponent.id != tx.house_id:
        raise refusal("Other bots cannot duel. Name a member, or Croupier.")
    if bluff:
        return challenge_to_bluff(tx, member_of(opponent), Pace(pace))
    return challenge(tx, member_of(opponent), best_of or 1)
