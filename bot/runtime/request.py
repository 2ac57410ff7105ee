"""Who asked for what, as plain data, and the same inside a database transaction."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

import discord

from bot.runtime.address import Address, UnknownButtonError
from bot.runtime.languages import locale_of
from bot.store import dialects, games, preferences
from bot.store.database import Connection
from bot.store.schema import NO_SERVER
from bot.ui.markup import tidy_name
from core.errors import refusal
from core.members import Member
from core.messages import Message, say

T = TypeVar("T")


def member_of(user: discord.abc.User) -> Member:
    return Member(user.id, tidy_name(user.display_name) or tidy_name(user.name) or "?")


def new_secret() -> str:
    return secrets.token_hex(32)


@dataclass
class Request:
    id: int
    member: Member
    now: datetime  # Discord's time of the interaction, which is the bot's one clock
    guild_id: int
    channel_id: int
    message_id: int  # of the message that was pressed, or 0 for a command
    is_private: bool  # whether that message is the member's alone
    locale: str  # the one that they read
    discord_locale: str
    house_id: int  # Croupier's own
    manages_server: bool
    is_alone: bool  # in a direct message with Croupier
    lacks_to_post: Message | None  # the permission without which Discord makes every reply private
    address: Address
    arg: str  # a button's, or that of a menu's first chosen option
    chosen: Sequence[str]  # those of all its chosen options
    fields: Mapping[str, str]  # what was typed or chosen in a form
    upload: discord.Attachment | None

    @property
    def in_server(self) -> bool:
        return self.guild_id != NO_SERVER

    def read_arg(self, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.arg)
        except ValueError:
            raise UnknownButtonError from None

    def typed(self, field: str) -> str:
        return self.fields.get(field, "")

    def require_server(self) -> None:
        if not self.in_server:
            raise refusal("This belongs to a server. Use it in one of a server's channels.")

    def require_audience(self) -> None:
        """Refuse to start what others must see, where Discord would show it to nobody else."""
        if self.lacks_to_post:
            raise refusal(
                "Nobody else would see this: without the {permission} permission here, "
                "Discord shows my replies to you alone. Ask a moderator for that permission or "
                "to add me to this server, or play in a group chat.",
                permission=self.lacks_to_post,
            )

    def require_manager(self) -> None:
        self.require_server()
        if not self.manages_server:
            raise refusal("This needs the Manage Server permission. Ask someone who has it.")


@dataclass
class Transaction(Request):
    db: Connection
    features: Mapping[str, object]  # all that are served, by name
    _is_counted: bool = False
    _has_member_lock: bool = False

    def preferences(self) -> preferences.Preferences:
        return preferences.load(self.db, self.member.id)

    def lock(self, snowflake: int) -> None:
        dialects.lock(self.db, snowflake)

    def lock_member(self) -> None:
        """Make the member's other interactions wait until this one ends."""
        if not self._has_member_lock:
            self.lock(self.member.id)
            self._has_member_lock = True

    def count_once(self) -> None:
        """Undo this transaction if Discord has sent its interaction before."""
        if not (self._is_counted or games.add_receipt(self.db, self.id)):
            raise refusal("That has been counted already, so there is nothing more to do.")
        self._is_counted = True


def request_of(interaction: discord.Interaction[Any], origin: Address, arg: str) -> Request:
    data: Any = interaction.data
    may = interaction.permissions
    boxes = [label.get("component", {}) for label in data.get("components", ())]
    entries = {
        box.get("custom_id"): box.get("value") or "".join(box.get("values", ())) for box in boxes
    }
    return Request(
        id=interaction.id,
        member=member_of(interaction.user),
        now=interaction.created_at,
        guild_id=interaction.guild_id or NO_SERVER,
        channel_id=interaction.channel_id or 0,
        message_id=interaction.message.id if interaction.message else 0,
        is_private=not interaction.message or interaction.message.flags.ephemeral,
        locale=locale_of(interaction),
        discord_locale=interaction.locale.value,
        house_id=interaction.client.user.id,
        manages_server=may.manage_guild or may.administrator,
        is_alone=interaction.context.dm_channel,
        lacks_to_post=lacks_to_post(interaction),
        address=origin,
        arg=arg,
        chosen=data.get("values", ()),
        fields={name: entry for name, entry in entries.items() if entry},
        upload=_upload(interaction),
    )


def lacks_to_post(interaction: discord.Interaction[Any]) -> Message | None:
    """The permission that the member lacks for a public reply, in a server without the bot."""
    may = interaction.permissions
    is_visitor = interaction.is_user_integration() and not interaction.is_guild_integration()
    if not (interaction.guild_id and is_visitor) or may.administrator:
        return None
    if isinstance(interaction.channel, discord.Thread):
        if not may.send_messages_in_threads:
            return say("Send Messages in Threads")
    elif not may.send_messages:
        return say("Send Messages")
    return None if may.use_external_apps else say("Use External Apps")


def _upload(interaction: discord.Interaction[Any]) -> discord.Attachment | None:
    data: Any = interaction.data
    for file in data.get("resolved", {}).get("attachments", {}).values():
        return discord.Attachment(data=file, state=interaction.client._connection)
    return None
