"""The example in docs/architecture.md is a whole game, and a new game inherits what it promises."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

import discord
import pytest

from bot.runtime import incoming, replies, request, seats
from bot.runtime.game import Game
from bot.runtime.replies import Outcome, Where
from bot.service import client
from bot.ui import screen
from bot.ui.fitting import TEXT_BUDGET, fit
from bot.ui.screen import Button, Buttons, Screen, Text
from core import cards, messages
from core.cards import draws
from core.members import Member

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text(encoding="utf-8")


async def serve(club, monkeypatch, game):
    monkeypatch.setattr(client, "FEATURES", (*client.FEATURES, game))
    await club.restart()


async def delete(club, member):
    form = await club.press(member, await club.run(member, "privacy"), "Delete")
    assert "Deleted" in (await club.fill(member, form, "delete")).lines


def stored(club):
    return club.database.run(lambda db: str(db.exec_driver_sql("SELECT state FROM games").all()))


def hand_in(seat):
    return [label for label in seat.buttons if label != "My hand"]


@pytest.fixture
async def table(club, monkeypatch):
    """The example's board, Mary's seat and Jack's."""
    names = {"dataclass": dataclass, "replace": replace, "discord": discord}
    for module in (cards, draws, messages, screen, replies, request, incoming, seats):
        names |= vars(module)
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], names)
    await serve(club, monkeypatch, names["games"])
    board = await club.run(club.mary, "hands", friend=club.jack)
    return board, *[await club.press(one, board, "My hand") for one in (club.mary, club.jack)]


async def test_both_seats_and_the_board_follow_a_move(club, table):
    board, marys, jacks = table
    assert (board.private, marys.private, hand_in(board)) == (False, True, [])
    assert len({*hand_in(marys), *hand_in(jacks)}) == 6

    after = await club.press(club.mary, marys, hand_in(marys)[0])
    assert hand_in(after) == hand_in(marys)[1:]
    assert club.now(board).lines == club.now(jacks).lines == after.lines
    assert "Jack is to play." in after.lines
    assert (hand_in(club.now(board)), hand_in(club.now(jacks))) == ([], hand_in(jacks))
    assert not after.result.followups


@pytest.mark.parametrize("loss", ["restart", "lapse"])
async def test_without_tokens_the_board_is_posted_afresh_and_the_next_player_pinged(
    club, table, loss
):
    _, marys, jacks = table
    await (club.restart() if loss == "restart" else club.wait(timedelta(minutes=16)))
    after = await club.press(club.mary, marys, hand_in(marys)[0])
    [board] = map(club.now, after.follow_ups)
    ping = f"<@{club.jack.id}> It is your turn. Press My hand."
    assert (board.private, board.lines, hand_in(board)) == (False, [ping, *after.lines], [])

    jacks = await club.press(club.jack, board, "My hand")
    last = await club.press(club.jack, jacks, hand_in(jacks)[0])
    assert club.now(board).lines == club.now(marys).lines == last.lines
    assert not last.follow_ups


async def test_delete_leaves_the_game_to_the_other_player_without_the_name(club, table):
    board, *_ = table
    await delete(club, club.mary)
    assert "A former member is to play." in (await club.press(club.jack, board, "My hand")).lines
    assert not re.search(f"Mary|former|{club.mary.id}", await stored(club))


@dataclass(frozen=True)
class Scored(Member):
    score: int = 0


@dataclass(frozen=True)
class Pile:
    turned: int = 0
    seats: tuple[tuple[Scored, ...], ...] = ()


async def test_delete_finds_people_by_type_and_spares_a_game_that_they_only_pressed(
    club, monkeypatch
):
    buttons = Buttons(Button("Turn", "turn"), Button("Sit", "sit"))
    piles = Game("pile", Pile, lambda pile: Screen(Text(str(pile.turned)), buttons))
    piles.move("turn")(lambda pile, tx: Outcome(replace(pile, turned=pile.turned + 1)))
    piles.move("sit")(
        lambda pile, tx: Outcome(replace(pile, seats=((Scored(tx.member.id, tx.member.name, 7),),)))
    )

    @piles.command("A pile")
    def pile(tx: request.Transaction):
        return piles.open(tx, Pile()).show(Where.PUBLIC)

    await serve(club, monkeypatch, piles)
    shown = await club.press(club.jack, await club.run(club.mary, "pile"), "Turn")
    await delete(club, club.jack)
    shown = await club.press(club.ace, shown, "Sit")
    await delete(club, club.ace)
    assert "Ace" not in await stored(club)
    assert '"score":7' in await stored(club)
    assert (await club.press(club.mary, shown, "Turn")).lines == ["2"]


def test_an_action_that_no_custom_id_can_hold_is_refused_at_once():
    with pytest.raises(ValueError, match="custom id"):
        Game("pile", Pile, Screen).move("play:card")(Outcome)


def test_many_short_blocks_are_cut_to_fit():
    written = fit([Text("x" * 20)] * 200, [])
    assert len("\n".join(filter(None, written))) <= TEXT_BUDGET
    assert (written[0], written[-1]) == ("x" * 20, "")
    assert "-# The list is cut here." in written
