"""/help: a button for each main game, and every command in the words it was registered with."""

from collections.abc import Mapping

from discord import app_commands

from bot.features.daily import daily
from bot.features.deal import deal
from bot.features.duel.challenge import challenge
from bot.features.tables.game import TableGame, table_games
from bot.features.trick import trick
from bot.runtime.address import UnknownButtonError
from bot.runtime.command_ids import CommandIds
from bot.runtime.feature import Feature
from bot.runtime.incoming import Incoming
from bot.runtime.replies import Reply, private
from bot.runtime.request import Transaction
from bot.ui.markup import Markup, bold, command_link
from bot.ui.screen import Button, Buttons, Divider, Heading, Screen, Small, Text
from core.language import language_for
from core.members import Member
from core.messages import Listed, Message, command_name, listed, say

guide = Feature("help")
_ids = CommandIds()

guide.action("trick")(trick)
guide.action("deal")(deal)
guide.action("daily")(daily)


def game_buttons(features: Mapping[str, object]) -> Buttons:
    tables = (game for game in table_games(features) if game.commands)
    return Buttons(
        *(Button(game.about.title, "solo", game.name, "primary") for game in tables),
        Button(say("Card trick"), "trick", style="primary"),
        Button(say("Duel Croupier"), "duel", style="primary"),
        Button(say("Deal a race"), "deal", style="primary"),
        Button(say("Daily deal"), "daily", style="primary"),
        per_row=2,
    )


@guide.action("solo")
def play_solo(tx: Transaction) -> Reply:
    game = tx.features.get(tx.arg)
    if not (isinstance(game, TableGame) and game.commands):
        raise UnknownButtonError
    return game.begin(tx, game.usual_rules, solo=True)


@guide.action("duel")
def duel_the_house(tx: Transaction) -> Reply:
    return challenge(tx, Member(tx.house_id, "Croupier"), best_of=1)


@guide.command(say("Start a game, or see what each command does"))
@app_commands.check(_ids.learn)
async def show(incoming: Incoming) -> Screen:
    """The descriptions are behind a button, so that this fits one phone screen."""
    for_all, for_managers = _commands(incoming)
    return Screen(
        Heading(say("Pick a game")),
        game_buttons(incoming.features),
        Divider(),
        Text(bold(say("Commands")), _links(incoming, for_all)),
        Text(bold(say("For managers")), _links(incoming, for_managers)),
        Small(_reset_hint(incoming)),
        Divider(),
        Small(say("Under any picture, Text spells out the same cards.")),
        Buttons(Button(say("What each command does"), "commands")),
    )


@guide.action("commands")
async def describe(incoming: Incoming) -> Reply:
    for_all, for_managers = _commands(incoming)
    return private(
        Screen(
            Heading(say("Commands")),
            *_entries(incoming, for_all),
            Heading(say("For managers")),
            *_entries(incoming, for_managers),
            Small(_reset_hint(incoming)),
        )
    )


def _commands(incoming: Incoming) -> tuple[list[Feature], list[Feature]]:
    """The commands for everyone, and those that Discord offers only to managers."""
    others = (
        one for one in incoming.features.values() if isinstance(one, Feature) and one is not guide
    )
    commands = [(feature, command) for feature in others for command in feature.commands]
    return (
        [feature for feature, command in commands if not command.default_permissions],
        [feature for feature, command in commands if command.default_permissions],
    )


def _entries(incoming: Incoming, commands: list[Feature]) -> list[Text]:
    return [
        line
        for one in commands
        for line in (Text(_link(incoming, one.name)), Small(one.description))
    ]


def _reset_hint(incoming: Incoming) -> Message:
    return say("{command} has Reset, for a new term.", command=_link(incoming, "leaderboard"))


def _links(incoming: Incoming, commands: list[Feature]) -> Listed:
    return listed((_link(incoming, one.name) for one in commands), "spaces")


def _link(incoming: Incoming, name: str) -> Markup:
    """A link always shows the English name, so another is given as the member's app lists it."""
    listed_as = language_for(incoming.request.discord_locale).text(command_name(name))
    return command_link(listed_as, _ids.get(name) if listed_as == name else None)
