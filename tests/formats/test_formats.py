"""What any release stored still opens, and its buttons still lead to the same cards."""

import json
import re
import shutil
from datetime import timedelta

import pytest
import sqlalchemy as sa

from tests.formats import empty
from tests.formats.record import HERE, RECORDED_AT, meet
from tests.wire.conftest import discord, new_bot  # noqa: F401

# A screen may be reworded, and say more. Its cards, people, outcomes, numbers and hashes stay.
FACTS = re.compile(
    r"\w+ of [A-Z]\w+|Card\d+: .*|Mary|Jack|Ace|wins the \w+|You \w+|\b[0-9a-f]{64}\b|\d+ \w+"
)


def restore(revision, url):
    """The fixture as its release would have left it in this kind of database."""
    file, target = HERE / revision / "croupier.sqlite", sa.create_engine(url, poolclass=sa.NullPool)
    if target.name == "sqlite":
        shutil.copy(file, target.url.database)
        return
    source = sa.create_engine(f"sqlite:///file:{file}?immutable=1&uri=true", poolclass=sa.NullPool)
    with source.connect() as old, target.begin() as new:
        empty.build(new, revision)
        stored = sa.MetaData()
        stored.reflect(new)
        for table in stored.sorted_tables:
            new.execute(table.delete())
            for row in old.execute(table.select()).mappings():
                new.execute(table.insert().values(row))


@pytest.mark.parametrize(
    "revision", sorted(file.parent.name for file in HERE.glob("*/presses.json"))
)
async def test_a_stored_format_opens_and_plays_on(discord, new_bot, database_url, revision):  # noqa: F811
    members, bot = meet(discord), new_bot(DATABASE_URL=database_url)
    restore(revision, database_url)
    discord.clock.set(RECORDED_AT + timedelta(minutes=1))
    await bot.start()
    for press in json.loads((HERE / revision / "presses.json").read_text(encoding="utf-8")):
        member = members[press["member"]]
        any_message = (await discord.command(member, "help")).message
        answer = (await discord.press_id(member, any_message, press["custom_id"])).message
        then = FACTS.findall("\n".join(press["shows"] + press["pictures"]))
        now = iter(FACTS.findall("\n".join([answer.text, *answer.alt_texts])))
        if press["custom_id"].endswith(":draw"):  # If the card does not fit, the computers play on.
            then = [fact for fact in then if " of " in fact]
        assert [fact for fact in then if fact not in now] == [], press["custom_id"]
