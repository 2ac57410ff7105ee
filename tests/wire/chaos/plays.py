"""Every game from start to finish. `host` plays no other game as its host meanwhile."""

import asyncio
from dataclasses import replace

from bot.features.missing import Report
from core.cards import STANDARD_DECK
from core.games.daily import Daily
from core.games.deal import Deal
from core.games.duel import Duel, Side
from core.games.lobby import Lobby
from core.games.tournament import Tournament
from core.games.trick import Kind, Setup, Trick
from core.missing.audit import Audit
from tests.wire.chaos.sitting import player
from tests.wire.files import Upload
from tests.wire.reading import right_guess, typed, wrong_guess


def guessing(cards):
    return lambda deal, act: deal.guess(act.by, cards, act.now)


def taking(side):
    return lambda duel, act: duel.take(act.by, side, act.now)


def answering(column):
    return lambda trick, _: trick.answer(column)


async def race(game, host, guests):
    await game.open(host, "deal", lambda stored, act: Deal(stored.secret, act.by, act.now))
    right, wrong = right_guess(game.screen), wrong_guess(game.screen)

    async def guess_wrong(member):
        await game.venture(await game.guess(member, wrong), guessing(wrong))

    await asyncio.gather(*map(guess_wrong, guests[:3]))
    await game.move(game.button(host, "Sort"), lambda deal, act: deal.sort(act.by))
    racers = game.chance.sample([host, *guests], 2)
    await game.contest(*[(await game.guess(one, right), guessing(right)) for one in racers])


async def missing(game, host, _):
    cards = game.chance.sample(STANDARD_DECK, 48)
    upload = Upload("homework.txt", typed(cards).encode())
    await game.open(host, "missing", lambda *_: Report(Audit.of(cards, "homework")), file=upload)
    await game.move(game.button(host, "Share"), lambda one, act: replace(one, shared_at=act.now))


async def duel(game, host, guests):
    opponent, best_of = guests[0], game.chance.choice((1, 1, 3, 5))

    def opening(stored, act):
        return Duel(
            stored.secret, Lobby.open(act.by, 2, act.now, invited=player(opponent)), best_of
        )

    series = {"best_of": best_of} if best_of > 1 else {}
    await game.open(host, "duel", opening, opponent=opponent, **series)
    sides = game.chance.sample(list(Side), game.chance.choice((1, 2)))
    await game.contest(*[(game.button(opponent, f"Take {side}"), taking(side)) for side in sides])
    while "Next game" in game.screen.buttons:
        pressers = game.chance.sample([host, opponent], game.chance.choice((1, 2)))
        buttons = (game.button(one, "Next game") for one in pressers)
        await game.contest(*[(each, lambda duel, act: duel.next_game(act.by)) for each in buttons])


async def table(game, host, guests):
    def opening(stored, act):
        return Tournament(stored.secret, Lobby.open(act.by, 16, act.now))

    await game.open(host, "duel", opening, seats=16)
    joins = [game.button(one, "Join") for one in guests]
    await asyncio.gather(
        *(game.move(join, lambda table, act: table.join(act.by, act.now)) for join in joins)
    )
    leave = game.button(guests[0], "Leave")
    await game.move(leave, lambda table, act: table.unseat(act.by, act.now))
    start = game.button(host, "Start")
    await game.move(start, lambda table, act: table.start(act.by, act.now, act.id))
    while "Next round" in game.screen.buttons:
        go_on = game.button(host, "Next round")
        await game.move(go_on, lambda table, act: table.next_round(act.by, act.now))


async def trick(game, host, _):
    kind = game.chance.choice([Kind.CLASSIC, Kind.SQUARE, Kind.WHOLE_DECK])
    setup = Setup(host.name, kind)
    await game.open(
        host, "trick", lambda stored, act: Trick(stored.secret, act.by, setup), kind=f"{kind} cards"
    )
    await game.move(game.button(host, "Start"), lambda trick, _: trick.start())
    while "Play again" not in (buttons := game.screen.buttons):
        if "Undo" in buttons and ("Column 0" not in buttons or game.chance.random() < 0.2):
            await game.move(game.button(host, "Undo"), lambda trick, _: trick.undo())
        else:
            column = game.chance.randrange(kind.grid.columns)
            await game.move(game.button(host, f"Column {column}"), answering(column))


async def daily(game, host, _):
    def opening(stored, act):
        # Streaks follow from several games, and are checked with the other earnings.
        return Daily(stored.secret, act.by, act.now, stored.streak)

    await game.open(host, "daily", opening)
    right = right_guess(game.screen)
    for number in range(game.chance.randrange(3)):
        wrong = wrong_guess(game.screen, number)
        submit = await game.guess(host, wrong)
        await game.venture(submit, lambda daily, act, wrong=wrong: daily.guess(wrong, act.now))
    if game.chance.random() < 0.8:
        await game.move(await game.guess(host, right), lambda one, act: one.guess(right, act.now))


async def settings(game, host, _):
    await game.open(host, "settings")
    wanted = game.chance.random() < 0.5
    await game.press(host, "Four colours" if wanted else "Two colours")
    game.ledger.four_colour[host.id] = wanted


ANY_TIME = (race, missing, duel, duel, table, trick, settings)
