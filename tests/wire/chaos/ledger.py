"""The members' own record of their moves, replayed through the rules and held against the store."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.store import schema
from core.cards.draws import commitment
from core.errors import RuleError
from core.games.deal import Deal
from core.games.tables.table import Table
from core.games.tournament import Tournament
from core.language import ENGLISH
from tests.verifier import duel_cards
from tests.wire.chaos.secrecy import leaks
from tests.wire.storage import state_of


@dataclass
class Story:
    """One game. Each move is a list of the ways in which it may have gone, of which one did."""

    opening: Callable  # from the stored state, for its secret, to the state at the start
    moves: list = field(default_factory=list)
    last_seen: str | None = None  # None if the opening was never acknowledged
    interactions: list = field(default_factory=list)

    def courses(self, stored):
        """For each state in which the game may have ended, the states that lead there."""
        courses = [[self.opening(stored)]]
        for ways in self.moves:
            before, courses = courses, []
            for course in before:
                for way in ways:
                    with suppress(RuleError):
                        after = way(course[-1])
                        if all(after != other[-1] for other in courses):
                            courses.append([*course, after])
        return courses

    def public_messages(self):
        return [one for each in self.interactions for one in each.shown if not one.private]


def unchanged(state):
    return state


class Ledger:
    def __init__(self):
        self.stories = {}  # by game id
        self.four_colour = {}  # each member's last acknowledged setting

    def discrepancies(self, storage):
        rows = {row.id: row for row in storage.rows(schema.games)}
        found = [f"nobody opened game {game}" for game in rows.keys() - self.stories.keys()]
        for game, story in self.stories.items():
            if game in rows:
                found += _differences(rows[game], story)
            elif story.last_seen is not None:
                found.append(f"game {game} is lost")
        chosen = {row.member_id: row.four_colour for row in storage.rows(schema.preferences)}
        if chosen != self.four_colour:
            found.append(f"settings: {chosen} stored, {self.four_colour} chosen")
        return found


def _differences(row, story):
    stored = state_of(row)
    courses = story.courses(stored)
    course = course_to(stored, courses)
    if not course:
        endings = [one[-1] for one in courses]
        yield f"{row.kind} {row.id} is not the replay of its moves: {stored} against {endings}"
    elif isinstance(stored, Table):
        yield from leaks(row.kind, course, story.public_messages())
    if isinstance(stored, Table) and [None, *stored.history()][-1] != stored.position:
        yield f"{row.kind} {row.id} is not where its history leads: {stored}"
    if row.kind in ("duel", "tournament") and story.last_seen:
        shown = [commitment(stored.secret)]
        if stored.games and "matches and" not in story.last_seen:
            shown += duel_cards(stored.secret, stored.games[-1].label)
        if row.kind == "duel" and stored.games:
            shown += map(ENGLISH.text, stored.games[-1].drawn())
        if not all(words in story.last_seen for words in shown):
            yield f"{row.kind} {row.id} is not what its players saw: {story.last_seen!r}"


def course_to(stored, courses):
    return next((one for one in courses if _in_order(one[-1]) == _in_order(stored)), None)


def _in_order(state):
    """Members who join or guess at the same moment may be counted in any order."""
    if isinstance(state, Table):
        return replace(state, ratings=None)  # They depend on the members' other games.
    if isinstance(state, Tournament):
        return replace(state, lobby=replace(state.lobby, players=sorted(state.entrants, key=repr)))
    if isinstance(state, Deal):
        return replace(state, misses=sorted(state.misses, key=repr))
    return state
