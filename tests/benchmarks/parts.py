"""The CPU of each core operation, picture and card list by itself, worst first.

python -m tests.benchmarks.parts
"""

import secrets
import time
from datetime import UTC, datetime
from statistics import median

from core.cards import STANDARD_DECK, classic, sorted_pack
from core.eligibility import projects
from core.eligibility.rules import CLASSIC_PROJECTS, Fact, read_number
from core.games.daily import Daily
from core.games.deal import Cut
from core.games.duel import Duel, Side
from core.games.lobby import Lobby
from core.games.tournament import Tournament
from core.games.trick import Kind, Setup, Trick
from core.members import Member
from core.missing.audit import Audit
from tests.benchmarks import card_lists, pictures

NOW = datetime.now(UTC)
MEMBERS = tuple(Member(number, f"Member {number}") for number in range(256))
ONE, OTHER = MEMBERS[:2]
DEALT = Cut.of("any").dealt
SECONDS_EACH = 0.3


def fresh():
    return secrets.token_hex(32)


def trick(kind):
    answers = (1,) * kind.grid.method.rounds
    setup = Setup("Mary", kind, 14 if kind is Kind.POSITION else None)
    return lambda: Trick(fresh(), ONE, setup, True, answers).layouts


def tournament(size):
    lobby = Lobby(ONE, MEMBERS[:size], size, NOW, has_started=True)
    return lambda: Tournament(fresh(), lobby, 1, (size - 1).bit_length()).champion


CHALLENGE = Lobby.open(ONE, 2, NOW, invited=OTHER)
CORE = {
    "deal": lambda: Cut.of(fresh()).hands,
    "sort 48 cards": lambda: sorted_pack(DEALT),
    "missing cards, with the file": lambda: classic.report_file(Audit.of(DEALT, "Mary").missing),
    "suggest a deck": lambda: Audit.of(DEALT, "Mary").better_fit(),
    "daily deal and a guess": lambda: Daily.open(fresh(), ONE, NOW, 0).guess(DEALT[:4], NOW),
    "duel": lambda: Duel(fresh(), CHALLENGE).take(OTHER, Side.LEFT, NOW).games[0].lines(),
    **{f"whole tournament of {size}": tournament(size) for size in (8, 256)},
    **{f"whole trick, {kind}": trick(kind) for kind in Kind},
    "columns as text": lambda: classic.columns(STANDARD_DECK[:21], 3),
    "eligibility": lambda: CLASSIC_PROJECTS[1].undergraduate.judge(
        {Fact.GPA: read_number(Fact.GPA, "3,6")}
    ),
    "read a project's rules": lambda: projects.read_project(
        "Art", "9 hours and GPA above 3", "never"
    ),
}


def measure(case):
    """The median in milliseconds, after as long again to warm up, and the last result."""
    times = []
    while sum(times) < 2 * SECONDS_EACH or len(times) < 6:
        started = time.process_time()
        result = case()
        times.append(time.process_time() - started)
    return 1000 * median(times[len(times) // 2 :]), result


if __name__ == "__main__":
    for title, cases in (
        ("core", CORE),
        ("picture", pictures.CASES),
        ("card list", card_lists.CASES),
    ):
        print(f"\n| {title} | CPU ms |\n|---|---|")
        measured = {name: measure(case) for name, case in cases.items()}
        for name, (milliseconds, result) in sorted(measured.items(), key=lambda row: -row[1][0]):
            size = f" ({len(result) / 1024:.0f} KiB)" if title == "picture" else ""
            print(f"| {name}{size} | {milliseconds:.3g} |")
