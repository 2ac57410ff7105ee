"""Whose language a reply is in, and the commands as Discord is told of them."""

import asyncio
import re
import time
from collections import Counter

import pytest

from bot.runtime.languages import ChosenLanguages
from bot.store import preferences, schema
from core.language import language_for, locales
from core.messages import say
from tests.wire.process import ERASE
from tests.wire.waiting import eventually

PICK = say("Pick a game")
NAME = re.compile(r"[-_'\w]{1,32}")
DISCORDS_LOCALES = {"de", "es-ES", "es-419", "fr", "ja", "pt-BR", "ru"}


@pytest.fixture
def url(database_url):
    return database_url


def reads(message, locale):
    return message.text.startswith(f"### {language_for(locale).text(PICK)}")


async def help_for(discord, member, **where):
    return (await discord.command(member, "help", **where)).message


async def comes_to_read(discord, member, locale, **where):
    for _ in range(50):
        await asyncio.sleep(0.2)
        if reads(await help_for(discord, member, **where), locale):
            return True
    return False


async def choose(discord, member, value):
    settings = (await discord.command(member, "settings")).message
    return (await discord.select(member, settings, value)).message


def texts_of(part):
    """Each name and description of a command, with its translations and its greatest length."""
    is_choice = "value" in part
    for field, room in (("name", 100 if is_choice else 32), ("description", 100)):
        if field in part:
            yield part[field], part.get(f"{field}_localizations") or {}, room
    for inner in (*part.get("options", ()), *part.get("choices", ())):
        yield from texts_of(inner)


async def test_commands_options_and_choices_are_within_discords_rules(discord, bot):
    commands = list(discord.application.commands.values())
    for command in commands:
        longest = 0
        for english, translated, room in texts_of(command):
            assert set(translated) == DISCORDS_LOCALES, english
            assert all(0 < len(text) <= room for text in translated.values()), english
            if room == 32:
                assert all(NAME.fullmatch(t) and t == t.lower() for t in translated.values())
            longest += max(map(len, translated.values()))
        assert longest < 7000  # Discord's 8,000 also counts the choices' values.
    for siblings in (commands, *(command.get("options", ()) for command in commands)):
        for locale in DISCORDS_LOCALES:
            # Nor may a translation take another's English name.
            names = ({one["name"], one["name_localizations"][locale]} for one in siblings)
            assert [
                n for n, uses in Counter(n for two in names for n in two).items() if uses > 1
            ] == []


async def test_replies_follow_discord_until_settings_names_another(discord, bot):
    assert len({language_for(locale).text(PICK) for locale in locales()}) == len(locales())
    ana = discord.member("Ana", locale="es-419")
    assert reads(await help_for(discord, ana), "es")
    assert reads(await help_for(discord, discord.member("Min", locale="ko")), "en")

    assert "**Deutsch**" in (await choose(discord, ana, "de")).text
    assert reads(await help_for(discord, ana), "de")
    await bot.restart()
    assert reads(await help_for(discord, ana), "de")

    assert "**English**" in (await choose(discord, ana, "en")).text
    assert reads(await help_for(discord, ana), "en")
    restored = await choose(discord, ana, "discord")
    assert language_for("es").text(say("Your settings")) in restored.text
    assert reads(await help_for(discord, ana), "es")


async def test_delete_forgets_the_language_once_it_has_answered_in_it(discord, bot):
    mary, french = discord.member("Mary"), language_for("fr")
    await choose(discord, mary, "fr")
    notice = (await discord.command(mary, "privacy")).message
    form = (await discord.press(mary, notice, french.text(say("Delete")))).modal
    assert french.text(say("Deleted")) in (await discord.submit(mary, form, "delete")).message.text
    assert reads(await help_for(discord, mary), "en")


async def test_a_confirming_word_needs_no_accents(discord, bot):
    mary, german = discord.member("Mary", locale="de"), language_for("de")
    notice = (await discord.command(mary, "privacy")).message
    for typed, is_deleted in (("lschen", False), ("Loschen!", True)):
        form = (await discord.press(mary, notice, german.text(say("Delete")))).modal
        answer = (await discord.submit(mary, form, typed)).message
        assert (german.text(say("Deleted")) in answer.text) is is_deleted


