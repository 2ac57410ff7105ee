"""The host's settings, from the environment or a `.env` file in the working folder."""

import os
import sys
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Self

import dotenv
import platformdirs
import typer
from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.host.errors import SettingError

ENV_FILE = Path(".env")
_QUOTES = ('"', "'")
# One wrong letter in SHARD_IDS is this alike. DATABASE_USER, another program's name, is not.
_NEAR_MISS = 0.885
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

    @field_validator("*", mode="before")
    @classmethod
    def _is_whole(cls, value: str) -> str:
        """A half-written value would still mean something: another file, or every interface."""
        value = value.strip()
        if not value:
            raise ValueError("it holds only spaces, so give it a value or leave it empty")
        if value.startswith(_QUOTES) or value.endswith(_QUOTES) or "\n" in value:
            raise ValueError("it has a stray quote, or runs over several lines")
        return value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if not set(self.shard_ids) <= set(range(self.shard_count or 0)):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and runs from 0 to one less than it")
        return self

    @classmethod
    def load(cls) -> "Settings":
        known, in_file = cls.model_fields.keys(), _read_env_file()
        given = _values(in_file, known, ".env")
        given |= _values(os.environ.items(), known, "the environment")
        _refuse_near_misses({name.lower() for name, _ in in_file} - known, known, ".env")
        # Other programs share the environment, so there a name is suspect only beside a default.
        others = {name.lower() for name, value in os.environ.items() if value} - known
        _refuse_near_misses(others, known - given.keys(), "the environment")
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            fault = error.errors()[0]
            subject = str(fault["loc"][0]).upper() if fault["loc"] else "the settings"
            reason = fault["msg"].removeprefix("Value error, ")
            raise SettingError(f"Correct {subject} in .env or the environment: {reason}.") from None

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


def _values(pairs: Iterable[tuple[str, str]], known: Collection[str], where: str) -> dict[str, str]:
    """The settings that one source gives a value."""
    values: dict[str, str] = {}
    for name, value in pairs:
        # An empty line of .env.example may be filled in further down.
        if name.lower() in known and (values.get(name.lower()) or value) != value:
            raise SettingError(
                f"{name.upper()} is given twice in {where}, with different values: keep only one."
            )
        if name.lower() in known:
            values[name.lower()] = value
    return {name: value for name, value in values.items() if value}


def _refuse_near_misses(names: Iterable[str], settings: Collection[str], where: str) -> None:
    for name in sorted(names):
        if meant := get_close_matches(name, settings, n=1, cutoff=_NEAR_MISS):
            raise SettingError(
                f"{name.upper()} in {where} is not a setting: "
                f"write {meant[0].upper()}, or remove it."
            )


def _read_env_file() -> list[tuple[str, str]]:
    """`dotenv_values` skips a line that it cannot read, which would leave the default in force."""
    try:
        if not ENV_FILE.exists() or ENV_FILE.is_dir():  # A virtual environment may have that name.
            return []
        with ENV_FILE.open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except (UnicodeError, OSError):
        raise SettingError("Save .env as UTF-8 text that this user may read.") from None
    for key, value, (text, number), is_unreadable in lines:
        if is_unreadable or (key and (value is None or "\n" in text.strip())):
            number += text.removesuffix(text.lstrip()).count("\n")
            raise SettingError(
                f"Correct line {number} of .env: write NAME=value, and close every quote."
            )
    return [(line.key, line.value or "") for line in lines if line.key]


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
