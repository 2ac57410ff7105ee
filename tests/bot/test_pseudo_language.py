"""In a language of full-width letters, any ordinary letter is English that escaped translation."""

import importlib
import re
import sys
import unicodedata
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
import simcord.interactions

from bot.features import FEATURES
from bot.runtime.trail import Trail
from bot.store import schema
from core.language import ENGLISH, Language, language_for
from core.messages import Message
from tests.bot.crawler import ENTRIES, Crawler, missing_from
from tests.bot.proofs import Listener, Proofs
from tests.core.marking.students import zipped
from tests.limits import walk

FRIEND, HOUSE = object(), object()
OUTPUTS = {
    "А/1.txt": "Ия drew King of Hearts\nЯн drew Ace of Clubs\nЯн wins the game!",
    "Б/2.txt": "Ия drew King of Hearts\nЯн drew Ace of Clubs\nИя wins the game!",
    "В/3.txt": "Ия drew King of Hearts\nЯн drew Ace of Clubs",
    "Г/4.txt": "ошибка",
    "Д/5.txt": "Ия drew 2 of Hearts\nЯн drew Ace of Clubs\nЯн wins the game!",
}
ROSTER = """Имя;Статус;Часы;Средний балл;Группа
Ия;бакалавр;14;3,8;1
Ян;магистр;ошибка;;1
Ева;ошибка;9;87;2
Итого;;23;;
"""
UNCLEAR_ROSTER = (
    "Имя;Уровень;Кредиты;Курсовая\n"
    + "".join(f"Ия;поток {number};14;нет\n" for number in range(26))
    + "Ян;;9;потом\n\nИмя;Часы\nЕва;3\n"
)
# Every command is also run without options. A game that needs some adds a line here.
OPENINGS = [
    ("duel", {"opponent": FRIEND}),
    ("duel", {"opponent": FRIEND, "best_of": 3}),
    ("duel", {"opponent": HOUSE}),
    ("duel", {"opponent": FRIEND, "bluff": True}),
    ("duel", {"best_of": 3}),
    ("trick", {"kind": "27 cards", "private": True}),
    ("trick", {"kind": "49 cards", "position": 3}),
    ("missing", {"cards": "AS AS KH 2D ошибка"}),
    ("missing", {"cards": "AS 2S, Собака съела: 4S, Кошка нашла: 5S"}),
    ("missing", {"file": ("список.txt", b"\x00\x01")}),
    ("missing", {"cards": "9S 10S JS QS KS AS", "deck": "euchre", "packs": 2}),
    ("eligible", {"project": "ошибка"}),
    ("eligible", {"hours": 1000}),
    ("stats", {"member": FRIEND}),
    ("duel", {"starts_in": 90, "seats": 2}),
    ("hearts", {"starts_in": 90}),
    ("eligible", {"roster": ("класс.csv", ROSTER.encode())}),
    ("eligible", {"roster": ("класс.csv", "ошибка".encode())}),
    ("eligible", {"roster": ("класс.csv", UNCLEAR_ROSTER.encode())}),
    ("check", {"file": ("класс.zip", zipped(OUTPUTS))}),
    *(("check", {"file": (name, text.encode())}) for name, text in OUTPUTS.items()),
]
# These are played to the end as well, by the actions that take a game onward.
LONG_GAMES = [
    ("hearts", {"solo": True, "level": "easy"}),
    ("daily", {"game": "hearts"}),
    ("eights", {"solo": True, "level": "easy"}),
    ("blackjack", {"solo": True}),
    ("duel", {"opponent": HOUSE, "bluff": True}),
    ("duel", {"opponent": HOUSE, "best_of": 5}),
    ("duel", {}),
    ("trick", {}),
    ("trick", {"kind": "52 cards"}),
]
ONWARD = {"start", "take", "play", "next", "column"}
# Actions that no screen of today has a button for.
UNLINKED = [
    *((game, "accept") for game in ("hearts", "eights", "blackjack")),
    *((game, "names") for game in ("hearts", "eights", "blackjack")),
    *(("bluff", action) for action in ("join", "start", "manage", "names", "pick", "repost")),
    *(("bluff", action) for action in ("ask_remove", "remove", "ask_cancel", "cancel")),
    *(("bluff", action) for action in ("tables", "table")),
    *(("duel", action) for action in ("join", "decline")),
    *(("tournament", action) for action in ("leave", "other", "seat")),
    *((game, "sit") for game in ("blackjack", "bluff")),
    ("daily-hearts", "seat"),
    ("eights", "next"),
    ("missing", "photo"),
    ("missing", "photographed"),
    ("privacy", "show"),
    ("projects", "text"),
]

