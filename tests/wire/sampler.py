"""A small sharded bot that uses what the floor does not, for the harness's own tests."""

import os

import discord
from discord import app_commands, ui


@app_commands.command(description="Say the options back.")
async def echo(
    interaction: discord.Interaction,
    word: str = "",
    count: app_commands.Range[int, 1, 8] = 1,
    share: float = 0.0,
    loud: bool = False,
    member: discord.User | None = None,
):
    said = f"{word} {count} {share} {loud} {member and member.mention}"
    await interaction.response.send_message(f"{said} in process {os.getpid()}")


@echo.autocomplete("word")
async def complete(interaction, typed):
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@app_commands.command(description="Read a file.")
async def read(interaction: discord.Interaction, file: discord.Attachment):
    await interaction.response.defer(ephemeral=True)
    try:
        text = (await file.read()).decode()
    except discord.HTTPException:
        text = "unreadable"
    await interaction.edit_original_response(content=f"{text}, {file.size} bytes")


class Form(ui.Modal, title="Guess"):
    cards = ui.Label(text="Cards", component=ui.TextInput())

    async def on_submit(self, interaction):
        await interaction.response.defer()
        await interaction.followup.send(self.cards.component.value, ephemeral=True)


class Menu(ui.View):
    @ui.select(options=[discord.SelectOption(label="Guess", value="guess")])
    async def choose(self, interaction, select):
        await interaction.response.send_modal(Form())


@app_commands.command(description="Show a menu.")
async def menu(interaction: discord.Interaction):
    await interaction.response.send_message(view=Menu())


def main():
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True),
        shard_count=int(os.environ.get("SHARD_COUNT", "1")),
        shard_ids=[int(shard) for shard in os.environ.get("SHARD_IDS", "0").split(",")],
    )
    tree = app_commands.CommandTree(client)
    for command in (echo, read, menu):
        tree.add_command(command)
    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"])
