"""/settings: how a member sees cards, which language they read, and who can challenge them."""

from typing import Any

from bot.runtime.address import UnknownButtonError
from bot.runtime.feature import Feature
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Reply, Where
from bot.runtime.request import Transaction
from bot.store import preferences
from bot.store.preferences import Preferences
from bot.ui import screen as ui
from bot.ui.markup import Plain, bold
from core.language import OWN_NAME, language_for, locales
from core.messages import Message, say

settings = Feature("settings")

_AS_DISCORD = "discord"
# For each preference: its title, and the labels for off and on.
_CHOICES = {
    "text_only": (say("Show cards as"), say("Pictures"), say("Text")),
    "four_colour": (say("Deck"), say("Two colours"), say("Four colours")),
    "refuses_challenges": (say("Duels"), say("Allow challenges"), say("No challenges")),
}


@settings.command(say("Choose your language, pictures or text, and who can challenge you"))
def show(tx: Transaction) -> ui.Screen:
    return _screen(tx.preferences())


@settings.action("set")
def change(tx: Transaction) -> ui.Screen:
    name, _, value = tx.arg.partition("=")
    if name not in _CHOICES:
        raise UnknownButtonError
    return _save(tx, **{name: value == "1"})


@settings.action("language")
async def change_language(incoming: Incoming) -> Reply:
    request = incoming.request
    if request.arg not in (_AS_DISCORD, *locales()):
        raise UnknownButtonError
    locale = "" if request.arg == _AS_DISCORD else request.arg
    screen = await incoming.transact(lambda tx: _save(tx, language=locale))
    incoming.languages.note(request.member.id, locale)
    return Reply(screen, Where.IN_PLACE, locale=locale or request.discord_locale)


def _save(tx: Transaction, **change: Any) -> ui.Screen:
    tx.lock_member()
    tx.count_once()
    before = tx.preferences()
    chosen = before._replace(**change)
    preferences.save(tx.db, tx.member.id, chosen)
    return _screen(chosen, is_same=chosen == before)


def _screen(chosen: Preferences, *, is_same: bool = False) -> ui.Screen:
    blocks: list[ui.Block] = [ui.Heading(say("Your settings"))]
    for name, (title, *labels) in _CHOICES.items():
        now = getattr(chosen, name)
        buttons = (
            ui.Button(label, "set", f"{name}={value}", "primary" if value == now else "secondary")
            for value, label in enumerate(labels)
        )
        blocks += [_setting(title, labels[now]), ui.Buttons(*buttons)]
    return ui.Screen(
        *blocks,
        *_language(chosen.language),
        ui.Text(say("That was your choice already.")) if is_same else None,
        ui.Divider(),
        ui.Small(say("They hold in every server. A shared game follows whoever started it.")),
    )


def _language(chosen: str) -> list[ui.Block]:
    """Name each language in itself, so that a member can leave one that they cannot read."""
    names: dict[str, Plain] = {_AS_DISCORD: say("Same as Discord")}
    names |= {locale: language_for(locale).text(OWN_NAME) for locale in locales()}
    options = [ui.Option(name, locale) for locale, name in names.items()]
    return [
        _setting(say("Language"), names.get(chosen or _AS_DISCORD, names["en"])),
        ui.Menu(say("🌐 Choose a language"), "language", options),
    ]


def _setting(title: Message, choice: Plain) -> ui.Text:
    return ui.Text(say("{setting}: {choice}", setting=title, choice=bold(choice)))
