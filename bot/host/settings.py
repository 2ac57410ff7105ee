"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
import sys
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

import dotenv
import platformdirs
import typer
from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.host.errors import SettingError

ENV_FILE = Path(".env")
TOKEN_PAGE = "the Bot page at https://discord.com/developers/applications"
_QUOTES = ('"', "'")
# Similar enough to catch one wrong letter in SHARD_IDS, but not another program's DATABASE_USER.
_NEAR_MISS = 0.885

_Numbers = Annotated[list[int], BeforeValidator(lambda text: text.replace(",", " ").split())]


def _default_database() -> str:
    return f"sqlite:///{platformdirs.user_data_path('croupier', appauthor=False) / 'croupier.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True,
        enable_decoding=False,
        validate_default=False,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: _Numbers = []
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        """The environment wins over the values that `load` has read from .env."""
        return sources["env_settings"], sources["init_settings"]

    @field_validator("*", mode="before")
    @classmethod
    def _refuse_half_written(cls, value: str) -> str:
        """Such a value would still be accepted: as another file, or as every network interface."""
        value = value.strip()
        if not value:
            raise ValueError("it holds only spaces, so give it a value or leave it empty")
        if value.startswith(_QUOTES) or value.endswith(_QUOTES) or "\n" in value:
            raise ValueError("it has a stray quote, or runs over several lines")
        return value

    @classmethod
    def load(cls) -> Self:
        try:
            settings = cls(**_read_env_file())
        except (UnicodeError, OSError):
            raise SettingError("Save .env as UTF-8 text that this user may read.") from None
        except ValidationError as error:
            fault = error.errors()[0]
            name, reason = str(fault["loc"][0]).upper(), fault["msg"].removeprefix("Value error, ")
            raise SettingError(f"Correct {name} in .env or the environment: {reason}.") from None
        # Other programs share the environment, so only an unset setting is taken to be misspelt.
        unset = cls.model_fields.keys() - settings.model_fields_set
        for name in filter(os.getenv, os.environ):
            _refuse_near_miss(name.lower(), unset, "the environment")
        if not set(settings.shard_ids) <= set(range(settings.shard_count or 0)):
            raise SettingError("SHARD_IDS needs SHARD_COUNT, and runs from 0 to one less than it.")
        return settings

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


def _read_env_file() -> dict[str, Any]:
    """Refuse the lines that the library's own reader would skip or override without a word."""
    if not ENV_FILE.is_file():
        return {}
    values: dict[str, str | None] = {}
    with ENV_FILE.open(encoding="utf-8-sig") as file:
        lines = list(parse_stream(file))
    for key, value, (text, number), is_unreadable in lines:
        number += text.removesuffix(text.lstrip()).count("\n")  # `text` starts with blank lines
        correct = f"Correct line {number} of .env"
        if "\0" in text:  # PowerShell's >> appends UTF-16, which also decodes as UTF-8.
            raise UnicodeError
        if is_unreadable or (key and (value is None or "\n" in text.strip())):
            raise SettingError(f"{correct}: write NAME=value, and close every quote.")
        name = (key or "").lower()
        if name not in Settings.model_fields:
            _refuse_near_miss(name, Settings.model_fields, ".env")
        elif values.get(name) not in (None, "", value):
            raise SettingError(f"{correct}: {key} is given twice, with different values.")
        values[name] = value
    return {name: values[name] for name in Settings.model_fields if values.get(name)}


def _refuse_near_miss(name: str, settings: Collection[str], where: str) -> None:
    meant = get_close_matches(name, settings, n=1, cutoff=_NEAR_MISS)
    if meant and name not in Settings.model_fields:
        raise SettingError(
            f"{name.upper()} in {where} is not a setting: write {meant[0].upper()}, or remove it."
        )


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