CODES = re.compile(
    r"</\w+:\d+>|(?<![^ *])/[a-z]+"
    r"|<t:\d+:\w>|[\w-]+\.(txt|json|csv)|\b[0-9a-f]{8,}\b|`\w+/\d+`|Croupier"
    r"|\b(\d+|[JQKA])[SHCD]\b|\b[JQKA][♠♥♣♦]|(?<=Ｐｒｏｊｅｃｔ )[AB]\b"
)
QUOTED = [*ENTRIES, *"\n".join(OUTPUTS.values()).splitlines()]
OWN_TEXT = re.compile("|".join(one for one in QUOTED if not one.isdecimal()), re.IGNORECASE)
# The headings and values that a roster's replies advise, which are read in every language.
ROSTER_WORDS = r"Name, Status, Hours, GPA, Course work|\"(yes|no|undergraduate|graduate)\""
# What a member has to type in a project's rule, where a sentence quotes it or a box explains it.
RULE_WORDS = r"always|never|12 hours|GPA (at least|above) [\d.]+|course work|and|or"
WIDE = {letter: letter + 0xFEE0 for letter in range(128) if chr(letter).isalpha()}


def widened(template):
    return re.sub(r"(\{\w+\})|[^{]+", lambda found: found[1] or found[0].translate(WIDE), template)


class WideLetters(Listener):
    def gettext(self, message):
        return widened(super().gettext(message))


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'croupier.db'}"


@pytest.fixture
def in_english():
    """The ids of the members whose Discord is in English. All others get the pseudo-language."""
    return set()


@pytest.fixture(autouse=True)
def catalogue(monkeypatch, in_english):
    catalogue = WideLetters()
    pseudo = Language("el", catalogue)  # Babel then joins lists in Greek.

    def pseudo_for(locale):
        return ENGLISH if locale == "en-US" else pseudo

    importlib.import_module("bot.features.roster")  # which the bot imports on first use
    for name, module in list(sys.modules.items()):
        if name.startswith("bot.") and getattr(module, "language_for", None) is language_for:
            monkeypatch.setattr(module, "language_for", pseudo_for)
    base_payload = simcord.interactions.base_payload

    def with_locale(backend, **who):
        record, payload = base_payload(backend, **who)
        return record, payload | {"locale": "en-US" if who["user_id"] in in_english else "el"}

    monkeypatch.setattr(simcord.interactions, "base_payload", with_locale)
    return catalogue


def words_of(shown):
    """Every string that a member can read in an answer, without the forms that stay English."""
    for one in (shown, *shown.follow_ups):
        if one.form:
            yield one.form["title"]
        else:
            yield one.message.content
        for part in walk(one.form["components"]) if one.form else one.parts:
            for holder in (part, *part.get("options", ()), *part.get("items", ())):
                for key in ("content", "label", "description", "placeholder"):
                    text = holder.get(key) or ""
                    if one.form and ":projects:" in one.form["custom_id"] and key != "label":
                        text = re.sub(rf"\b({RULE_WORDS})\b", "", text)
                    yield text


def english_in(shown):
    for text in words_of(shown):
        for line in text.replace("\\", "").replace("\u200b", "").splitlines():
            rest = re.sub(ROSTER_WORDS, "", OWN_TEXT.sub("", line))
            if re.search("[A-Za-z]", CODES.sub("", re.sub(f'"({RULE_WORDS})"', "", rest))):
                yield line


async def fill_the_daily_board(club):
    for number in range(11):
        member = club.member(f"Гость {number}")
        deal = await club.run(member, "daily")
        form = await club.press(member, deal, widened("Guess"))
        await club.fill(member, form, missing_from(deal))


async def hold_a_game_night(club, crawler, host, rival):
    """Screens that take a crowd, or a second table."""

    async def fill_up(table):
        for number in range(33):
            await club.press(club.member(f"Игрок {number}"), table, widened("Join"))

    async def open_again(_):
        return await club.run(host, "duel")

    await crawler.walk("duel", fill_up, "manage", "names")
    await crawler.walk("duel", fill_up, "start", "mine")
    await crawler.walk("duel", open_again, "resume")
    for command in ("duel", "hearts", "eights", "blackjack"):

        async def open_a_rival(_, command=command):
            await club.run(rival, command)

        await crawler.walk(command, open_a_rival, "manage", "tables", "table")


