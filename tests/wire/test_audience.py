"""What others must see is refused where Discord would show it to nobody else."""

from tests.wire.moves import Scene
from tests.wire.reading import is_refusal, right_guess, typed
from tests.wire.world import APP


async def test_a_user_install_without_use_external_apps(discord, bot, storage):
    scene = Scene(discord, storage, lambda discord, *_: discord.server_channel(has_bot=False))
    scene.mary.permissions.use_external_apps = False
    refused = [await scene.open("duel", opponent=scene.jack), await scene.open("duel")]
    assert scene.games() == []

    dealt = await scene.open("daily")
    solve = await scene.form(scene.mary, dealt, "Guess", typed(right_guess(dealt)))
    refused.append(await scene.press(scene.mary, (await solve()).message, "Share"))
    for message in refused:
        assert is_refusal(message)
        assert "Use External Apps" in message.text

    alone = await scene.open("duel", opponent=APP)
    assert "Mary drew" in (await scene.press(scene.mary, alone, "Take left")).text
