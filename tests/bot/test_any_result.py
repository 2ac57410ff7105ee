"""Whoever presses whatever, the last screen and the records tell one result, and a fair one.

The test knows only what members see. It notes who saw cards, pressed, left and was removed.
"""

import re
from datetime import timedelta
from random import Random

import pytest

from bot.store import ratings, standings, table_records
from core.games.ratings import Rating
from core.games.standings import Totals
from tests.bot.club import word_asked
from tests.bot.test_duel import forget
from tests.bot.test_results import ranking

GAMES = ("eights", "hearts", "bluff", "blackjack", "eights", "duel")
# How likely each button is. Any other is a move or a card, with the weight 12.
WEIGHTS = {
    **dict.fromkeys(("Text", "Rules", "Hint", "Review", "Bracket", "My games", "Decline"), 0.1),
    "Join": 12,
    "Start": 2,
    "Accept": 4,
    "My hand": 2,
    "Nudge": 3,
    "Play for them": 3,
    "Take a seat": 1,
    "Leave": 0.7,
    "Manage": 0.6,
    "Remove": 20,
    "Cancel table": 1,
    "Post it again": 2,
    "Other tables": 0,
}
TAKING_PART = {"Start", "Accept", "My hand", "Next hand", "Nudge", "Play for them", "Take a seat"}


class Game:
    """One table, from its command to its end."""

    def __init__(self, club, name, members, managers, rng):
        self.club, self.name, self.rng = club, name, rng
        self.members, self.managers = members, managers
        self.own = {member: [] for member in members}  # each one's private messages
        self.pressed, self.saw_cards, self.left = set(), set(), set()
        self.deleted, self.removed, self.rulings = set(), set(), []

    async def play(self):
        host, rival = self.rng.sample(self.members, 2)
        if self.name == "bluff":
            self.board = await self.club.run(host, "duel", opponent=rival, bluff=True)
        else:
            options = {"starts_in": 1} | ({"length": "one"} if self.name == "hearts" else {})
            self.board = await self.club.run(host, self.name, **options)
        for _ in range(1500):
            board = self.club.now(self.board)
            if "Verify" in board.buttons or not board.buttons:
                return board
            await self.anything(self.rng.choice(self.members), "Join" not in board.buttons)
            if len(self.removed | self.deleted) > len(self.members) - 2:
                break
        return None

    async def anything(self, member, has_started):
        luck = self.rng.random()
        if luck < 0.06:
            await self.club.wait(timedelta(seconds=61))
        elif luck < 0.066:
            await forget(self.club, member)
            self.deleted.add(member)
        else:
            shown = self.club.now(self.rng.choice([self.board, *self.own[member][-2:]]))
            await self.use(member, shown, has_started)

    async def use(self, member, shown, has_started):
        label, is_manage = None, "Post it again" in shown.buttons
        if shown.options and not ("Remove" in shown.buttons or self.rng.random() < 0.3):
            chosen = self.rng.sample(list(shown.options), 1 if is_manage else 3)
            answer = await self.club.choose(member, shown, *chosen)
        elif labels := [one for one in shown.buttons if WEIGHTS.get(one, 1)]:
            [label] = self.rng.choices(labels, [WEIGHTS.get(one, 12) for one in labels])
            answer = await self.club.press(member, shown, label)
        else:
            return
        was_form = bool(answer.form)
        if was_form:
            answer = await self.club.fill(member, answer, word_asked(answer.form))
        if answer.buttons or is_manage:
            self.note_messages(member, answer)
        if (answer.buttons or not answer.private) and not answer.aside:
            self.note_press(member, label, was_form)
        if was_form and is_manage and re.search("was removed|cancelled this", answer.text):
            self.note_ruling(member, answer, has_started)

    def note_messages(self, member, answer):
        for one in (answer, *answer.follow_ups):
            if one.private and one.buttons:
                self.own[member].append(one)
            if one.private and "Your hand" in one.alt:
                self.saw_cards.add(member)
            if not one.private and self.club.now(one).text:  # A ping is no board, unless edited.
                self.board = one

    def note_press(self, member, label, was_form):
        if label in TAKING_PART or label not in WEIGHTS:
            self.pressed.add(member)
        if label == "Join":
            assert member not in self.removed
        if label == "Leave" and was_form:
            self.pressed.add(member)
            self.left.add(member)
        if label == "My hand":
            self.left.discard(member)

    def note_ruling(self, member, answer, has_started):
        name = re.search(r"(\w+) was removed", answer.text)
        self.removed |= {one for one in self.members if name and one.name == name[1]}
        if has_started:
            guests = re.findall("and not counted: (.*)", self.club.now(self.board).text)
            assert member in self.managers or name[1] in guests[0]
            self.rulings.append(member)


