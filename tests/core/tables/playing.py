"""Tables to test with, and members who make any legal move."""

from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256

from core.games.tables.blackjack import Blackjack, BlackjackTable
from core.games.tables.bluff import Bluff, BluffTable
from core.games.tables.eights.rules import Eights, EightsTable
from core.games.tables.hearts.rules import Hearts, HeartsTable, pass_of
from core.games.tables.table import Table
from core.games.tables.view import Stage
from core.members import Member, with_members

NOW = datetime(2027, 1, 2, 20, tzinfo=UTC)
NAMES = ("Mary", "Omar", "Ines", "Kenji", "Lena", "Tariq", "Wen")
MEMBERS = tuple(Member(number, name) for number, name in enumerate(NAMES, 1))
BYSTANDER = Member(99, "Zoe")
GAMES = {"hearts": Hearts(), "eights": Eights(), "blackjack": Blackjack(), "bluff": Bluff()}
TYPES = {Hearts: HeartsTable, Eights: EightsTable, Blackjack: BlackjackTable, Bluff: BluffTable}


def secret_of(seed):
    return sha256(f"secret {seed}".encode()).hexdigest()


def lobby(rules, members=1, seed=0, **options):
    table = Table.open(rules, MEMBERS[0], secret_of(seed), NOW, **options)
    for member in MEMBERS[1:members]:
        table = table.join(member, NOW)
    return table


def started(rules, members=2, seed=0, **options):
    """Dealt, and with every member's seat open."""
    table = lobby(rules, members, seed, **options).start(MEMBERS[0], NOW)
    for member in table.lobby.players:
        table = table.take_seat(member, NOW)
    return table


def deleted(table, member):
    return with_members(table, lambda one: Member(-one.id, "") if one == member else one)


def any_move(view, rng):
    if getattr(view, "is_passing", False):
        return pass_of(rng.sample(view.legal, 3))
    return rng.choice(view.legal)


def moved(table, rng, now=NOW):
    """The table after one press by a member: a legal move, or Next hand."""
    if table.stage is Stage.BETWEEN_HANDS:
        return table.next_hand(next(iter(table.attended.values())), now)
    member = rng.choice(table.due)
    table = table.take_seat(member, now)
    return table.play(member, any_move(table.seen_by(member).game, rng), now)


def course(table, rng):
    """The table now, and after each press until the game is over."""
    yield table
    while not table.is_over:
        table = moved(table, rng)
        yield table


def finished(table, rng):
    *_, last = course(table, rng)
    return last


def tricks_in(view):
    """The finished tricks of a hand of Hearts."""
    ends = range(4, len(view.played) + 1, 4)
    return [replace(view, played=view.played[:end]).last_trick for end in ends]
