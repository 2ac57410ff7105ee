"""The endpoints that take the bot's token: its user, servers, application and commands."""

from aiohttp import web

from tests.wire.rest import API, RefusalError, json_response, read_body
from tests.wire.world import APP, Member, fixed_id


def install_settings(*scopes):
    return {"oauth2_install_params": {"scopes": list(scopes), "permissions": "0"}}


class Application:
    """What the developer portal holds. Change `settings` before the bot starts."""

    def __init__(self, discord):
        self.settings = {
            "bot_public": False,
            "bot_require_code_grant": False,
            "interactions_endpoint_url": None,
            "integration_types_config": {
                "0": install_settings("applications.commands", "bot"),
                "1": install_settings("applications.commands"),
            },
        }
        self.recommended_shards = 1
        self.commands = {}  # by name
        self.command_reads = 0
        self.command_writes = 0
        self.unlisted = set()  # servers that have the bot, and that the list leaves out
        self.server_faults = {}  # by server id: the RefusalError that answers a request for it
        self._discord = discord

    def routes(self):
        commands = f"{API}/applications/{APP.id}/commands"
        return [
            web.get(f"{API}/users/@me", self._authorised(self._user)),
            web.get(f"{API}/users/@me/guilds", self._authorised(self._servers)),
            web.get(f"{API}/guilds/{{id}}", self._authorised(self._server)),
            web.get(f"{API}/oauth2/applications/@me", self._authorised(self._application)),
            web.get(f"{API}/applications/@me", self._authorised(self._application)),
            web.get(f"{API}/gateway/bot", self._authorised(self._gateway)),
            web.get(commands, self._authorised(self._read_commands)),
            web.put(commands, self._authorised(self._write_commands)),
        ]

    def _authorised(self, endpoint):
        """The endpoint is given the request's JSON, or the request itself if it has no body."""

        async def handle(request):
            if request.headers.get("Authorization") != f"Bot {self._discord.token}":
                return RefusalError(401, 0, "401: Unauthorized").response()
            payload, _ = await read_body(request)
            try:
                return json_response(endpoint(request if payload is None else payload))
            except RefusalError as refusal:
                return refusal.response()

        return handle

    def _user(self, _):
        return APP.as_user()

    def _servers(self, request):
        """A page should hold 200, but Discord has been seen to give 199 where more follow."""
        after = int(request.query.get("after", 0))
        listed = (one for one in self._discord.servers if one.has_bot and one not in self.unlisted)
        return [{"id": str(one.id), "name": "Card club"} for one in listed if one.id > after][:199]

    def _server(self, request):
        server_id = int(request.match_info["id"])
        if server_id in self.server_faults:
            raise self.server_faults[server_id]
        if not any(one.id == server_id and one.has_bot for one in self._discord.servers):
            raise RefusalError(404, 10004, "Unknown Guild")
        return {"id": str(server_id), "name": "Card club"}

    def _application(self, _):
        return {
            "id": str(APP.id),
            "name": APP.name,
            "description": "",
            "icon": None,
            "flags": 0,
            "verify_key": "0" * 64,
            "owner": Member(fixed_id(0, 1), "Host").as_user(),
            **self.settings,
        }

    def _gateway(self, _):
        gateway = self._discord.gateway
        return {
            "url": gateway.url,
            "shards": self.recommended_shards,
            "session_start_limit": {
                "total": 1000,
                "remaining": 1000 - gateway.identifies,
                "reset_after": 86_400_000,
                "max_concurrency": 1,
            },
        }

    def _read_commands(self, _):
        self.command_reads += 1
        return list(self.commands.values())

    def _write_commands(self, commands):
        self.command_writes += 1
        self._discord.audit.record("commands", commands)
        self.commands = {command["name"]: self._registered(command) for command in commands}
        return list(self.commands.values())

    def _registered(self, command):
        """A command as Discord returns it, which is not quite as it was sent."""
        version = str(self._discord.clock.snowflake())
        needs = command.get("default_member_permissions")
        installs = [int(kind) for kind in self.settings["integration_types_config"]]
        return {
            "type": 1,
            **command,
            "id": self.commands.get(command["name"], {}).get("id", version),
            "application_id": str(APP.id),
            "version": version,
            "default_member_permissions": None if needs is None else str(needs),
            "integration_types": command.get("integration_types") or installs,
        }
