"""One move of every game, made ready, so that a test can put them all through the same trouble."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.art.seats import SEAT_EMOJI
from bot.store import schema
from core.games.tables import log
from core.games.tables.eights.view import PASS
from core.members import Member
from tests.wire import accounts
from tests.wire.reading import right_guess, typed, wrong_guess
from tests.wire.storage import state_of
from tests.wire.tables import Players, choose_move


@dataclass
class Move:
    make: Callable  # sends the interaction, anew each time
    shows: str  # words on its answer
    counted: Callable  # how often the database has counted it


class Scene:
    """Two members who are new to the bot, in a place of their own."""

    def __init__(self, discord, storage, where=None, names=("Mary", "Jack")):
        self.discord = discord
        self.storage = storage
        self.mary, self.jack = (discord.member(name, manage_guild=True) for name in names)
        self.place = where(discord, self.mary, self.jack) if where else discord.server_channel()

    def command(self, name, /, **options):
        return self.discord.command(self.mary, name, place=self.place, **options)

    async def open(self, name, /, **options):
        return (await self.command(name, **options).completed()).message

    def button(self, member, message, label):
        return partial(self.discord.press, member, message, label)

    async def press(self, member, message, label):
        return (await self.discord.press(member, message, label).completed()).message

    async def form(self, member, message, label, *entries):
        modal = (await self.discord.press(member, message, label)).modal
        return partial(self.discord.submit, member, modal, *entries)

    def games(self):
        rows = self.storage.rows(schema.games)
        return [state_of(row) for row in rows if row.owner_id == self.mary.id]

    def game(self):
        [only] = self.games()
        return only

    async def table(self, game, *, solo=False):
        members = [self.mary] if solo else [self.mary, self.jack]
        return await Players(self.discord, game, members, self.place).start()

    def table_move(self, players, shows, member, label=None):
        def made():
            table = self.game()
            seat = table.seat_of(Member(member.id, member.name))
            entries = log.entries(table.moves)
            return sum(by == seat and move != PASS for by, move in entries)  # A draw can bring one.

        before = made()
        return Move(players.move(member, label), shows, lambda: made() - before)

    def totals(self, member, *columns):
        rows = (row for row in self.storage.rows(schema.totals) if row.member_id == member.id)
        return sum(getattr(row, column) for row in rows for column in columns)


async def deal(scene):
    return Move(partial(scene.command, "deal"), "Four cards have left", lambda: len(scene.games()))


async def wrong_race_guess(scene):
    dealt = await scene.open("deal")
    submit = await scene.form(scene.jack, dealt, "Guess", typed(wrong_guess(dealt)))
    return Move(submit, "0 of 4 right", lambda: len(scene.game().misses))


async def race_win(scene):
    dealt = await scene.open("deal")
    submit = await scene.form(scene.jack, dealt, "Guess", typed(right_guess(dealt)))
    return Move(submit, "wins the race", lambda: scene.totals(scene.jack, "races"))


async def missing(scene):
    ask = partial(scene.command, "missing", cards="AS KH 10D")
    return Move(ask, "The Missing Cards of", lambda: len(scene.games()))


async def duel(scene):
    take = scene.button(scene.jack, await scene.open("duel", opponent=scene.jack), "Take left")
    return Move(take, " drew ", lambda: scene.totals(scene.jack, *accounts.TALLY))


async def series(scene):
    challenge = await scene.open("duel", opponent=scene.jack, best_of=7)
    first = await scene.press(scene.jack, challenge, "Take right")
    go_on = scene.button(scene.mary, first, "Next game")
    return Move(go_on, "Game 2:", lambda: scene.totals(scene.jack, *accounts.TALLY) - 1)


async def join(scene):
    sit = scene.button(scene.jack, await scene.open("duel"), "Join")
    return Move(sit, "2 of 256 seats", lambda: len(scene.game().entrants) - 1)


async def tournament(scene):
    lobby = await scene.open("duel")
    for member in (scene.jack, scene.discord.member("Ann")):
        await scene.press(member, lobby, "Join")
    final = scene.button(scene.mary, await scene.press(scene.mary, lobby, "Start"), "Next round")
    return Move(final, "wins the tournament!", lambda: scene.game().played - 1)


async def trick(scene):
    columns = await scene.press(scene.mary, await scene.open("trick"), "Start")
    answer = scene.button(scene.mary, columns, "Column 1")
    return Move(answer, "Round 2 of 3", lambda: len(scene.game().answers))


async def daily(scene):
    dealt = await scene.open("daily")
    submit = await scene.form(scene.mary, dealt, "Guess", typed(right_guess(dealt)))
    return Move(submit, "You solved it", lambda: len(scene.game().tries))


async def settings(scene):
    def counted():
        rows = scene.storage.rows(schema.preferences)
        return sum(row.four_colour for row in rows if row.member_id == scene.mary.id)

    choose = scene.button(scene.mary, await scene.open("settings"), "Four colours")
    return Move(choose, "Deck: **Four colours**", counted)


async def projects(scene):
    def counted():
        rows = scene.storage.rows(schema.projects)
        return sum(row.rules.count("Robots") for row in rows if row.guild_id == server.id)

    server, overview = scene.place.server, await scene.open("projects")
    save = await scene.form(scene.mary, overview, "Add a project", "Robots", "always", "never")
    return Move(save, "Saved Robots", counted)


async def hearts_pass(scene):
    return scene.table_move(await scene.table("hearts"), "You passed", scene.mary)


async def hearts_card(scene, *, solo=False):
    players = await (await scene.table("hearts", solo=solo)).pass_cards()
    [member] = players.due
    card = choose_move(players.screen_of(member))
    return scene.table_move(players, card, member, card)


async def solo_hearts(scene):
    return await hearts_card(scene, solo=True)


async def eights(scene):
    players = await scene.table("eights")
    return scene.table_move(players, "You drew", *players.due, "Draw")


async def blackjack(scene):
    def both_have_a_turn():
        table, mary = scene.game(), Member(scene.mary.id, scene.mary.name)
        return table.awaited == (0,) and table.play(mary, "stand", table.since).awaited == (1,)

    players = await scene.table("blackjack")
    while not both_have_a_turn():  # A hand of 21 has none.
        await players.play()
    return scene.table_move(players, f"{SEAT_EMOJI[1]} **", scene.mary, "Stand")


async def bluff(scene):
    players = await scene.table("bluff")
    return scene.table_move(players, " bet a chip", *players.due, "Bet")


async def opened_by_mary(discord, storage, where=None):
    """Who opens is drawn, so new members deal until it is Mary. Each seat has its own token."""
    while True:
        scene = Scene(discord, storage, where)
        bluff = await scene.table("bluff")
        if bluff.due == [scene.mary]:
            discord.delete(bluff.seats[scene.jack])
            bluff.seats[scene.jack] = await scene.press(scene.jack, bluff.board.latest, "My hand")
            return scene, bluff


AT_TABLES = (hearts_card, eights, blackjack, bluff)
ALONE = (deal, missing, trick, daily, settings, solo_hearts)
ANYWHERE = (*ALONE, wrong_race_guess, race_win, duel, series, join, hearts_pass, *AT_TABLES)
EVERY_GAME = (*ANYWHERE, tournament, projects)
# Each of these ends its step, so its button is out of date once it has counted.
STEPS = (race_win, duel, series, tournament, trick, daily, *AT_TABLES)


class Moves:
    """Several games' moves. A failed check names the game."""

    def __init__(self, storage, moves):
        self._storage = storage
        self._moves = moves

    @classmethod
    async def ready(cls, discord, storage, games=EVERY_GAME, **setting):
        moves = await asyncio.gather(*(game(Scene(discord, storage, **setting)) for game in games))
        return cls(storage, {game.__name__: move for game, move in zip(games, moves, strict=True)})

    def send(self, *faults):
        return [move.make().suffer(*faults) for move in self._moves.values()]

    async def make(self, *faults):
        """/missing says that it is thinking if it has to wait, and answers afterwards."""
        return await asyncio.gather(*(one.completed() for one in self.send(*faults)))

    def assert_shown(self, interactions):
        for (name, move), interaction in zip(self._moves.items(), interactions, strict=True):
            answer = interaction.message
            assert move.shows in " ".join([answer.text, *answer.alt_texts]), name

    def assert_counted(self, times):
        counted = {name: move.counted() for name, move in self._moves.items()}
        assert counted == dict.fromkeys(counted, times)
        assert accounts.discrepancies(self._storage) == []

    async def assert_they_work(self, *faults):
        """Each is answered with its screen, and counts once."""
        interactions = await self.make(*faults)
        self.assert_shown(interactions)
        self.assert_counted(1)
        return interactions
