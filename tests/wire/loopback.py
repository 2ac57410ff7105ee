"""A Discord on 127.0.0.1, and the members who use it.

    mary = discord.member("Mary")
    opening = await discord.command(mary, "trick")
    dealt = await discord.press(mary, opening.message, "Start").suffer(Fault.RATE_LIMIT)
    assert "Column 0" in dealt.message.buttons

An action is sent without being awaited, so a list of them is a burst in the same instant.
"""

import itertools

import orjson
from discord import ChannelType

from tests.limits import Part
from tests.wire import inputs
from tests.wire.inputs import named, require
from tests.wire.interaction import Interaction, Kind
from tests.wire.server import DiscordServer
from tests.wire.world import APP, Member, Place, Server, fixed_id, permissions

MEMBER_IDS, SERVER_IDS, CHANNEL_IDS = 1, 2, 3


class LoopbackDiscord(DiscordServer):
    def __init__(self, **options):
        super().__init__(**options)
        self._numbers = itertools.count(2)
        self.bot_member = APP
        self.home = self.server_channel()  # where a command is used unless it says otherwise

    # Members and places. Keywords are discord.py's permission names: the member's, or the app's.

    def member(self, name, *, bot=False, locale="en-US", **member_permissions):
        member_id = fixed_id(MEMBER_IDS, next(self._numbers))
        return Member(member_id, name, permissions(**member_permissions), bot, locale)

    def server_channel(self, *, has_bot=True, **app_permissions):
        """A channel in a new server. Servers take the shards in turn, from `home` on shard 0."""
        server = Server(fixed_id(SERVER_IDS, len(self.servers)), has_bot)
        self.servers.append(server)
        channel = self._channel_in(server, app_permissions)
        if has_bot:
            self.gateway.announce(server)
        return channel

    def channel_beside(self, channel, **app_permissions):
        return self._channel_in(channel.server, app_permissions)

    def thread(self, channel, **app_permissions):
        kind = ChannelType.public_thread
        return self._place(kind, app_permissions, server=channel.server, parent=channel)

    def bot_dm(self, member):
        return self._place(ChannelType.private, {}, recipients=(member,))

    def group_dm(self, *members, **app_permissions):
        return self._place(ChannelType.group, app_permissions, recipients=members)

    def _channel_in(self, server, app_permissions):
        server.channels.append(self._place(ChannelType.text, app_permissions, server=server))
        return server.channels[-1]

    def _place(self, kind, app_permissions, **details):
        place_id = fixed_id(CHANNEL_IDS, next(self._numbers))
        return Place(place_id, kind, permissions(**app_permissions), **details)

    def messages(self, member, place=None):
        """What a member sees in a place now, oldest first. Needs `record`."""
        here = (post for post in self.posts if post.place is (place or self.home))
        here = (post for post in here if not post.dismissed)
        return [p.latest for p in here if not p.deleted and p.latest.owner in (None, member)]

    # Actions. Each returns its Interaction.

    def command(self, member, name, /, *, place=None, **options):
        """Use a slash command, such as "duel" or "projects add". A choice goes by its name."""
        return self._use(Kind.COMMAND, member, name, place, options)

    def autocomplete(self, member, name, option, typed, /, *, place=None, **options):
        return self._use(Kind.AUTOCOMPLETE, member, name, place, {**options, option: typed}, option)

    def press(self, member, message, label, after=None):
        """Press a button as that snapshot shows it, however the message has changed since.

        It is no double tap, unless `after` says how soon it follows the member's last press.
        """
        button = named(label, message.buttons)
        require(not button.get("disabled"), f"{label!r} is disabled")
        return self.press_id(member, message, button["custom_id"], after)

    def press_id(self, member, message, custom_id, after=None):
        """Send any custom id, whether or not the message ever had it."""
        data = {"component_type": Part.BUTTON, "custom_id": custom_id}
        return self._on_message(member, message, lambda _: data, after)

    def select(self, member, message, *picks, menu=0):
        """Pick options, by label or value, from the message's first menu or another."""
        part = message.menus[menu]
        require(not part.get("disabled"), "the menu is disabled")

        def data(resolved):
            values = inputs.picked_values(part, picks, resolved)
            head = {"component_type": part["type"], "custom_id": part["custom_id"]}
            return {**head, "values": values, **resolved.as_field()}

        return self._on_message(member, message, data)

    def submit(self, member, modal, *in_order, by_label=None):
        """Fill in a modal from its first input on, or by the inputs' labels."""
        require(len(in_order) <= len(modal.inputs), "the modal has fewer inputs")
        answers = dict(zip(modal.inputs, in_order, strict=False)) | (by_label or {})

        def data(resolved):
            return inputs.modal_data(modal, answers, resolved)

        return self.fire(Kind.MODAL_SUBMIT, member, modal.place, data, modal.post)

    def delete(self, message):
        message.post.deleted = True

    def dismiss(self, message):
        """As a phone does when its app restarts. Edits of the message still succeed."""
        require(message.private, "only a private message can be dismissed")
        message.post.dismissed = True

    def fire(self, kind, member, place, make_data, source=None, after=None):
        """Send any interaction at all. `make_data` is given an `inputs.Resolved`."""
        made_at = self.clock.press(member, after) if source else self.clock.snowflake()
        interaction = Interaction(self, made_at, kind, member, place, source)
        event = {
            "id": str(interaction.id),
            "application_id": str(APP.id),
            "type": kind,
            "token": interaction.token,
            "version": 1,
            "data": make_data(inputs.Resolved(interaction, self.cdn)),
            **place.as_origin(member),
        }
        if source:
            event["message"] = source.latest.as_json
        interaction.event = orjson.dumps(event)
        self.remember(interaction)
        interaction.deliver()
        return interaction.suffer(*self.faults.draw())

    def _use(self, kind, member, name, place, options, focused=None):
        place = place or self.home
        top, *subcommands = name.split()
        command = named(top, self.application.commands)
        inputs.check_offered(command, member, place)

        def data(resolved):
            return inputs.command_data(command, subcommands, options, resolved, focused)

        return self.fire(kind, member, place, data)

    def _on_message(self, member, message, make_data, after=None):
        require(message.owner in (None, member), "the message is private to another member")
        require(not message.post.dismissed, "the message was dismissed")
        return self.fire(Kind.COMPONENT, member, message.post.place, make_data, message.post, after)
