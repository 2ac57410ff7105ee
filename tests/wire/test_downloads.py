"""Uploads that fail, crawl or are too large."""

from tests.wire.faults import Fault
from tests.wire.files import Upload
from tests.wire.interaction import Callback
from tests.wire.messages import LOADING
from tests.wire.reading import is_refusal

MIB = 1 << 20
HOMEWORK = Upload("homework.txt", b"AS KH 10D")


async def test_a_failed_download_is_refused_and_the_next_one_works(scene):
    failed = await scene.command("missing", file=HOMEWORK).suffer(Fault.FAILED_DOWNLOAD).completed()
    assert is_refusal(failed.message)
    assert "upload it again" in failed.message.text
    assert scene.games() == []

    again = await scene.command("missing", file=HOMEWORK).completed()
    assert "The Missing Cards of homework" in again.message.text


async def test_a_slow_download_is_deferred_privately_whether_it_arrives_or_fails(discord, scene):
    discord.faults.slow_download = 3.2
    arrives = scene.command("missing", file=HOMEWORK).suffer(Fault.SLOW_DOWNLOAD)
    fails = scene.command("missing", file=HOMEWORK)
    fails.suffer(Fault.SLOW_DOWNLOAD, Fault.FAILED_DOWNLOAD)
    for interaction, words in ((arrives, "The Missing Cards"), (fails, "upload it again")):
        await interaction.completed()
        assert (interaction.callback, interaction.message.private) == (Callback.THINKING, True)
        assert words in interaction.message.text
    assert "missingCards.txt" in arrives.message.files


async def test_an_upload_declared_too_large_for_a_photo_is_never_downloaded(scene):
    asked = await scene.command("missing", file=Upload("big.txt", b"AS", size=25 * MIB + 1))
    assert "over 25 MiB" in asked.message.text
    assert asked.downloads == 0


async def test_other_members_are_answered_while_large_files_are_read(discord, bot):
    largest = Upload("big.txt", "".join(f"{n}. Queen of Hearts\n" for n in range(1, 6000)).encode())
    uploads = [discord.command(discord.member(name), "missing", file=largest) for name in "ABC"]
    meanwhile = 0
    while any(not one.shown or one.message.flags & LOADING for one in uploads):
        assert (await discord.command(discord.member("Ann"), "stats")).answered
        assert all(one.open or one.answered for one in uploads)
        meanwhile += 1
    assert meanwhile > len(uploads)
    assert all("The Missing Cards of big" in one.message.text for one in uploads)


async def test_one_members_lists_do_not_queue_ahead_of_anothers(discord, bot):
    mary, jack = discord.member("Mary"), discord.member("Jack")
    discord.faults.slow_download = 0.6
    many = [
        discord.command(mary, "missing", file=HOMEWORK).suffer(Fault.SLOW_DOWNLOAD)
        for _ in range(9)
    ]
    await discord.command(jack, "missing", file=HOMEWORK).completed()
    assert sum(one.downloads for one in many) <= 2
    assert "still reading" in (await many[-1]).message.text


async def test_past_the_queues_bound_a_large_file_is_refused_without_a_download(discord, bot):
    large = Upload("large.txt", b"AS".ljust(40_000))
    uploads = [
        discord.command(discord.member(f"M{n}"), "missing", file=large).suffer(Fault.SLOW_DOWNLOAD)
        for n in range(41)
    ]
    assert "Many files are waiting" in (await uploads[-1]).message.text
    assert sum(one.downloads for one in uploads) <= 4


async def test_a_member_has_one_large_file_read_at_a_time(discord, bot):
    mary, jack = discord.member("Mary"), discord.member("Jack")
    large = Upload("large.txt", b"Spade 2\n" * 10_000)
    first = discord.command(mary, "missing", file=large).suffer(Fault.SLOW_DOWNLOAD)
    second, others = (discord.command(who, "missing", file=large) for who in (mary, jack))
    assert "still reading" in (await second).message.text
    assert second.downloads == 0
    for accepted in (others, first):
        assert "Read 10,000 cards" in (await accepted.completed()).message.text
    again = await discord.command(mary, "missing", file=large).completed()
    assert "Read 10,000 cards" in again.message.text
