"""Recompute all that games earn from the stored games alone, and compare it with the tables."""

from collections import Counter, defaultdict
from datetime import timedelta

from bot.store import schema
from bot.store.schema import NO_SERVER
from tests.verifier import champion, duel_cards
from tests.wire.storage import state_of
from tests.wire.tables import GAMES

FACES = ["Jack", "Queen", "King", "Ace"]
SEASON = 1  # Nobody resets the boards.
TALLY = ("wins", "losses", "draws", "voids")
DAY = timedelta(days=1)


def results(secret, label):
    """For the left and the right player, by the verifier that shares no code with the bot."""
    cards = duel_cards(secret, label)
    left, right = (FACES.index(card.split()[0]) for card in cards)
    if left == right:
        return ("voids", "voids") if cards[0] == cards[1] else ("draws", "draws")
    return ("wins", "losses") if left > right else ("losses", "wins")


class Accounts:
    """Each table as a Counter, keyed by a row's key and then a column's name."""

    def __init__(self, games):
        self.totals, self.rivalries, self.scores, self.streaks = (Counter() for _ in range(4))
        self.table_records = Counter()
        self._dailies = defaultdict(list)
        for row in games:
            self._count(row.kind, state_of(row), row.guild_id)
        for member, dailies in self._dailies.items():
            self._count_days(member, dailies)

    def _count(self, kind, state, server):
        if kind in ("duel", "tournament"):
            is_ranked = kind == "tournament" or not state.against_house
            for game in state.games:
                left, right = results(state.secret, game.label)
                self._count_game(game.left.id, game.right.id, server, left, is_ranked)
                self._count_game(game.right.id, game.left.id, server, right, is_ranked)
        if kind == "tournament" and state.is_over and len(state.entrants) > 2:
            winner = champion(state.secret, state.start_id, state.entrants, dict(state.withdrawals))
            self._count_feat(winner.id, server, "titles")
        if kind == "deal" and state.winner not in (None, state.dealer):
            self._count_feat(state.winner.id, server, "races")
        if kind in GAMES and state.position:
            self._count_table(kind, state, server)
        if kind == "daily":
            self._dailies[state.player.id].append((server, state))

    def _count_game(self, member, rival, server, result, is_ranked):
        self.totals[member, server, result] += 1
        self.rivalries[member, server, rival, result] += 1
        streak, best = (member, server, "streak"), (member, server, "best_streak")
        self.totals[streak] = 0 if result == "losses" else self.totals[streak] + (result == "wins")
        self.totals[best] = max(self.totals[best], self.totals[streak])
        if result == "wins" and is_ranked and server != NO_SERVER:
            self.scores[member, server, SEASON, "wins", "score"] += 1

    def _count_table(self, game, table, server):
        *_, position = table.history()
        sign = -1 if game in ("hearts", "eights") else 1
        merits = {n: sign * score for n, score in enumerate(position.scores)}
        merits = {n: merit for n, merit in merits.items() if n not in table.resigned}
        if game == "blackjack":
            merits["the dealer"] = 0
        for number in table.took_part if position.is_over else ():
            others = (merit for n, merit in merits.items() if n != number)
            has_won = number in merits and all(merits[number] > other for other in others)
            member = table.lobby.players[number]
            self.table_records[member.id, server, game, "played"] += 1
            self.table_records[member.id, server, game, "won"] += has_won

    def _count_feat(self, member, server, board):
        self.totals[member, server, board] += 1
        if server != NO_SERVER:
            self.scores[member, server, SEASON, board, "score"] += 1

    def _count_days(self, member, dailies):
        days, best, last = 0, 0, None
        for _, daily in dailies:
            scores = [right for _, right in daily.tries]
            if 4 in scores or len(scores) == 3:
                goes_on = last and (
                    last.day == daily.day - DAY or daily.finished_at - last.finished_at <= 2 * DAY
                )
                days, last = (days if goes_on else 0) + 1 if 4 in scores else 0, daily
                best = max(best, days)
        self.streaks.update({(member, "days"): days, (member, "best"): best})
        for server in {server for server, _ in dailies} - {NO_SERVER}:
            self.scores[member, server, SEASON, "daily", "score"] = days


def discrepancies(storage, crowded=()):
    """Where the tables differ from what the games earned.

    A winning streak depends on the order of the games, which is not stored. So it is left out for
    the `crowded` servers, where a member may have played several at once.
    """
    expected = Accounts(storage.rows(schema.games))
    counted = {
        schema.totals: (*TALLY, "titles", "races", "streak", "best_streak"),
        schema.rivalries: TALLY,
        schema.scores: ("score",),
        schema.streaks: ("days", "best"),
        schema.table_records: ("played", "won"),
    }
    found = []
    for table, columns in counted.items():
        earned, stored = getattr(expected, table.name), Counter()
        for row in storage.rows(table):
            key = row[: len(table.primary_key)]
            if table is schema.scores and row.board in GAMES:
                continue  # A rating depends on the order of the games too.
            stored.update({(*key, column): getattr(row, column) for column in columns})
        found += [
            f"{table.name} {key}: {stored[key]} stored, {earned[key]} earned"
            for key in stored.keys() | earned.keys()
            if stored[key] != earned[key] and not (key[-1].endswith("streak") and key[1] in crowded)
        ]
    return found
