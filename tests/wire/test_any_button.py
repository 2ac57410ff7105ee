"""Any button of any earlier screen, pressed by anyone who can see it, at any later time."""

import asyncio
import os
from contextlib import AsyncExitStack
from datetime import timedelta

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    rule,
    run_state_machine_as_test,
)

from bot.runtime import address
from tests.bot.club import absent_from, typed, word_asked
from tests.limits import Part
from tests.wire.files import Upload
from tests.wire.loopback import LoopbackDiscord
from tests.wire.process import BotProcess
from tests.wire.tables import GAMES, Players, is_over

COMMANDS = [
    *((name, {}) for name in ("deal", "daily", "duel", "trick", "missing", "eligible")),
    *((name, {}) for name in ("stats", "leaderboard", "settings", "projects", "privacy")),
    ("daily", {"game": "Hearts"}),
    ("missing", {"cards": "AS AS Joker"}),
    ("missing", {"cards": "all spades, all hearts, all clubs, 2D (torn), 3D"}),  # has two menus
    ("duel", {"opponent": 1}),
    ("duel", {"opponent": 2, "best_of": "3"}),
    ("trick", {"kind": "27 cards", "private": True}),
    ("trick", {"kind": "49 cards"}),
    *((name, {"solo": solo}) for name in ("hearts", "eights", "blackjack") for solo in (0, 1)),
    ("duel", {"opponent": 1, "bluff": True}),
    ("duel", {"starts_in": 5, "seats": 2}),
    ("hearts", {"starts_in": 5}),
]
ENTRIES = [
    "7",
    "3,6",
    "always",
    "12 hours and gpa over 3",
    "AS KH QD JC",
    "@everyone *",
    "the answer",
]
# The cards differ from run to run, so a choice is a number that is taken modulo what there is.
picks = st.integers(0, 10_000)
some_presses = st.lists(st.tuples(st.just(0) | picks, picks, picks), min_size=6, max_size=12)


def pick(options, number):
    return options[number % len(options)]


def filled_in(field, entry):
    if field["type"] == Part.TEXT_INPUT:
        return entry[: field["max_length"]] or "x"
    if field["type"] == Part.FILE_UPLOAD and entry == "7":
        return Upload("cards.txt", b"AS KH")
    return None  # which leaves it as the form had it


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="the bot is stopped with a POSIX signal")
def test_every_press_is_answered(tmp_path):
    with asyncio.Runner() as runner:
        stack = AsyncExitStack()
        discord = runner.run(stack.enter_async_context(LoopbackDiscord(keep_files=False)))
        bot = runner.run(stack.enter_async_context(BotProcess(discord, tmp_path)))
        pressed, features = set(), set()
        tables = ((game, moves) for moves in (1, 60, 4, 9) for game in GAMES)

        class Club(RuleBasedStateMachine):
            def __init__(self):
                super().__init__()
                self.place = discord.server_channel(has_bot=False)
                self.members = [discord.member(name, manage_guild=True) for name in "ABC"]
                self.screens, self.forms = [], []

            def teardown(self):
                """Nothing that was pressed has led to a failure behind the answer."""
                assert "Traceback" not in bot.log, bot.log

            def answered(self, act):
                async def send():
                    discord.clock.advance(timedelta(seconds=1))
                    return await act().completed()

                done = runner.run(send())
                assert done.answered
                if done.modal:
                    self.forms.append((done.member, done.modal))
                else:
                    assert "went wrong" not in done.message.text, bot.log
                    assert "do not know that button" not in done.message.text
                    self.screens += [one for one in done.shown if one.buttons]

            @initialize(command=st.sampled_from(COMMANDS), presses=some_presses)
            def open(self, command, presses):
                if table := next(tables, None):
                    self.sit_down(*table)
                    self.press(presses * 2)
                self.use(command, 0)

            @rule(command=st.sampled_from(COMMANDS), who=picks)
            def use(self, command, who):
                name, options = command
                if "opponent" in options:
                    options = options | {"opponent": self.members[options["opponent"]]}
                member = pick(self.members, who)
                self.answered(lambda: discord.command(member, name, place=self.place, **options))

            def sit_down(self, game, moves):
                """Chance alone seldom gets past a lobby. This leaves screens from all of a game."""
                members = self.members[: 2 if game == "bluff" else 3]
                players = Players(discord, game, members, discord.thread(self.place))
                runner.run(players.start())
                for _ in range(moves):
                    if not is_over(players.screens[0]):
                        discord.clock.advance(timedelta(seconds=1))
                        runner.run(players.play())
                        self.screens += players.screens

            @rule(presses=some_presses)
            def press(self, presses):
                """Half are on the newest screen, so that games are played to their ends too."""
                for age, which, who in presses if self.screens else ():
                    self.press_one(pick(self.screens[::-1], age), which, who)

            def press_one(self, screen, which, who):
                member = screen.owner or pick(self.members, who)
                labels = [
                    label for label, part in screen.buttons.items() if not part.get("disabled")
                ]
                choices = [(label, None) for label in labels] + [
                    (one["label"], number)
                    for number, menu in enumerate(screen.menus)
                    for one in menu["options"]
                ]
                label, number = pick(choices, which)
                if number is None:
                    self.answered(lambda: discord.press(member, screen, label))
                    features.add(address.parse(screen.buttons[label]["custom_id"])[0].feature)
                else:
                    menu = screen.menus[number]
                    options = [one["label"] for one in menu["options"]]
                    at = options.index(label)
                    chosen = (options * 2)[at : at + (menu.get("min_values") or 1)]
                    self.answered(lambda: discord.select(member, screen, *chosen, menu=number))
                pressed.add(label)

            @rule(which=picks, entry=st.sampled_from(ENTRIES))
            def submit(self, which, entry):
                if not self.forms:  # A precondition may not depend on the cards.
                    return
                member, form = pick(self.forms, which)
                alts = form.post.latest.alt_texts if form.post else []
                if entry == "the answer" and alts:
                    entry = typed(absent_from(alts[0])[:4])
                if (
                    entry == "the answer"
                    and len(form.inputs) == 1
                    and "confirm" in str(form.inputs)
                ):
                    entry = word_asked(form.payload)
                entries = [filled_in(field, entry) for field in form.inputs.values()]
                self.answered(lambda: discord.submit(member, form, *entries))

            @rule(minutes=st.sampled_from([3, 3, 16, 25 * 60]))
            def wait(self, minutes):
                discord.clock.advance(timedelta(minutes=minutes))

        try:
            run_state_machine_as_test(
                Club,
                settings=settings(
                    max_examples=24,
                    stateful_step_count=40,
                    phases=[Phase.generate],
                    suppress_health_check=list(HealthCheck),
                ),
            )
        finally:
            runner.run(stack.aclose())
    assert len(pressed) >= 25
    assert features >= set(GAMES)
    assert not discord.audit.findings()
