"""Frozen values as stored JSON, and the members that such JSON names."""

import json
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

_MEMBER_FIELDS = {"id", "name"}


class Codec(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._kind = kind

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._kind)

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value).decode()

    def load(self, stored: str) -> T:
        return self._adapter.validate_json(stored)


def with_members(stored: str) -> tuple[Any, list[dict[str, Any]]]:
    """Any game's state as plain data, and every `core.members.Member` inside it."""
    members = []

    def note(part: dict[str, Any]) -> dict[str, Any]:
        if part.keys() == _MEMBER_FIELDS:
            members.append(part)
        return part

    return json.loads(stored, object_hook=note), members
