"""/settings: how a member wants to see cards, and whether they can be challenged."""

from bot.runtime.address import UnknownButtonError
from bot.runtime.feature import Feature
from bot.runtime.incoming import transactional
from bot.runtime.replies import Reply, in_place
from bot.runtime.request import Transaction
from bot.store import preferences
from bot.store.preferences import Preferences
from bot.ui.markup import bold
from bot.ui.screen import Block, Button, Buttons, Divider, Heading, Screen, Small, Text
from core.messages import say

settings = Feature("settings")

# For each preference: its title, and the labels for off and on.
_CHOICES = {
    "text_only": (say("Show cards as"), say("Pictures"), say("Text")),
    "four_colour": (say("Deck"), say("Two colours"), say("Four colours")),
    "refuses_challenges": (say("Duels"), say("Allow challenges"), say("No challenges")),
}


@settings.command(say("Choose pictures or text, your deck's colours, and who can challenge you"))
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
    return _screen(chosen, Text(say("That was your choice already.")) if chosen == before else None)


def _screen(chosen: Preferences, news: Text | None = None) -> Reply:
    blocks: list[Block] = [Heading(say("Your settings"))]
    for name, (title, *labels) in _CHOICES.items():
        now = getattr(chosen, name)
        buttons = (
            Button(label, "set", f"{name}={value}", "primary" if value == now else "secondary")
            for value, label in enumerate(labels)
        )
        blocks += [
            Text(say("{setting}: {choice}", setting=title, choice=bold(labels[now]))),
            Buttons(*buttons),
        ]
    note = Small(say("They hold in every server. A shared game follows whoever started it."))
    return in_place(Screen(*blocks, news, Divider(), note))
