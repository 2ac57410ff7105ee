"""The endpoints that take the bot's token: its user, its application and its commands."""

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
        self._discord = discord

    def routes(self):
        commands = f"{API}/applications/{APP.id}/commands"
        return [
            web.get(f"{API}/users/@me", self._authorised(self._user)),
            web.get(f"{API}/users/@me/guilds", self._authorised(self._servers)),
            web.get(f"{API}/oauth2/applications/@me", self._authorised(self._application)),
            web.get(f"{API}/applications/@me", self._authorised(self._application)),
            web.get(f"{API}/gateway/bot", self._authorised(self._gateway)),
            web.get(commands, self._authorised(self._read_commands)),
            web.put(commands, self._authorised(self._write_commands)),
        ]

    def _authorised(self, endpoint):
        async def handle(request):
            if request.headers.get("Authorization") != f"Bot {self._discord.token}":
                return RefusalError(401, 0, "401: Unauthorized").response()
            payload, _ = await read_body(request)
            return json_response(endpoint(payload))

        return handle

    def _user(self, _):
        return APP.as_user()

    def _servers(self, _):
        """One page, which holds 200."""
        joined = (server for server in self._discord.servers if server.has_bot)
        return [{"id": str(server.id), "name": "Card club"} for server in joined][:199]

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
