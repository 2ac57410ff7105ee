"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
import sys
from pathlib import Path
from typing import Annotated, Self

import dotenv
import platformdirs
import typer
from pydantic import BaseModel, BeforeValidator, Field, SecretStr, ValidationError, model_validator

from bot.errors import SettingError

ENV_FILE = Path(".env")
TOKEN_PAGE = "the Bot page at https://discord.com/developers/applications"


def _default_database() -> str:
    return f"sqlite:///{platformdirs.user_data_path('croupier', appauthor=False) / 'croupier.db'}"


def _split(text: str) -> list[str]:
    return text.replace(",", " ").split()


class Settings(BaseModel):
    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int], BeforeValidator(_split)] = []
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if not set(self.shard_ids) <= set(range(self.shard_count or 0)):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and runs from 0 to one less than it")
        return self

    @classmethod
    def load(cls) -> "Settings":
        try:
            sources = (
                dotenv.dotenv_values(ENV_FILE, encoding="utf-8-sig", interpolate=False),
                os.environ,
            )
            given = {k.lower(): v.strip() for source in sources for k, v in source.items() if v}
            return cls.model_validate(given)
        except ValidationError as error:
            fault = error.errors()[0]
            subject = str(fault["loc"][0]).upper() if fault["loc"] else "the settings"
            reason = fault["msg"].removeprefix("Value error, ")
            raise SettingError(f"Correct {subject} in .env or the environment: {reason}.") from None
        except (UnicodeError, OSError):
            raise SettingError("Save .env as UTF-8 text that this user may read.") from None

    def token(self, *, may_ask: bool = False) -> str:
        if self.discord_token:
            return _checked(self.discord_token.get_secret_value())
        if not (may_ask and sys.stdin and sys.stdin.isatty()):
            raise SettingError(
                f"Set DISCORD_TOKEN, in the environment or in .env, to the token from {TOKEN_PAGE}."
            )
        typer.echo(f"Croupier needs its token, from {TOKEN_PAGE}.")
        token = _checked(typer.prompt("Token (it stays hidden as you paste)", hide_input=True))
        if typer.confirm("Save it in .env, readable only by you?", default=True):
            _save_token(token)
        return token


def _checked(token: str) -> str:
    token = token.strip()
    if not (token.isascii() and token.isprintable()) or len(token.split()) != 1:
        raise SettingError(f"That is not a bot token: copy it again, alone, from {TOKEN_PAGE}.")
    return token


def _save_token(token: str) -> None:
    try:
        ENV_FILE.touch(mode=0o600)
        ENV_FILE.chmod(0o600)
        dotenv.set_key(ENV_FILE, "DISCORD_TOKEN", token, quote_mode="never")
    except OSError as error:
        raise SettingError(
            f"Start Croupier in a folder where it can write .env ({error})."
        ) from None