@pytest.mark.slow
@pytest.mark.parametrize("cards_as", ["Pictures", "Text"])
async def test_every_screen_is_translated_and_fits(
    club, catalogue, cards_as, monkeypatch, tmp_path
):
    monkeypatch.setattr(Trail, "sweep", AsyncMock())  # The crawler goes back to old boards.
    english, proofs = set(), Proofs(monkeypatch)

    def inspect(shown):
        english.update(english_in(shown))
        sentences, catalogue.asked = frozenset(catalogue.asked), set()
        return sentences

    members = [club.member("Мария", roles=[club.manager]), club.member("Яков"), club.member("Ася")]
    club.env.backend.bot_user.name = "Croupier"
    await fill_the_daily_board(club)
    for member in members:
        await club.press(member, await club.run(member, "settings"), widened(cards_as))
    crawler = Crawler(club, members, inspect)
    people = {FRIEND: members[1], HOUSE: club.croupier}

    def with_people(options):
        return {name: people.get(value, value) for name, value in options.items()}

    commands = (command for feature in FEATURES for command in feature.commands)
    plain = [(one.name, {}) for one in commands if not any(p.required for p in one.parameters)]
    for command, options in plain + OPENINGS:
        await crawler.start(command, with_people(options))
    for command, options in LONG_GAMES:
        await crawler.play_out(command, with_people(options), ONWARD)
        await crawler.start("stats", {}, at=crawler.stops[-1])
    await hold_a_game_night(club, crawler, *members[:2])
    await crawler.crawl()
    for feature, action in UNLINKED:
        await crawler.press(crawler.stops[0], members[0], f"1:{feature}:{action}:0:0:")

    async def someone_deletes_their_data():
        notice = await club.run(members[0], "privacy")
        await club.fill(
            members[0], await club.press(members[0], notice, widened("Delete")), "delete"
        )

    async def a_day_passes():
        club.env.backend.advance_clock(timedelta(days=1).total_seconds())

    await crawler.press_twice()
    await crawler.press_after(someone_deletes_their_data)
    await crawler.press_after(a_day_passes)

    proofs.write(tmp_path)
    assert not english, "\n".join(sorted(english))
    assert not proofs.faults, "\n\n".join(sorted(proofs.faults))
    registered = {(feature.name, action) for feature in FEATURES for action in feature.actions}
    unreached = registered - crawler.actions
    if cards_as == "Text":  # Only a picture has a Text button.
        unreached = {(feature, action) for feature, action in unreached if action != "text"}
    assert unreached == set()


def test_every_command_is_described_in_messages():
    texts = []
    for command in (command for feature in FEATURES for command in feature.commands):
        texts.append(command._locale_description)
        for option in command.parameters:
            texts.append(option.locale_description)
            texts += [one._locale_name for one in option.choices if not one.name.isdecimal()]
    assert len(texts) > len(FEATURES)
    assert [one for one in texts if not isinstance(one.extras.get("value"), Message)] == []


@pytest.mark.parametrize("starter_reads_english", [True, False])
async def test_a_shared_message_follows_its_starter_and_a_private_one_its_presser(
    club, in_english, starter_reads_english
):
    in_english.add((club.mary if starter_reads_english else club.jack).id)
    for_mary, for_jack = (str, widened) if starter_reads_english else (widened, str)
    challenge = await club.run(club.mary, "duel", opponent=club.jack)
    played = await club.press(club.jack, challenge, for_mary("Take left"))
    assert not played.private
    assert for_mary("Rematch") in played.buttons

    for member, in_their_language in ((club.jack, for_jack), (club.mary, for_mary)):
        proof = await club.press(member, played, for_mary("Verify"))
        assert proof.private
        assert bool(re.search("[ａ-ｚ]", proof.text)) == (in_their_language is widened)


@pytest.mark.parametrize("word", ["delete", widened("Delete")])
async def test_a_confirmation_takes_the_members_word_or_the_english_one(club, word):
    form = await club.press(club.mary, await club.run(club.mary, "privacy"), widened("Delete"))
    assert f'"{widened("delete")}"' in form.form["components"][-1]["label"]
    assert (await club.fill(club.mary, form, word)).lines[0] == widened("Deleted")


async def test_a_classic_project_is_edited_in_one_language_and_read_in_another(club, in_english):
    def stored_rules(db):
        return db.execute(schema.projects.select()).one().rules

    in_english.add(club.jack.id)
    title = widened("Project ") + "A"
    opened = await club.choose(club.mary, await club.run(club.mary, "projects"), title)
    form = await club.press(club.mary, opened, widened("Edit"))
    name, rule, _ = (label["component"]["value"] for label in form.form["components"])
    assert name == title
    await club.fill(club.mary, form, name, rule, "never")

    stored = await club.database.run(stored_rules)
    assert "Project" not in unicodedata.normalize("NFKC", stored)
    asked = {"status": "Graduate Student"}
    verdict = await club.run(club.jack, "eligible", project="Project A", **asked)
    assert verdict.lines[0] == "You do not qualify for Project A."
    [offered] = await club.mary.autocomplete(club.channel, "eligible", "project", title)
    verdict = await club.run(club.mary, "eligible", project=offered["value"], **asked)
    assert verdict.lines[0] == widened("You do not qualify for {p}.").format(p=title)
