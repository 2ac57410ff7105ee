"""/help: every command, in the words that it was registered with."""

from bot.runtime.feature import Feature
from bot.runtime.replies import Reply, private
from bot.runtime.turn import Call
from bot.ui.markup import bold
from bot.ui.screen import Divider, Heading, Screen, Small, Text

guide = Feature("help")


@guide.command("What each command does")
async def show(call: Call) -> Reply:
    commands = (command for feature in call.features.values() for command in feature.commands)
    lines = (
        line for one in commands for line in (Text(bold(f"/{one.name}")), Small(one.description))
    )
    hint = Small("Under any picture, Text spells out the same cards.")
    return private(Screen(Heading("Welcome to the table"), *lines, Divider(), hint))
