"""One member's way through every command and button.

A visit yields a name and an interaction, and is sent back the message or form that answered it.
"""

import random
from io import BytesIO
from zipfile import ZipFile

from core.cards import STANDARD_DECK
from tests.benchmarks.table_visit import manage, tables
from tests.bot.club import absent_from, cards_in, typed
from tests.core.marking.students import UNICODE, class_archive
from tests.core.rosters import as_csv, as_xlsx, roster
from tests.wire.files import Upload

TRICK_MOVE = "trick: Column (21 cards)"


def visit(discord, me, rival, others):
    command, press, submit = discord.command, discord.press, discord.submit

    def guess(who, shown, name, cards):
        form = yield f"{name}: Guess", press(who, shown, "Guess")
        outcome = "right" if cards == absent_from(shown.alt_texts[0]) else "wrong"
        return (yield f"{name}: a {outcome} guess", submit(who, form, typed(cards)))

    deal = yield "/deal", command(me, "deal")
    held, missing = cards_in(deal.alt_texts[0]), absent_from(deal.alt_texts[0])
    yield "deal: Text", press(me, deal, "Text")
    yield from guess(rival, deal, "deal", held[:4])
    yield "deal: Sort", press(me, deal, "Sort")
    yield "/missing (the latest deal)", command(me, "missing")
    yield from guess(rival, deal, "deal", missing)
    deal = yield "deal: Deal again", press(me, deal.latest, "Deal again")
    yield "deal: Show missing", press(me, deal, "Show missing")

    some = random.sample(STANDARD_DECK, random.randint(40, 51))
    yield "/missing cards (typed)", command(me, "missing", cards=typed(some))
    upload = Upload("hand.txt", "".join(f"{card.classic}\n" for card in some).encode())
    report = yield "/missing file (one deck)", command(me, "missing", file=upload)
    boxful = random.sample(STANDARD_DECK * 8, 400)
    rows = "".join(f"{n};{card.suit.plural};{card.rank.symbol}\n" for n, card in enumerate(boxful))
    upload = Upload("box.csv", f"id;suit;rank\n{rows}".encode("utf-16"))
    yield (
        "/missing file (eight decks, a UTF-16 table)",
        command(me, "missing", file=upload, packs=8),
    )
    draft = yield (
        "/missing cards (a draft)",
        command(me, "missing", cards=f"{typed(some)}, lent: 4S"),
    )
    yield "missing: Edit", press(me, draft, "Edit")
    yield "missing: Confirm", press(me, draft, "Confirm")
    yield "missing: Sort", press(me, report, "Sort")
    yield "missing: Share", press(me, report, "Share")

    daily = yield "/daily", command(me, "daily")
    yield from guess(me, daily, "daily", cards_in(daily.alt_texts[0])[:4])
    daily = yield from guess(me, daily, "daily", absent_from(daily.alt_texts[0]))
    yield "daily: Share", press(me, daily, "Share")

    yield from _duels(discord, me, rival, others)
    yield from _tricks(discord, me)
    yield from tables(discord, me, rival)
    yield from _the_rest(discord, me, rival)


def _duels(discord, me, rival, others):
    command, press = discord.command, discord.press
    duel = yield "/duel opponent", command(me, "duel", opponent=rival)
    duel = yield "duel: Take left", press(rival, duel, "Take left")
    yield "duel: Verify", press(me, duel, "Verify")
    duel = yield "duel: Rematch", press(me, duel, "Rematch")
    yield "duel: Decline", press(rival, duel, "Decline")
    series = yield "/duel best_of", command(me, "duel", opponent=discord.bot_member, best_of="5")
    series = yield "series: Take right", press(me, series, "Take right")
    yield "series: Next game", press(me, series, "Next game")

    table = yield "/duel (open table)", command(me, "duel")
    for member in (rival, *others):
        yield "tournament: Join", press(member, table, "Join")
    yield "tournament: Leave", press(rival, table, "Leave")
    table = yield "tournament: Start (8 entrants)", press(me, table, "Start")
    for _ in range(2):
        table = yield "tournament: Next round", press(me, table, "Next round")
    for label in ("My games", "Bracket", "Verify"):
        yield f"tournament: {label}", press(me, table, label)

    place = discord.thread(discord.home)
    table = yield "/duel starts_in", command(me, "duel", place=place, starts_in=90, seats=8)
    for member in others:
        yield "tournament: Join", press(member, table, "Join")
    offer = yield "/duel (one is unfinished)", command(me, "duel", place=place)
    spare = yield "tournament: New table", press(me, offer, "New table")
    shown = yield "tournament: Manage", press(me, spare, "Manage")
    shown = yield "tournament: Other tables", press(me, shown, "Other tables")
    yield (
        "tournament: another table",
        discord.select(me, shown, shown.menus[0]["options"][0]["value"]),
    )
    table = yield "tournament: Resume", press(me, offer, "Resume")
    yield from manage(discord, me, table, others[0], "tournament")