def records(club, game, members):
    def read(db):
        return {
            one: (
                table_records.of_member(db, one.id, club.guild.id).get(game, (0, 0)),
                ratings.of_member(db, one.id, club.guild.id).get(game, Rating()),
                standings.totals_by_server(db, one.id).get(club.guild.id, Totals()).titles,
            )
            for one in members
        }

    return club.database.run(read)


def check(game, ending, before, after):
    """Returns the kinds of case that this game showed."""
    places = {name: int(place) for place, name in ranking(ending)}
    rated = [one for one in after if after[one][1].games > before[one][1].games]
    assert ending.text.count("wins the game") <= 1
    for member in set(game.rulings) - game.deleted:
        assert re.search(f"{member.name} (removed|cancelled)", ending.text)
    for member in set(game.members) - game.deleted:
        (played, won), old, titles = before[member]
        (now_played, now_won), new, now_titles = after[member]
        name, is_counted = member.name, now_played > played
        assert now_titles - titles == (f"### {name} wins the tournament!" in ending.text)
        if game.name == "duel":
            continue
        is_seated = bool(re.search(rf"{name}( 🤖)? ·", ending.text)) and "Verify" in ending.buttons
        is_finished = "cancelled this table" not in ending.text
        is_guest = bool(re.search(f"and not counted: .*{name}", ending.text))
        is_late = is_guest or f"{name} came too late" in ending.text
        is_excused = is_late or f"{name} took no part" in ending.text
        has_part = is_seated and is_finished and not is_excused
        assert now_played - played == has_part
        assert now_won - won == (f"### {name} wins the game!" in ending.text)
        told = re.search(rf"{name}'s rating: (\S+) → (\S+)", ending.text.replace(",", ""))
        changes = (old.points, new.points) if member in rated else None
        assert (told and (int(told[1]), int(told[2]))) == changes
        assert member in rated or new == old
        assert member in game.pressed or not is_counted
        assert is_counted or is_late or not (is_finished and member in game.saw_cards)
        assert is_counted or member not in rated
        assert (f"{name} resigned" in ending.text) == (is_finished and member in game.left)
        if member in game.left and places:
            resigned = re.findall(r"-# ([\w ]+)(?: \(\d\))? resigned", ending.text)
            stayed = places.keys() - set(resigned)
            assert all(places[name] > places[other] for other in stayed), ending.text
        if member in rated and places[name] == max(places.values()):
            assert new.points <= old.points
            yield "a rated last place"
    seen = ("resigned", "took no part", "removed", "cancelled", "former", "rating:", "tournament!")
    yield from (case for case in seen if case in ending.text)


async def play_night(club, seed, games):
    rng, cases = Random(seed), set()
    managers = [club.mary, club.member("Olga", roles=[club.manager])]
    members = [*managers, club.jack, club.ace, club.member("Zoe")]
    for number in range(games):
        game = Game(club, GAMES[number % len(GAMES)], members, managers, rng)
        await club.wait(timedelta(days=1))  # An unanswered challenge lapses.
        before = await records(club, game.name, members)
        ending = await game.play()
        after = await records(club, game.name, members)
        if ending:
            cases.update(check(game, ending, before, after))
    return cases


async def test_any_presses_give_one_fair_result(club):
    assert await play_night(club, seed=1, games=6) >= {"resigned", "rating:"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3])
async def test_any_presses_give_one_fair_result_over_many_games(club, seed):
    assert len(await play_night(club, seed, games=24)) >= 7
