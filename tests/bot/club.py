"""A SimCord server with Croupier in it, and a way to read the screens that it shows."""

import re

import discord
from simcord import MemberActor, ResponseMessage, UserHandle

from bot.service.client import Croupier
from core.cards import STANDARD_DECK
from tests.limits import Part, as_read, broken_limits, walk
from tests.wire.clock import PAUSE

CARD = re.compile(r"(?:\d+|Jack|Queen|King|Ace) of (?:Spades|Hearts|Clubs|Diamonds)")
BY_NAME = {str(card): card for card in STANDARD_DECK}


def cards_in(text):
    return [BY_NAME[name] for name in CARD.findall(text)]


def absent_from(text):
    named = cards_in(text)
    return [card for card in STANDARD_DECK if card not in named]


def typed(cards):
    return ", ".join(map(str, cards))


def word_asked(form):
    return re.search('Type "(.*)"', form["components"][-1]["label"])[1]


class Shown:
    """One answer, as it looked when it was given. It must have come, and within the limits."""

    def __init__(self, result, message=None):
        assert result.acknowledged
        self.result, self.form = result, result.modal
        response = message or (None if self.form else result.response)
        self.message = response and response.message
        self.private = bool(response and response.ephemeral)
        components = response.components if response else []
        self.parts = list(walk(components))
        self.attachments = (
            {file.filename: file for file in response.attachments} if response else {}
        )
        assert (message and message.content) or not broken_limits(
            self.form or {"components": components, "flags": 1 << 15}, self.attachments
        )

    @property
    def follow_ups(self):
        return [Shown(self.result, message) for message in self.result.followups]

    def _all(self, kind):
        return [part for part in self.parts if part["type"] == kind]

    @property
    def text(self):
        return "\n".join(part["content"] for part in self._all(Part.TEXT))

    @property
    def lines(self):
        """As read, without the marks for bold and headings."""
        return [line.removeprefix("### ").strip("*") for line in self.text.splitlines()]

    @property
    def code(self):
        return [
            block.splitlines() for block in re.findall(r"```\n(.*?)\n```", self.text, re.DOTALL)
        ]

    @property
    def alt(self):
        return " ".join(
            item["description"] for part in self._all(Part.GALLERY) for item in part["items"]
        )

    @property
    def buttons(self):
        return {as_read(part["label"]): part["custom_id"] for part in self._all(Part.BUTTON)}

    @property
    def options(self):
        return {
            one["label"]: one["value"] for menu in self._all(Part.SELECT) for one in menu["options"]
        }

    def menu(self, action):
        return next(one for one in self._all(Part.SELECT) if f":{action}:" in one["custom_id"])

    def chosen_in(self, action):
        return [one["label"] for one in self.menu(action)["options"] if one.get("default")]

    @property
    def aside(self):
        """What the member was told privately beside a redraw, if anything."""
        return " ".join(one.content for one in self.result.followups if one.ephemeral)

    async def file(self, name):
        return await self.attachments[name].read()

    def is_refusal(self, cause):
        return self.private and cause in self.text


class Club:
    def __init__(self, env, database):
        self.env, self.database = env, database
        self._last_press = {}
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.manager = self.guild.create_role(
            "Staff", permissions=discord.Permissions(manage_guild=True)
        )
        self.mary = self.member("Mary", roles=[self.manager])
        self.jack, self.ace = self.member("Jack"), self.member("Ace")
        self.croupier = MemberActor(env, self.guild, UserHandle(env, env.backend.bot_user))

    def member(self, name, **how):
        return self.guild.add_member(self.env.create_user(name), **how)

    def elsewhere(self, *members):
        """A channel in another server, and the same people as its members."""
        guild = self.env.create_guild("Another")
        return guild.create_text_channel("other"), *(guild.add_member(one.user) for one in members)

    def now(self, shown):
        """The same message, as it looks at present."""
        stored = self.env.backend.get_message(shown.message.channel.id, shown.message.id)
        return Shown(shown.result, ResponseMessage(self.env, stored))

    async def run(self, member, command, /, channel=None, **options):
        return Shown(await member.slash(channel or self.channel, command, **options))

    async def press(self, member, shown, *labels, after=PAUSE):
        """Each press comes no sooner than `after` seconds after the member's last."""
        for label in labels:
            marked = (part["label"] for part in shown._all(Part.BUTTON))
            sent = next((one for one in marked if as_read(one) == label), label)
            shown = await self._paced(member, member.click(shown.message, label=sent), after)
        return shown

    async def choose(self, member, shown, *labels):
        values = [shown.options[label] for label in labels]
        return await self._paced(member, member.select(shown.message, values))

    async def choose_in(self, member, shown, action, *labels):
        """Where a screen has several menus."""
        menu = shown.menu(action)
        values = {one["label"]: one["value"] for one in menu["options"]}
        chosen = [values[label] for label in labels]
        press = member.select(shown.message, chosen, custom_id=menu["custom_id"])
        return await self._paced(member, press)

    async def submit(self, member, shown, **entries):
        return await self._paced(member, member.submit_modal(shown.result, entries))

    async def fill(self, member, shown, *values):
        boxes = [
            part["custom_id"] for part in walk(shown.form["components"]) if "custom_id" in part
        ]
        return await self.submit(member, shown, **dict(zip(boxes, values, strict=True)))

    async def press_id(self, member, shown, custom_id):
        """Press a button of an earlier release, as if the message had it."""
        stored = self.env.backend.get_message(shown.message.channel.id, shown.message.id)
        button = next(part for part in walk(stored.components) if part["type"] == Part.BUTTON)
        button["custom_id"] = custom_id
        return await self._paced(member, member.click(shown.message, custom_id=custom_id))

    async def _paced(self, member, press, after=PAUSE):
        due = self._last_press.get(member.id, 0) + after
        self.env.backend.advance_clock(max(due - self.env.now().timestamp(), 0))
        shown = Shown(await press)
        if not shown.form:
            self._last_press[member.id] = self.env.now().timestamp()
        return shown

    async def confirm(self, member, shown, label):
        """Press a button, and type the word that its form asks for."""
        form = await self.press(member, shown, label)
        return await self.fill(member, form, word_asked(form.form))

    async def guess(self, member, shown, text):
        return await self.fill(member, await self.press(member, shown, "Guess"), text)

    async def restart(self):
        await self.env.restart_bot(Croupier(self.database, shard_count=1))

    async def wait(self, span):
        await self.env.advance_time(span.total_seconds())