def _tricks(discord, me):
    command, press = discord.command, discord.press
    for size, rounds in ((21, 3), (27, 3), (49, 2), (52, 3)):
        shown = yield "/trick", command(me, "trick", kind=f"{size} cards")
        if size == 27:
            form = yield "trick: Choose a position", press(me, shown, "Choose a position")
            shown = yield "trick: a position", discord.submit(me, form, str(random.randint(1, 27)))
        yield "trick: Show deck", press(me, shown, "Show deck")
        shown = yield f"trick: Start ({size} cards)", press(me, shown, "Start")
        shown = yield f"trick: Column ({size} cards)", press(me, shown, "Column 1")
        shown = yield "trick: Undo", press(me, shown, "Undo")
        offer = yield "/trick (under way)", command(me, "trick")
        shown = yield "trick: Resume", press(me, offer, "Resume")
        card = random.choice(cards_in(shown.alt_texts[0]))
        for to_go in range(rounds, 0, -1):
            columns = shown.alt_texts[0].split("Column ")[1:]
            column = next(at for at, names in enumerate(columns) if card in cards_in(names))
            name = f"trick: Column ({size} cards)" if to_go > 1 else "trick: Column (the reveal)"
            shown = yield name, press(me, shown, f"Column {column}")
        page = yield "trick: Explain", press(me, shown, "Explain")
        yield "trick: Explain, Next", press(me, page, "Next")
    shown = yield "trick: Play again", press(me, shown, "Play again")
    yield "trick: Start (52 cards)", press(me, shown, "Start")
    offer = yield "/trick (under way)", command(me, "trick")
    yield "trick: Start over", press(me, offer, "Start over")


def _seasons(discord, me, place):
    command, press, select, submit = discord.command, discord.press, discord.select, discord.submit
    for winner in map(discord.member, ("Ann", "Omar")):
        deal = yield None, command(discord.member("Jack"), "deal", place=place)
        form = yield None, press(winner, deal, "Guess")
        yield None, submit(winner, form, typed(absent_from(deal.alt_texts[0])))
    board = yield None, command(me, "leaderboard", place=place)
    board = yield None, press(me, board, "Races won")
    yield "leaderboard: Export", press(me, board, "Export")
    shown = yield "leaderboard: Remove", press(me, board, "Remove")
    chosen = shown.menus[0]["options"][0]["value"]
    shown = yield "leaderboard: a member to remove", select(me, shown, chosen)
    form = yield None, press(me, shown, "Remove")
    yield "leaderboard: Remove, confirmed", submit(me, form, "remove")
    form = yield "leaderboard: Reset", press(me, board, "Reset")
    board = yield "leaderboard: Reset, confirmed", submit(me, form, "reset")
    yield "leaderboard: a past season", select(me, board, "Season 1")


def _teaching(discord, me):
    archive, _ = class_archive(30, seed=me.id, encodings=UNICODE)
    with ZipFile(BytesIO(archive)) as files:
        texts = [files.read(name) for name in files.namelist() if name.endswith(".txt")]
    output = Upload("output.txt", random.choice(texts))
    yield "/check (one output)", discord.command(me, "check", file=output)
    yield "/check (a class of 30)", discord.command(me, "check", file=Upload("lab.zip", archive))
    rows = roster(random.randint(25, 35), columns=8)
    for upload in (Upload("class.csv", as_csv(rows, ";")), Upload("class.xlsx", as_xlsx(rows))):
        name = f"/eligible roster (a class of 30, {upload.name.removeprefix('class')})"
        yield name, discord.command(me, "eligible", roster=upload)


def _the_rest(discord, me, rival):
    command, press, submit = discord.command, discord.press, discord.submit
    shown = yield "/eligible", command(me, "eligible")
    shown = yield "eligible: a status", press(me, shown, "Undergraduate Student")
    form = yield "eligible: a project", press(me, shown, "Project B")
    yield "eligible: a GPA", submit(me, form, "3,6")
    yield "eligible: autocomplete", discord.autocomplete(me, "eligible", "project", "b")

    yield "/stats", command(me, "stats")
    yield "/stats member", command(me, "stats", member=rival)
    board = yield "/leaderboard", command(me, "leaderboard")
    yield "leaderboard: Next", press(me, board, "Next")
    yield "leaderboard: another board", press(me, board, "Daily streaks")

    own_server = discord.server_channel(has_bot=False)
    shown = yield "/projects", command(me, "projects", place=own_server)
    form = yield "projects: Add a project", press(me, shown, "Add a project")
    shown = yield "projects: a form", submit(me, form, "Art", "9 hours and GPA above 3", "always")
    shown = yield "projects: open one", discord.select(me, shown, "Art")
    form = yield "projects: Remove", press(me, shown, "Remove")
    yield "projects: Remove, confirmed", submit(me, form, "remove")
    yield from _seasons(discord, me, own_server)
    yield from _teaching(discord, me)

    shown = yield "/help", command(me, "help")
    yield "help: the commands", press(me, shown, "What each command does")
    shown = yield "/settings", command(me, "settings")
    yield "settings: a change", press(me, shown, "Four colours")
    yield "settings: a language", discord.select(me, shown, "en")
    yield "/deal (four colours)", command(me, "deal")
    shown = yield "/privacy", command(me, "privacy")
    yield "privacy: Export", press(me, shown, "Export")
    form = yield "privacy: Delete", press(me, shown, "Delete")
    yield "privacy: Delete, confirmed", submit(me, form, "delete")
