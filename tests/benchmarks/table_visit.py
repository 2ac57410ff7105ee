"""A visit's way through the four table games.

All visits keep in step, so a move that the cards do not allow is yielded as None.
"""

from core.games.lobby import PATIENCE, Pace
from tests.wire.tables import Players, choose_move, moves_on


def tables(discord, me, rival):
    yield from _hearts_for_four(discord, me)
    yield from _managed_hearts(discord, me, rival)
    yield from _solo_hearts(discord, me)
    yield from _experts(discord, me)
    yield from _eights(discord, me)
    yield from _blackjack(discord, me)
    yield from _bluff(discord, me, rival)


def _hearts_for_four(discord, me):
    guests = [discord.member(name) for name in ("Jack", "Ann", "Omar")]
    members = [me, *guests]
    press, players = discord.press, Players(discord, "hearts", members)
    place = discord.thread(discord.home)  # so that the solo game is not offered this table
    board = yield "/hearts", discord.command(me, "hearts", place=place, length="One hand")
    yield "lobby: Join", press(guests[0], board, "Join")
    yield "lobby: Leave", press(guests[0], board, "Leave")
    for guest in guests:
        yield "lobby: Join", press(guest, board, "Join")
    yield "hearts: Rules", press(me, board, "Rules")
    start = press(me, board, "Start")
    players.board = yield "hearts: Start (four members)", start
    players.seats[me] = next(one for one in start.followups if one.private)
    for member in guests:
        players.seats[member] = yield "hearts: My hand", press(member, players.board, "My hand")
    yield "hearts: Text", press(me, players.seats[me], "Text")
    for member in members:
        yield "hearts: a pass (four members)", players.move(member)()
    for _ in range(48):
        yield "hearts: a card (four members)", players.move()()
    for label in ("Verify", "Rematch"):
        yield f"hearts: {label}", press(me, players.board.latest, label)


def _managed_hearts(discord, me, rival):
    press, place = discord.press, discord.thread(discord.home)
    board = yield "/hearts starts_in", discord.command(me, "hearts", place=place, starts_in=90)
    yield "lobby: Join", press(rival, board, "Join")
    board = yield None, press(me, board, "Start")
    yield from manage(discord, me, board, rival, "hearts")


def manage(discord, me, board, player, game):
    press, submit = discord.press, discord.submit
    shown = yield f"{game}: Manage", press(me, board, "Manage")
    shown = yield f"{game}: Remove a player", discord.select(me, shown, str(player.id))
    form = yield f"{game}: Remove", press(me, shown, "Remove")
    shown = yield f"{game}: Remove, confirmed", submit(me, form, "remove")
    yield f"{game}: Post it again", press(me, shown, "Post it again")
    form = yield f"{game}: Cancel table", press(me, shown, "Cancel table")
    yield f"{game}: Cancel, confirmed", submit(me, form, "cancel")


def _solo_hearts(discord, me):
    players = Players(discord, "hearts", [me])
    players.seats[me] = yield "/hearts solo", discord.command(me, "hearts", solo=True)
    for name in ("a pass", *["a card"] * 12, "Next hand"):
        yield f"hearts: {name} (solo)", players.move()()
    for label in ("Resume", "New table"):
        offer = yield "/hearts (under way)", discord.command(me, "hearts", solo=True)
        seat = yield f"hearts: {label}", discord.press(me, offer, label)
    form = yield "hearts: Leave (solo)", discord.press(me, seat, "Leave")
    yield "hearts: Leave, confirmed", discord.submit(me, form, "leave")


def _experts(discord, me):
    players, press = Players(discord, "hearts", [me]), discord.press
    options = {"place": discord.thread(discord.home), "solo": True, "level": "Expert"}
    seat = players.seats[me] = yield None, discord.command(me, "hearts", **options)
    yield "hearts: a pass (three Experts)", players.move()()
    yield "hearts: Hint", press(me, seat.latest, "Hint")
    for _ in range(12):
        yield "hearts: a card (three Experts)", players.move()()
    yield "hearts: Review", press(me, seat.latest, "Review")
    yield "/daily Hearts", discord.command(me, "daily", game="Hearts")


def _if_offered(discord, member, message, label):
    screen = message.latest
    return discord.press(member, screen, label) if label in screen.buttons else None


def _eights(discord, me):
    seat = yield "/eights solo", discord.command(me, "eights", solo=True)
    for _ in range(4):
        yield "eights: Draw (solo)", _if_offered(discord, me, seat, "Draw")
        yield "eights: Pass (solo)", _if_offered(discord, me, seat, "Pass")
        label = choose_move(seat.latest) if moves_on(seat.latest) else "Draw"
        card = None if label == "Draw" else label
        yield "eights: a card (solo)", _if_offered(discord, me, seat, card)
        yield "eights: a suit (solo)", _if_offered(discord, me, seat, "Spades")


def _blackjack(discord, me):
    seat = yield "/blackjack solo", discord.command(me, "blackjack", solo=True)
    for first in ("Hit", "Double") * 2:
        for label in ("Split", first, "Stand", "Stand", "Next hand"):
            yield f"blackjack: {label}", _if_offered(discord, me, seat, label)


def _bluff(discord, me, rival):
    players = Players(discord, "bluff", [me, rival])
    board = yield "/duel bluff", discord.command(me, "duel", opponent=rival, bluff=True)
    players.board = yield "bluff: Accept", discord.press(rival, board, "Accept")
    for member in (me, rival):
        opened = discord.press(member, players.board, "My hand")
        players.seats[member] = yield "bluff: My hand", opened
    for label in ("Check", "Bet", "Call", "Next hand", "Bet", "Fold", "Next hand"):
        yield f"bluff: {label}", players.move(label=label)()
    # The rival must be the one who waits: a late press gets its member's next ones refused.
    yield None, players.move(label="Check")() if rival in players.due else None
    # Only this press is late: if each visit moved the clock on, the others' tokens would lapse.
    late = 2 * PATIENCE[Pace.LIVE].total_seconds()
    for label in ("Nudge", "Play for them"):
        yield f"bluff: {label}", discord.press(rival, players.board.latest, label, late)
