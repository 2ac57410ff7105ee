"""A whole class at one table."""

import asyncio

from tests.verifier import champion
from tests.wire import accounts
from tests.wire.moves import Scene
from tests.wire.reading import BUSY, is_refusal
from tests.wire.storage import Storage
from tests.wire.waiting import eventually

SEATS = 256


def long_name(number):
    """Discord's 32 characters, each either four bytes long or doubled by escaping."""
    return f"{number:03}" + ("🂡" * 29, "*_`~|" * 5 + "@<#>", "🂡*" * 14 + "@")[number % 3]


async def test_256_who_join_at_once_are_all_seated_once_and_play_to_the_end(
    discord, new_bot, database_url
):
    await new_bot(DATABASE_URL=database_url).start()
    scene = Scene(discord, Storage(database_url))
    host, members = scene.mary, [discord.member(long_name(n)) for n in range(SEATS)]
    lobby = await scene.open("duel")
    await scene.press(host, lobby, "Leave")

    # How many fit into three seconds depends on the machine, and is the benchmark's business.
    usual, discord.deadline, standing = discord.deadline, 30, members
    while standing:
        joins = await asyncio.gather(*(discord.press(one, lobby, "Join") for one in standing))
        standing = [join.member for join in joins if BUSY in join.message.text]
        assert len(standing) < len(joins)
    discord.deadline = usual

    assert sorted(one.id for one in scene.game().entrants) == [one.id for one in members]
    await eventually(lambda: "256 of 256 seats taken" in lobby.latest.text)
    too_late = await scene.press(scene.jack, lobby, "Join")
    assert is_refusal(too_late)
    assert "This table is full" in too_late.text

    screen = await scene.press(host, lobby, "Start")
    last = max(scene.game().contenders, key=lambda one: one.name)
    manage = await scene.press(host, screen, "Manage")
    parts = [one["label"] for one in manage.menus[0]["options"]]
    assert len(parts) == 6
    manage = (await discord.select(host, manage, parts[-1])).message
    manage = (await discord.select(host, manage, str(last.id), menu=1)).message
    form = (await discord.press(host, manage, "Remove")).modal
    assert "was removed" in (await discord.submit(host, form, "remove")).message.text
    await eventually(lambda: b"has a walkover" in lobby.latest.files["bracket.txt"].data)
    assert not is_refusal(await scene.press(host, screen, "Bracket"))
    for _ in range(7):
        screen = await scene.press(host, screen, "Next round")
    assert "wins the tournament!" in screen.text

    table = scene.game()
    winner = champion(table.secret, table.start_id, table.entrants, {last: 2})
    assert dict(table.withdrawals) == {last: 2}
    [winner] = [one for one in members if one.id == winner.id]
    views = {
        label: await scene.press(winner, screen, label)
        for label in ("My games", "Bracket", "Verify", "Text")
    }
    assert not any(map(is_refusal, views.values()))
    bracket = views["Bracket"].files["bracket.txt"].data.decode()
    assert bracket.endswith(f"{winner.name} wins the tournament!\n")
    assert all(one.name in bracket for one in members)
    assert accounts.discrepancies(scene.storage) == []
