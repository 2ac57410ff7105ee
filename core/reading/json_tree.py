"""Parses JSON, or a list or dict as Python prints it, keeping the line of every value.

The `json` module gives no lines, and a refusal or a duplicate has to name one.
"""

import json
import re
from dataclasses import dataclass, field

from core.errors import RuleError
from core.reading.budget import Budget

MAX_DEPTH = 20

_STRING = r""""[^"\\\n]{0,9999}(?:\\.[^"\\\n]{0,999}){0,999}"|'[^'\n]{0,999}'"""
_VALUE = rf"""{_STRING}|[^\s,:\[\]{{}}"']{{1,999}}"""
_TOKEN = re.compile(rf"([\s,]*)(?:({_VALUE})\s{{0,9}}:(\s*))?({_VALUE}|\S|$)")
_OPENING = re.compile(
    rf"\s*(?:[\[{{]\s*){{{MAX_DEPTH + 1}}}"
    rf"|\s*(?:[\[{{]\s*)+(?:\d+,\s*)?(?:{_STRING})\s*[:,\]]"
)


@dataclass(slots=True)
class Node:
    """A list or an object. The keys of a list's values are empty."""

    line: int
    bracket: str
    keys: list[str] = field(default_factory=list)
    values: "list[str | Node]" = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


def is_json(text: str) -> bool:
    return _OPENING.match(text, 0, 20_000) is not None


def parse(text: str, budget: Budget) -> list[Node]:
    """Every list and object in their order, led by a list of the outermost ones."""
    line = 1
    node = Node(line, "")
    nodes = [node]
    outer: list[Node] = []
    for match in _TOKEN.finditer(text if "\n" in text else text.replace("\r", "\n")):
        space, key, space_after_key, token = match.groups("")
        line += space.count("\n") + space_after_key.count("\n")
        if token in ("]", "}"):
            if key or node.bracket + token not in ("[]", "{}"):
                raise _broken(line)
            node = outer.pop()
        elif token in (":", '"', "'"):
            raise _broken(line)
        elif token:
            node.keys.append(key and _unquoted(key))
            node.lines.append(line)
            if token not in ("[", "{"):
                node.values.append(_unquoted(token))
                continue
            budget.spend(0.4)
            if len(outer) == MAX_DEPTH:
                raise RuleError(
                    f"That JSON is nested more than {MAX_DEPTH} deep (line {line}). "
                    'Send a flat list, like ["AS", "10H"].'
                )
            outer.append(node)
            node = Node(line, token)
            outer[-1].values.append(node)
            nodes.append(node)
    if outer:
        raise _broken(node.line)
    return nodes


def _broken(line: int) -> RuleError:
    return RuleError(
        f"That JSON is broken or cut short at line {line}. Check its brackets and quotes."
    )


def _unquoted(token: str) -> str:
    if "\\" in token and token[0] == '"':
        try:
            return str(json.loads(token))
        except ValueError:
            pass
    return token.strip("\"'")
