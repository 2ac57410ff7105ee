"""Frozen values as stored JSON, and the members that such JSON names."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")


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


def members_in(state: Any) -> Iterator[dict[str, Any]]:
    """Every `core.members.Member` in parsed JSON, whichever game it belongs to."""
    if isinstance(state, dict) and state.keys() == {"id", "name"}:
        yield state
    elif isinstance(state, dict | list):
        for part in state.values() if isinstance(state, dict) else state:
            yield from members_in(part)
