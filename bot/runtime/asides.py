"""A redraw that everyone sees, followed by a word for the one who pressed."""

from dataclasses import dataclass

from bot.runtime.delivery import Interaction
from bot.runtime.replies import Reply
from bot.ui.markup import escape


@dataclass(frozen=True)
class Explained(Reply):
    aside: str = ""

    @classmethod
    def of(cls, reply: Reply, aside: str) -> "Explained":
        return cls(**vars(reply), aside=aside)

    async def follow_up(self, interaction: Interaction) -> None:
        await interaction.followup.send(escape(self.aside), ephemeral=True)
