"""What a member sees: messages and modals."""

import itertools
import re
from dataclasses import dataclass, field
from functools import cached_property

import orjson

from tests.limits import SELECTS, Part, as_read, walk
from tests.wire.clock import timestamp_of
from tests.wire.world import APP, Member, Place

EPHEMERAL = 1 << 6
LOADING = 1 << 7


@dataclass(eq=False)
class Post:
    """The lasting identity of a message, whose look each edit replaces."""

    id: int
    place: Place
    invoker: Member
    interaction_id: int
    interaction_type: int
    latest: "Message | None" = None
    deleted: bool = False
    dismissed: bool = False  # gone from its owner's screen, which the bot cannot tell
    notified: frozenset = frozenset()  # whom it pinged when it came. An edit notifies nobody.
    preview: str = ""  # the text of that notification


@dataclass(frozen=True, eq=False, repr=False)
class Message:
    """A message at one moment. It never changes, so an old one stands for a stale screen."""

    post: Post
    payload: dict  # content, embeds, components and flags, as the bot sent them
    files: dict  # by name
    allowed_mentions: dict | None = None

    def __repr__(self):
        return f"<Message {self.text!r} buttons={list(self.buttons)} files={list(self.files)}>"

    @property
    def id(self):
        return self.post.id

    @property
    def latest(self):
        """The same message as it looks now."""
        return self.post.latest

    @property
    def flags(self):
        return self.payload["flags"]

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def owner(self):
        """The only member who can see it, if it is private."""
        return self.post.invoker if self.private else None

    @cached_property
    def parts(self):
        return list(walk(self.payload.get("components")))

    @property
    def text(self):
        displays = [part["content"] for part in self.parts if part["type"] == Part.TEXT]
        return "\n".join(filter(None, [self.payload.get("content"), *displays]))

    @property
    def buttons(self):
        """Each button's component by its label; the first, where a label is repeated."""
        buttons = {}
        for part in self.parts:
            if part["type"] == Part.BUTTON:
                buttons.setdefault(as_read(part.get("label") or part["emoji"]["name"]), part)
        return buttons

    @property
    def menus(self):
        return [part for part in self.parts if part["type"] in SELECTS]

    @property
    def alt_texts(self):
        """One for each picture, None where it has none."""
        holders = (each for part in self.parts for each in (part, *part.get("items", ())))
        return [holder.get("description") for holder in holders if "media" in holder]

    @property
    def pings(self):
        """The ids of the users and roles that this text would ping, and "everyone"."""
        allowed = {"parse": ["users"]} if self.allowed_mentions is None else self.allowed_mentions
        parsed = allowed.get("parse") or ()
        pinged = set()
        for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            named = set(map(int, re.findall(pattern, self.text)))
            pinged |= named if kind in parsed else named & set(map(int, allowed.get(kind) or ()))
        if "everyone" in parsed and re.search("@everyone|@here", self.text):
            pinged.add("everyone")
        return pinged

    @cached_property
    def as_json(self):
        """Discord's message object, serialised once for the reply and for every press."""
        post = self.post
        numbers = itertools.count(1)
        components = [self._served(part, numbers) for part in self.payload.get("components") or ()]
        message = {
            "id": str(post.id),
            "type": 20,
            "channel_id": str(post.place.id),
            "application_id": str(APP.id),
            "webhook_id": str(APP.id),
            "author": APP.as_user(),
            "timestamp": timestamp_of(post.id),
            "edited_timestamp": None,
            "content": self.payload.get("content") or "",
            "embeds": self.payload.get("embeds") or [],
            "components": components,
            "attachments": [file.as_attachment() for file in self.files.values()],
            "flags": self.flags,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
            "interaction_metadata": {
                "id": str(post.interaction_id),
                "type": post.interaction_type,
                "user": post.invoker.as_user(),
                "authorizing_integration_owners": post.place.installed_by(post.invoker),
            },
        }
        return orjson.Fragment(orjson.dumps(message))

    def _served(self, part, numbers):
        """A component as Discord returns it: numbered, and with its files' real addresses."""
        served = {"id": next(numbers), **part} if "type" in part else dict(part)
        for key in ("components", "items"):
            if key in part:
                served[key] = [self._served(child, numbers) for child in part[key]]
        if "accessory" in part:
            served["accessory"] = self._served(part["accessory"], numbers)
        for key in ("media", "file"):
            if key in part and (
                file := self.files.get(part[key]["url"].removeprefix("attachment://"))
            ):
                served[key] = file.as_media()
        return served


@dataclass(frozen=True)
class Modal:
    payload: dict
    place: Place = field(repr=False)
    post: Post | None = field(repr=False)  # the message whose component opened it

    @property
    def title(self):
        return self.payload["title"]

    @property
    def custom_id(self):
        return self.payload["custom_id"]

    @property
    def inputs(self):
        """Each input's component by the text of its Label."""
        parts = self.payload["components"]
        return {part["label"]: part["component"] for part in parts if part["type"] == Part.LABEL}