def slow_to_read():
    from bot.cli import app

    read = preferences.chosen_languages
    preferences.chosen_languages = lambda db: time.sleep(0.5) or read(db)
    app()


async def test_the_first_reply_after_a_start_is_in_the_chosen_language(discord, new_bot, url):
    bot = await new_bot((f"{__name__}:slow_to_read", "run"), DATABASE_URL=url).start()
    mary = discord.member("Mary")
    await choose(discord, mary, "de")
    await bot.restart()
    assert reads(await help_for(discord, mary), "de")


def eager():
    from bot.cli import app
    from bot.runtime import languages

    languages._SOON = languages._HOURLY = 0.1
    app()


async def test_another_shard_learns_the_choice(discord, new_bot, postgres_url):
    elsewhere, mary = discord.server_channel(), discord.member("Mary")
    for shard in range(2):
        settings = {"DATABASE_URL": postgres_url, "SHARD_COUNT": 2, "SHARD_IDS": shard}
        await new_bot((f"{__name__}:eager", "run"), **settings).start()
    assert reads(await help_for(discord, mary, place=elsewhere), "en")
    await choose(discord, mary, "ja")
    assert await comes_to_read(discord, mary, "ja", place=elsewhere)


async def test_a_running_bot_forgets_the_language_of_a_member_who_is_erased(discord, new_bot, url):
    await new_bot((f"{__name__}:eager", "run"), DATABASE_URL=url).start()
    mary = discord.member("Mary")
    await choose(discord, mary, "ja")
    assert reads(await help_for(discord, mary), "ja")
    assert await new_bot((*ERASE, str(mary.id), "--yes"), DATABASE_URL=url).run() == 0
    assert await comes_to_read(discord, mary, "en")


async def test_a_choice_made_while_the_languages_are_being_read_is_not_undone():
    languages = ChosenLanguages()

    class SlowDatabase:
        async def run(self, _):
            languages.note(1, "ja")
            languages.note(2, "")
            return {1: "de", 2: "fr", 3: "ru"}

    await languages.read(SlowDatabase())
    assert [languages.of(member) for member in (1, 2, 3)] == ["ja", None, "ru"]


async def test_an_unfinished_trick_is_taken_up_in_the_members_present_language(discord, bot):
    mary, german, french = discord.member("Mary"), language_for("de"), language_for("fr")
    await discord.command(mary, "trick")
    await choose(discord, mary, "de")
    opening = (await discord.command(mary, "trick")).message
    assert german.text(say("Show deck")) in opening.buttons
    question = (await discord.press(mary, opening, german.text(say("Start")))).message
    await discord.press(mary, question, german.text(say("Column {number}", number=0)))

    await choose(discord, mary, "fr")
    offer = (await discord.command(mary, "trick")).message
    resumed = (await discord.press(mary, offer, french.text(say("Resume")))).message
    assert french.text(say("Undo")) in resumed.buttons


async def test_a_board_from_before_languages_stays_in_english(discord, bot, storage):
    mary, jack = discord.member("Mary"), discord.member("Jack", locale="de")
    old = (await discord.command(mary, "duel")).message
    with storage.transaction() as db:
        db.execute(schema.games.update().values(locale=""))
    await discord.press(jack, old, "Join")
    manage = (await discord.press(mary, old.latest, "Manage")).message
    joined = old.latest
    await discord.submit(mary, (await discord.press(mary, manage, "Cancel table")).modal, "cancel")
    await eventually(lambda: old.latest is not joined)
    assert "Mary cancelled this table." in old.latest.text


@pytest.mark.parametrize("locale", sorted(DISCORDS_LOCALES))
async def test_help_names_each_command_as_the_members_app_lists_it(discord, bot, locale):
    guide = await help_for(discord, discord.member("Mary", locale=locale))
    shown = re.findall(r"(?:</|\*\*/)([^:*]+)", guide.text.replace("\\", ""))
    listed = {
        (command.get("name_localizations") or {}).get(locale, name)
        for name, command in discord.application.commands.items()
        if name != "help"
    }
    assert set(shown) == listed
