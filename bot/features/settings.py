"""/settings: how a member wants to see cards, and whether they can be challenged."""

from bot.runtime.address import UnknownButtonError
from bot.runtime.feature import Feature
from bot.runtime.replies import Reply, in_place
from bot.runtime.turn import Turn, transactional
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
def show(turn: Turn) -> Reply:
    return _screen(turn.preferences())


@settings.action("set")
@transactional
def change(turn: Turn) -> Reply:
    name, _, value = turn.arg.partition("=")
    if name not in _CHOICES:
        raise UnknownButtonError
    turn.lock(turn.member.id)
    turn.count_once()
    before = turn.preferences()
    chosen = before._replace(**{name: value == "1"})
    preferences.save(turn.db, turn.member.id, chosen)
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
