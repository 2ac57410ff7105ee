"""The endpoints that take an interaction's token, with Discord's rules and the injected faults."""

import asyncio

from aiohttp import web

from tests.wire.clock import seconds_of
from tests.wire.drafts import Draft
from tests.wire.faults import Fault, Rarity
from tests.wire.files import content_type_of
from tests.wire.interaction import TOKEN_PREFIX, Callback, Kind
from tests.wire.messages import EPHEMERAL, LOADING, Modal
from tests.wire.rest import API, RefusalError, invalid_body, json_response, read_body
from tests.wire.world import APP

TOKEN_LIFETIME = 15 * 60
USER_INSTALL_FOLLOWUPS = 5


class Replies:
    def __init__(self, discord):
        self._discord = discord

    def routes(self):
        callback = f"{API}/interactions/{{id}}/{{token}}/callback"
        webhook = f"{API}/webhooks/{APP.id}/{{token}}"
        message = f"{webhook}/messages/{{message}}"
        return [
            web.post(callback, self._endpoint(self._answer, "callback")),
            web.post(webhook, self._endpoint(self._follow_up, "follow-up")),
            web.patch(message, self._endpoint(self._edit, "edit")),
            web.get(message, self._endpoint(self._read)),
            web.delete(message, self._endpoint(self._delete)),
            web.delete(f"{API}/channels/{{channel}}/messages/{{message}}", self._delete_as_bot),
            web.get(r"/attachments/{interaction:\d+}/{file:\d+}/{name:[\s\S]*}", self._download),
        ]

    def _endpoint(self, action, body_kind=None):
        """Wrap an action in what every request goes through."""

        async def handle(request):
            number = request.match_info["token"].removeprefix(TOKEN_PREFIX)
            interaction = number.isdecimal() and self._discord.interactions.get(int(number))
            if not interaction:
                return (unknown_interaction() if body_kind == "callback" else no_hook()).response()
            self._discord.count_request(interaction)
            try:
                payload, uploads = await read_body(request)
                if body_kind:
                    self._discord.audit.record(body_kind, payload)
                self._strike_before(interaction, payload or {}, uploads)
                headers = self._discord.rate_limits.count(interaction, body_kind)
                body = await action(interaction, request, payload, uploads)
                if interaction.strikes(Fault.DROP_AFTER):
                    raise ConnectionResetError
                if interaction.strikes(Rarity.ERROR_AFTER):
                    raise RefusalError(500, 0, "500: Internal Server Error")
                response = web.Response(status=204) if body is None else json_response(body)
                response.headers.update(headers)
                return response
            except RefusalError as refusal:
                interaction.refusals.append(refusal.code or refusal.status)
                return refusal.response()
            except ConnectionError:  # Injected, or the bot was killed in mid-request.
                if request.transport:
                    request.transport.abort()
                return web.Response()
            finally:
                interaction.notify()

        return handle

    def _strike_before(self, interaction, payload, uploads):
        if interaction.strikes(Rarity.TWIN):
            interaction.acknowledge(Callback.SILENT)
            interaction.release()
        if Rarity.AUTOMOD in interaction.faults and payload.get("data", payload).get("components"):
            raise RefusalError(400, 200000, "Message was blocked by automatic moderation")
        if interaction.strikes(Fault.DROP_BEFORE):
            raise ConnectionResetError
        if interaction.strikes(Fault.RATE_LIMIT):
            wait = {"retry_after": self._discord.faults.retry_after, "global": False}
            raise RefusalError(429, 0, "You are being rate limited.", **wait)
        if interaction.strikes(Fault.SERVER_ERROR):
            raise RefusalError(500, 0, "500: Internal Server Error")
        types = (content_type_of(upload.name) for upload in uploads.values())
        has_picture = any(each.startswith("image/") for each in types)
        if has_picture and interaction.strikes(Fault.REFUSE_PICTURE):
            fault = {"code": "MEDIA_INVALID", "message": f"Not for {interaction.member.name}."}
            errors = {"data": {"components": {"0": {"_errors": [fault]}}}}
            raise RefusalError(400, 50035, "Invalid Form Body", errors=errors)

    async def _linger(self, interaction, uploads):
        if uploads and self._discord.faults.upload:
            await asyncio.sleep(self._discord.faults.upload)
        if interaction.strikes(Fault.DELAY):
            await asyncio.sleep(self._discord.faults.delay)

    async def _answer(self, interaction, request, payload, uploads):
        if interaction.answered:
            raise RefusalError(400, 40060, "Interaction has already been acknowledged.")
        if not interaction.open:
            raise unknown_interaction()
        if payload["type"] not in callbacks_for(interaction):
            problem = f"callback type {payload['type']} cannot answer {interaction}"
            self._discord.audit.problems.append(problem)
            raise invalid_body(problem)
        callback, data = Callback(payload["type"]), payload.get("data") or {}
        draft = self._draft_answer(interaction, callback, data, uploads)
        interaction.acknowledge(callback)
        await self._linger(interaction, uploads)

        message = draft and draft.publish()
        interaction.original = message.post if message else interaction.source
        if callback is Callback.MODAL:
            interaction.modal = Modal(data, interaction.place, interaction.source)
        if callback is Callback.CHOICES:
            interaction.choices = {choice["name"]: choice["value"] for choice in data["choices"]}
        interaction.release()
        wanted = request.query.get("with_response") in ("1", "true")
        return callback_response(interaction, message) if wanted else None

    def _draft_answer(self, interaction, callback, data, uploads):
        """The message that a callback shows, if any. Raises if Discord would refuse it."""
        if callback is Callback.MESSAGE:
            return Draft(self._discord, interaction, None, data, uploads)
        if callback is Callback.UPDATE:
            return Draft(self._discord, interaction, existing(interaction.source), data, uploads)
        if callback is Callback.THINKING:
            flags = (data.get("flags") or 0) & EPHEMERAL | LOADING
            return Draft(self._discord, interaction, None, {"flags": flags}, {})
        if broken := self._discord.audit.check_limits(data):
            raise invalid_body("; ".join(broken))
        return None

    async def _follow_up(self, interaction, request, payload, uploads):
        self._check_token(interaction)
        original = interaction.original
        if interaction.callback is Callback.THINKING and original and is_placeholder(original):
            return (await self._show(interaction, original, payload, uploads)).as_json
        capped = interaction.place.user_install_only
        if capped and len(interaction.followups) >= USER_INSTALL_FOLLOWUPS:
            raise RefusalError(400, 40094, "This interaction has hit the maximum of follow-ups")
        message = await self._show(interaction, None, payload, uploads)
        interaction.followups.append(message)
        return message.as_json

    async def _edit(self, interaction, request, payload, uploads):
        post = self._named_post(interaction, request)
        return (await self._show(interaction, post, payload, uploads)).as_json

    async def _read(self, interaction, request, *_):
        return self._named_post(interaction, request).latest.as_json

    async def _delete(self, interaction, request, *_):
        self._named_post(interaction, request).deleted = True

    async def _delete_as_bot(self, request):
        """With the bot's own token, which needs it to be in the server and to see the channel."""
        wanted = int(request.match_info["channel"]), int(request.match_info["message"])
        found = (one for one in reversed(self._discord.posts) if (one.place.id, one.id) == wanted)
        post = next(found, None)
        if not post or post.deleted or post.latest.private:
            return RefusalError(404, 10008, "Unknown Message").response()
        if post.place.user_install_only or not post.place.app_permissions.view_channel:
            self._discord.audit.problems.append("a deletion where the bot has no access")
            return RefusalError(403, 50001, "Missing Access").response()
        post.deleted = True
        return web.Response(status=204)

    async def _show(self, interaction, post, payload, uploads):
        draft = Draft(self._discord, interaction, post, payload, uploads)
        await self._linger(interaction, uploads)
        return draft.publish()

    def _named_post(self, interaction, request):
        self._check_token(interaction)
        posts = {str(message.id): message.post for message in interaction.shown}
        posts["@original"] = interaction.original
        return existing(posts.get(request.match_info["message"]))

    def _check_token(self, interaction):
        if not interaction.answered:
            raise no_hook()
        age = self._discord.clock.now() - seconds_of(interaction.id)
        if interaction.token_expired or age > TOKEN_LIFETIME:
            raise RefusalError(401, 50027, "Invalid Webhook Token")

    async def _download(self, request):
        file = self._discord.cdn.get(int(request.match_info["file"]))
        if interaction := self._discord.interactions.get(int(request.match_info["interaction"])):
            interaction.downloads += 1
            if interaction.strikes(Fault.SLOW_DOWNLOAD):
                await asyncio.sleep(self._discord.faults.slow_download)
            if interaction.strikes(Fault.FAILED_DOWNLOAD):
                return web.Response(status=503)
        if file is None:
            return web.Response(status=404)
        return web.Response(body=file.data, content_type=file.content_type)


def callbacks_for(interaction):
    if interaction.kind is Kind.AUTOCOMPLETE:
        return {Callback.CHOICES}
    allowed = {Callback.MESSAGE, Callback.THINKING}
    if interaction.source:
        allowed |= {Callback.SILENT, Callback.UPDATE}
    if interaction.kind is not Kind.MODAL_SUBMIT:
        allowed.add(Callback.MODAL)
    return allowed


def callback_response(interaction, message):
    summary = {"id": str(interaction.id), "type": interaction.kind}
    resource = {"type": interaction.callback}
    if message:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = bool(message.flags & LOADING)
        summary["response_message_ephemeral"] = message.private
        resource["message"] = message.as_json
    return {"interaction": summary, "resource": resource}


def is_placeholder(post):
    return not post.deleted and post.latest.flags & LOADING


def existing(post):
    if post is None or post.deleted:
        raise RefusalError(404, 10008, "Unknown Message")
    return post


def unknown_interaction():
    return RefusalError(404, 10062, "Unknown interaction")


def no_hook():
    return RefusalError(404, 10015, "Unknown Webhook")
