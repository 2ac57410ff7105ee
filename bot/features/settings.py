"""/settings: how a member sees cards, which language they read, and who can challenge them."""

from dataclasses import replace

from bot.runtime.address import UnknownButtonError
from bot.runtime.feature import Feature
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Reply, in_place
from bot.runtime.request import Transaction
from bot.store import preferences
from bot.store.preferences import Preferences
from bot.ui.markup import Plain, bold
from bot.ui.screen import (
    Block,
    Button,
    Buttons,
    Divider,
    Heading,
    Menu,
    Option,
    Screen,
    Small,
    Text,
)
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
async def show(incoming: Incoming) -> Reply:
    return _screen(incoming, await incoming.transact(Transaction.preferences))


@settings.action("set")
async def change(incoming: Incoming) -> Reply:
    name, _, value = incoming.request.arg.partition("=")
    if name not in _CHOICES:
        raise UnknownButtonError

    def save(tx: Transaction) -> tuple[Preferences, bool]:
        before = _lock_preferences(tx)
        chosen = before._replace(**{name: value == "1"})
        preferences.save(tx.db, tx.member.id, chosen)
        return chosen, chosen == before

    chosen, is_same = await incoming.transact(save)
    return _screen(incoming, chosen, is_same=is_same)


@settings.action("language")
async def change_language(incoming: Incoming) -> Reply:
    request = incoming.request
    if request.arg not in (_AS_DISCORD, *locales()):
        raise UnknownButtonError
    locale = "" if request.arg == _AS_DISCORD else request.arg

    def save(tx: Transaction) -> Preferences:
        chosen = _lock_preferences(tx)
        preferences.save_language(tx.db, tx.member.id, locale)
        return chosen

    chosen = await incoming.transact(save)
    is_same = locale == (incoming.languages.of(request.member.id) or "")
    incoming.languages.note(request.member.id, locale)
    reply = _screen(incoming, chosen, is_same=is_same)
    return replace(reply, locale=locale or request.discord_locale)


def _lock_preferences(tx: Transaction) -> Preferences:
    tx.lock_member()
    tx.count_once()
    return tx.preferences()


def _screen(incoming: Incoming, chosen: Preferences, *, is_same: bool = False) -> Reply:
    blocks: list[Block] = [Heading(say("Your settings"))]
    for name, (title, *labels) in _CHOICES.items():
        now = getattr(chosen, name)
        buttons = (
            Button(label, "set", f"{name}={value}", "primary" if value == now else "secondary")
            for value, label in enumerate(labels)
        )
        blocks += [_setting(title, labels[now]), Buttons(*buttons)]
    return in_place(
        Screen(
            *blocks,
            *_language(incoming.languages.of(incoming.request.member.id)),
            Text(say("That was your choice already.")) if is_same else None,
            Divider(),
            Small(say("They hold in every server. A shared game follows whoever started it.")),
        )
    )


def _language(chosen: str | None) -> list[Block]:
    """Name each language in itself, so that a member can leave one that they cannot read."""
    names: dict[str, Plain] = {_AS_DISCORD: say("Same as Discord")}
    names |= {locale: language_for(locale).text(OWN_NAME) for locale in locales()}
    options = [Option(name, locale) for locale, name in names.items()]
    return [
        _setting(say("Language"), names.get(chosen or _AS_DISCORD, names["en"])),
        Menu(say("🌐 Choose a language"), "language", options),
    ]


def _setting(title: Message, choice: Plain) -> Text:
    return Text(say("{setting}: {choice}", setting=title, choice=bold(choice)))
