"""Every language has every message, with the right placeholders and within Discord's limits."""

import re
import shutil
from collections import Counter
from datetime import date
from decimal import Decimal
from string import Formatter

import pytest
from babel.messages import Catalog

from bot.features import FEATURES
from core.cards import STANDARD_DECK
from core.games.deal import EXAMPLE_GUESS
from core.language import ENGLISH, language_for, locales
from core.messages import listed
from core.reading.reader import named_cards, read_text
from tests import catalogues

TRANSLATED = ["de", "es", "fr", "ja", "pt_BR", "ru"]
COMMANDS = [command.name for feature in FEATURES for command in feature.commands]
# What must pass into a translation as it is: the names of files, and what is typed at a terminal.
KEPT = re.compile(r"\b[A-Za-z][\w-]*\.(?:txt|csv|json|md)\b|--\w+", re.ASCII)


@pytest.fixture(scope="module")
def wanted():
    return catalogues.template()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {
        (name, spec or None, flag)
        for _, name, spec, flag in Formatter().parse(text)
        if name is not None
    }


def faults(catalog, wanted):
    """Each thing that is wrong with a catalogue, beside the English that it concerns."""
    for message in filter(lambda one: one.id, catalog):
        if not wanted.get(message.id, message.context):
            yield "no longer used", message.id
    for source in filter(lambda one: one.id, wanted):
        message = catalog.get(source.id, source.context)
        if not message or not all(forms(message.string or "")):
            yield "missing", source.id
        elif message.fuzzy or forms(message.id) != forms(source.id):
            yield "outdated", source.id
        else:
            yield from ((fault, source.id) for fault in _faults_of(message, source, catalog))


def _faults_of(message, source, catalog):
    english, texts = forms(source.id)[-1], forms(message.string)
    if source.pluralizable and len(texts) != catalog.num_plurals:
        yield "the wrong number of plural forms"
    needed = placeholders(english)
    count = {("count", None, None)} if source.pluralizable else set()
    for number, text in enumerate(texts):
        # Only a form that stands for 1 alone may leave the number out.
        spare = count if _is_for_one_alone(catalog, number) else set()
        try:
            if not needed - spare <= placeholders(text) <= needed | count:
                yield "wrong placeholders"
        except ValueError:
            yield "a stray brace"
        if (room := catalogues.room_of(source)) and len(re.sub(r"{\w+}", "", text)) > room:
            yield f"longer than {room}"
        if lost := [one for one in _kept(english, catalog) if one not in text]:
            yield f"lacks {lost[0]}"


def _is_for_one_alone(catalog, form):
    return form == 0 and catalog.locale.plural_form(1) == "one" != catalog.locale.plural_form(21)


def _kept(english, catalog):
    """A command or an option is named as the member's Discord lists it."""
    for name in re.findall(rf"(?<![\w}}])/({'|'.join(COMMANDS)})\b", english):
        if own := catalog.get(name, "command name"):
            yield f"/{own.string}"
    for name in re.findall(r"(?<!{)\b[a-z]+_[a-z]+\b", english):
        if own := catalog.get(name, "option name"):
            yield own.string
    yield from KEPT.findall(english)


def test_these_languages_are_offered():
    assert set(TRANSLATED) <= set(catalogues.files())
    assert locales() == ["en", *(one.replace("_", "-") for one in catalogues.files())]


def test_the_catalogues_compile(tmp_path):
    """A copy of them, since other tests are reading the compiled files."""
    assert catalogues.compile_all(shutil.copytree(catalogues.CATALOGUES, tmp_path / "locales"))


@pytest.mark.parametrize("locale", catalogues.files())
def test_a_catalogue_is_whole_and_sound(locale, wanted):
    found = [f"{fault}: {english!r}" for fault, english in faults(catalogues.read(locale), wanted)]
    assert not found, "\n".join(["Run python -m tests.catalogues, then mend these:", *found])


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("{player} wins", "", "missing"),
        ("{player} wins", "{игрок} побеждает", "wrong placeholders"),
        ("{player} wins", "Победа", "wrong placeholders"),
        ("{player} wins", "{player:d} побеждает", "wrong placeholders"),
        ("{player} wins", "{player побеждает", "a stray brace"),
        (("A card", "{count} cards"), ("Карта", "{count} карты", "{count} карт"), "wrong place"),
        (("A card", "{count} cards"), ("{count} карта", "{count} карты"), "the wrong number"),
        ("Start", "Начать немедленно", "longer than 10"),
        ("See /help", "См. /help", "lacks /помощь"),
        ("In a.txt", "В а.тхт", "lacks a.txt"),
    ],
)
def test_the_check_finds_what_it_looks_for(english, translation, fault):
    wanted, catalog = Catalog(), Catalog("ru")
    wanted.add(english, auto_comments=["at most 10 characters"] * (english == "Start"))
    catalog.add(english, translation)
    for one in (wanted, catalog):
        one.add("help", "помощь", context="command name")
    [(found, _)] = faults(catalog, wanted)
    assert found.startswith(fault)


def test_the_check_finds_outdated_messages():
    wanted, catalog = Catalog(), Catalog("de")
    wanted.add("Start")
    catalog.add("Start", "Los", flags=["fuzzy"])
    catalog.add("Begin", "Los")
    assert list(faults(catalog, wanted)) == [("no longer used", "Begin"), ("outdated", "Start")]


@pytest.mark.parametrize("locale", ["", "en-GB", "ko", "pt-PT", "tlh", "../de", "zh-CN"])
def test_an_unknown_locale_gets_english(locale):
    assert language_for(locale) is ENGLISH


@pytest.mark.parametrize(
    ("locale", "written"),
    [
        ("en-US", "12,345, 3.5 and 2027-01-02"),
        ("de", "12.345, 3,5 und 02.01.2027"),
        ("es-ES", "12.345, 3,5 y 2 ene 2027"),
        ("es-419", "12,345, 3.5 y 2 ene 2027"),
        ("fr", "12\u202f345, 3,5 et 2 janv. 2027"),
        ("ja", "12,345、3.5、2027/01/02"),
        ("pt-BR", "12.345, 3,5 e 2 de jan. de 2027"),
        ("ru", "12\xa0345, 3,5 и 2 янв. 2027\u202fг."),
    ],
)
def test_numbers_dates_and_lists_are_written_as_the_language_writes_them(locale, written):
    values = listed([12345, Decimal("3.5"), date(2027, 1, 2)], "and")
    assert language_for(locale).text(values).replace(", and", " and") == written


@pytest.mark.parametrize("locale", TRANSLATED)
def test_the_cards_that_a_language_names_can_be_typed_back(locale):
    cards = STANDARD_DECK[1:]
    reading = read_text(language_for(locale).text(listed(cards)), Counter(STANDARD_DECK))
    assert list(reading.cards) == list(cards)
    example = named_cards(language_for(locale).text(EXAMPLE_GUESS))
    assert [card.short for card in example] == ["4♠", "J♥", "10♣", "3♦"]
