"""Sentences as values: an English template and its arguments. A `Language` makes text of them.

A message is a whole sentence or label, never a fragment, because word order differs between
languages. Templates are literals, so that they can be extracted for translation.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Message:
    template: str
    values: Mapping[str, object]
    plural: str | None = None  # chosen by the value `count`
    context: str | None = None  # tells apart two meanings of the same English
    classic: str | None = None  # if set, English shows this exact text instead


@dataclass(frozen=True, slots=True)
class Listed:
    items: tuple[object, ...]
    style: Literal["commas", "and", "or", "spaces"]


def say(template: str, /, **values: object) -> Message:
    """A value may be a number, a date, a span of time, a card, a member, or another message.

    A float is rounded to a tenth, and a `Decimal` is exact.
    A string is shown as it is: a member's own text, or a file's name.
    """
    return Message(template, values)


def say_counted(singular: str, plural: str, count: int, /, **values: object) -> Message:
    """Both templates may use `{count}`."""
    return Message(singular, {"count": count, **values}, plural)


def say_as(context: str, template: str, /, **values: object) -> Message:
    """Like `say`, with a context for English that has several meanings, such as Draw or Check."""
    return Message(template, values, context=context)


def classic_line(exact: str, elsewhere: object) -> Message:
    """Show a classic program's exact line in English, and `elsewhere` in other languages."""
    return Message("{words}", {"words": elsewhere}, classic=exact)


def command_name(name: str) -> Message:
    """Translate a command's name. It need not be a literal: it is extracted from the command."""
    return Message(name, {}, context="command name")


def option_name(name: str) -> Message:
    return Message(name, {}, context="option name")


def listed(
    items: Iterable[object], style: Literal["commas", "and", "or", "spaces"] = "commas"
) -> Listed:
    return Listed(tuple(items), style)
