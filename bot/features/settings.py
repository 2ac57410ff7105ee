"""/settings: how a member wants to see cards, and whether they can be challenged."""

from bot.runtime.address import UnknownButtonError
from bot.runtime.feature import Feature
from bot.runtime.incoming import transactional
from bot.runtime.replies import Reply, in_place
from bot.runtime.request import Transaction
from bot.store import preferences
from bot.store.preferences import Preferences
from bot.ui.markup import bold, markup
from bot.ui.screen import Block, Button, Buttons, Divider, Heading, Screen, Small, Text

settings = Feature("settings")

# For each preference: its title, and the labels for off and on.
_CHOICES = {
    "text_only": ("Show cards as", "Pictures", "Text"),
    "four_colour": ("Deck", "Two colours", "Four colours"),
    "refuses_challenges": ("Duels", "Allow challenges", "No challenges"),
}


@settings.command("Choose pictures or text, your deck's colours, and who can challenge you")
@transactional
def show(tx: Transaction) -> Reply:
    return _screen(tx.preferences())


@settings.action("set")
@transactional
def change(tx: Transaction) -> Reply:
    name, _, value = tx.arg.partition("=")
    if name not in _CHOICES:
        raise UnknownButtonError
    tx.lock_member()
    tx.count_once()
    before = tx.preferences()
    chosen = before._replace(**{name: value == "1"})
    preferences.save(tx.db, tx.member.id, chosen)
    return _screen(chosen, Text("That was your choice already.") if chosen == before else None)


def _screen(chosen: Preferences, news: Text | None = None) -> Reply:
    blocks: list[Block] = [Heading("Your settings")]
    for name, (title, *labels) in _CHOICES.items():
        now = getattr(chosen, name)
        buttons = (
            Button(label, "set", f"{name}={value}", "primary" if value == now else "secondary")
            for value, label in enumerate(labels)
        )
        blocks += [Text(markup("{}: {}", title, bold(labels[now]))), Buttons(*buttons)]
    note = Small("They hold in every server. A shared game follows whoever started it.")
    return in_place(Screen(*blocks, news, Divider(), note))
