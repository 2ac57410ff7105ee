"""How a request's body becomes a message, or an edit of one."""

from tests.limits import COMPONENTS_V2
from tests.wire.files import Upload
from tests.wire.messages import EPHEMERAL, LOADING, Message, Post
from tests.wire.rest import RefusalError, invalid_body
from tests.wire.world import FILE_SIZE_LIMIT

VISIBLE_FIELDS = ("content", "embeds", "components")


class Draft:
    """A message that the bot asked for and Discord has accepted, but nobody sees yet."""

    def __init__(self, discord, interaction, post, payload, uploads):
        """With no `post`, it is a new message."""
        self._discord = discord
        self._interaction = interaction
        self._payload = payload
        self._uploads = {str(index): self._store(upload) for index, upload in uploads.items()}
        self._post = post or self._new_post()
        self._check(self._merged())

    def publish(self):
        # Merged afresh, since another edit may have landed while this one was delayed.
        message = self._merged()
        if self._post.latest is None and self._discord.record:
            self._post.notified = frozenset(message.pings)
            self._post.preview = message.payload.get("content") or ""
            self._discord.posts.append(self._post)
        self._post.latest = message
        shown = self._interaction.shown
        # The last is the screen that a member goes on from, which a notification never is.
        shown.insert(0 if self._post.preview and message.pings else len(shown), message)
        return message

    def _new_post(self):
        cause = self._interaction
        return Post(
            self._discord.clock.snowflake(), cause.place, cause.member, cause.id, cause.kind
        )

    def _store(self, upload):
        if len(upload.data) > FILE_SIZE_LIMIT:
            self._discord.audit.problems.append(f"{upload.name} is too large to upload")
            raise RefusalError(413, 40005, "Request entity too large")
        if not self._discord.keep_files:
            upload = Upload(upload.name, b"", size=len(upload.data))
        return self._discord.cdn.add(upload, self._interaction.id)

    def _merged(self):
        before = self._post.latest
        fields = dict(before.payload) if before else {}
        fields |= {key: self._payload[key] for key in VISIBLE_FIELDS if key in self._payload}
        fields["flags"] = self._flags(before)
        files = {file.name: file for file in self._files(before)}
        return Message(self._post, fields, files, self._payload.get("allowed_mentions"))

    def _flags(self, before):
        asked = self._payload.get("flags") or 0
        if before:
            # Who can see a message is fixed for good, and so is Components V2 once it is on.
            return asked & ~EPHEMERAL | before.flags & (EPHEMERAL | COMPONENTS_V2)
        forced = self._post.place.forces_privacy_on(self._post.invoker)
        return asked | EPHEMERAL if forced else asked

    def _files(self, before):
        """`attachments` is the whole list that survives an edit; without it, all do."""
        available = {str(file.id): file for file in before.files.values()} if before else {}
        available |= self._uploads
        listed = self._payload.get("attachments")
        if listed is None:
            return list(available.values())
        return [available[key] for each in listed if (key := str(each["id"])) in available]

    def _check(self, message):
        is_empty = not message.files and not any(map(message.payload.get, VISIBLE_FIELDS))
        if is_empty and not message.flags & LOADING:
            self._discord.audit.problems.append("an empty message")
            raise RefusalError(400, 50006, "Cannot send an empty message")
        whole = {**message.payload, "attachments": self._payload.get("attachments")}
        names = [file.name for file in self._files(self._post.latest)]
        if broken := self._discord.audit.check_limits(whole, names):
            raise invalid_body("; ".join(broken))
