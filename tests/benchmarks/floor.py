"""The floor: what discord.py alone spends on a screen of the trick's shape.

It draws nothing and stores nothing, so whatever Croupier costs above this is Croupier's own.
"""

import io
import os
import random
import struct
import zlib

import discord
from discord import app_commands, ui

ALT_TEXT = " ".join(f"Column {n}: " + ", ".join(["Queen of Diamonds"] * 7) + "." for n in range(3))


def noise_png(width=200, height=150):
    """A valid 30 KB picture, made without a picture library: grey noise does not compress."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    noise = random.Random(0)
    rows = b"".join(b"\0" + noise.randbytes(width) for _ in range(height))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    chunks = (header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


PICTURE = noise_png()


def picture():
    return discord.File(io.BytesIO(PICTURE), "table.png")


def screen(interaction):
    def buttons(*labels):
        return (ui.Button(label=label, custom_id=f"{interaction.id}:{label}") for label in labels)

    view = ui.LayoutView(timeout=None)
    view.add_item(
        ui.Container(
            ui.TextDisplay("## The 21-card trick"),
            ui.TextDisplay(f"{interaction.user.display_name}, think of one of these cards."),
            ui.MediaGallery(
                discord.MediaGalleryItem("attachment://table.png", description=ALT_TEXT)
            ),
            ui.TextDisplay("Which column is your card in (0, 1, or 2)?"),
            ui.ActionRow(*buttons("Column 0", "Column 1", "Column 2")),
            ui.ActionRow(*buttons("Undo", "Text")),
        )
    )
    view.stop()  # discord.py does not store a stopped view.
    return view


@app_commands.command(description="Think of a card.")
async def trick(interaction: discord.Interaction):
    await interaction.response.send_message(view=screen(interaction), file=picture())


class Floor(discord.Client):
    def __init__(self):
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
        )
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(trick)

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            await interaction.response.edit_message(
                view=screen(interaction), attachments=[picture()]
            )


def main():
    Floor().run(os.environ["DISCORD_TOKEN"])
