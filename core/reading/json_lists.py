"""Cards in JSON, or in a Python list or dict as `print` shows it.

The `json` module gives no line numbers, so a small scanner builds the tree instead.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from core.errors import RuleError
from core.reading import doubts
from core.reading.columns import MAX_COLUMNS, SAMPLE_ROWS, Layout, find_layout, role
from core.reading.tally import Tally

MAX_DEPTH = 20

_STRING = r""""(?:[^"\\\n]|\\.){0,4096}"|'(?:[^'\\\n]|\\.){0,4096}'"""
_OPENING = re.compile(
    rf"""\s*(?:[\[{{]\s*){{{MAX_DEPTH + 1}}}|\s*(?:[\[{{]\s*)+(?:{_STRING})\s*[:,\]]|\s*\[\s*\[\s*\d+,\s*["']"""
)
_TOKEN = re.compile(rf"""{_STRING}|[^\s,:\[\]{{}}]+|[\n:\[\]{{}}]""")


@dataclass(slots=True)
class _Node:
    line: int
    key: str
    text: str = ""  # A value, or the bracket that opens a list or an object.
    children: "list[_Node] | None" = None


def is_json(text: str) -> bool:
    return _OPENING.match(text, 0, 20_000) is not None


def read_json(text: str, tally: Tally) -> None:
    root = _parse(text)
    _Walk(root, tally).visit(root)


def _parse(text: str) -> _Node:
    line, key = 1, ""
    items: list[_Node] = []
    stack = [_Node(1, "", "[", items)]
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token == ":":
            key = (
                items.pop().text
                if items and items[-1].children is None and not items[-1].key
                else _broken(line)
            )
        elif token in "[{":
            if len(stack) > MAX_DEPTH:
                raise RuleError(
                    f"That JSON is nested more than {MAX_DEPTH} deep (line {line}). "
                    'Send a flat list, like ["AS", "10H"].'
                )
            node = _Node(line, key, token, [])
            items.append(node)
            stack.append(node)
            items, key = node.children, ""
        elif token in "]}":
            if len(stack) == 1 or stack.pop().text + token not in ("[]", "{}"):
                _broken(line)
            items = stack[-1].children
        else:
            items.append(_Node(line, key, _unquoted(token)))
            key = ""
    if len(stack) > 1:
        _broken(stack[-1].line)
    return stack[0]


def _broken(line: int):
    raise RuleError(
        f"That JSON is broken or cut short at line {line}. Check its brackets and quotes."
    )


def _unquoted(token: str) -> str:
    if token[0] == '"' and "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
    return token.strip("\"'")


def _objects(node: _Node) -> Iterator[_Node]:
    for child in node.children or ():
        if child.children:
            if child.text == "{":
                yield child
            yield from _objects(child)


def _fields(node: _Node) -> tuple[tuple[str, ...], list[str]]:
    fields = [child for child in node.children or () if child.children is None]
    return tuple(child.key for child in fields), [child.text for child in fields]


class _Walk:
    """Objects with the same keys are the rows of one table. Anything else is searched for cards."""

    def __init__(self, root: _Node, tally: Tally) -> None:
        self.tally = tally
        self.grammar = tally.grammar
        self.samples: dict[tuple[str, ...], list[list[str]]] = {}
        self.layouts: dict[tuple[str, ...], Layout | None] = {}
        for node in _objects(root):
            keys, row = _fields(node)
            rows = self.samples.setdefault(keys, [])
            if len(rows) < SAMPLE_ROWS:
                rows.append(row)

    def visit(self, node: _Node) -> None:
        if node.children is None:
            self.tally.add(node.line, node.text, self.grammar.read(node.text))
        elif node.text == "{" and any(child.key for child in node.children):
            self._visit_object(node, node.children)
        elif any(
            c.children is None and self.grammar.read(c.text).shape == "S" for c in node.children[:4]
        ):
            text = ", ".join(child.text for child in node.children)
            phrase = self.grammar.read(text)
            if phrase.holdings:
                self.tally.problem(node.line, text, "Give each card one rank and one suit.")
            else:
                self.tally.add(node.line, text, phrase)
        else:
            self._visit_list(node.children)

    def _visit_list(self, items: list[_Node]) -> None:
        start = len(self.tally.cards)
        empty = []
        for item in items:
            before = len(self.tally.cards), self.tally.problem_count
            self.visit(item)
            if (
                item.text == "{"
                and before == (len(self.tally.cards), self.tally.problem_count)
                and not self._layout(item)
                and all(c.children is None for c in item.children)
            ):
                empty.append(item)
        if len(self.tally.cards) > start:
            for item in empty:
                self.tally.problem(
                    item.line, ", ".join(_fields(item)[1]), "It needs a rank and a suit."
                )

    def _layout(self, node: _Node) -> Layout | None:
        keys = _fields(node)[0]
        if keys not in self.layouts:
            named = 0 < len(keys) <= MAX_COLUMNS and any(
                role(key, self.grammar) in ("card", "suit") for key in keys
            )
            layout = (
                find_layout(node.line, keys, self.samples[keys], self.grammar) if named else None
            )
            self.layouts[keys] = layout
            if layout:
                layout.explain(self.tally)
        return self.layouts[keys]

    def _visit_object(self, node: _Node, fields: list[_Node]) -> None:
        holds_list = any(child.text == "[" and child.children for child in fields)
        if not holds_list and (layout := self._layout(node)):
            row = _fields(node)[1]
            line = next(
                c.line
                for c in fields
                if c.children is None and c.key == _fields(node)[0][layout.sources[0][0]]
            )
            layout.read(line, ", ".join(row), row, self.tally)
            return
        suit = next((c.text for c in fields if role(c.key, self.grammar) == "suit"), "")
        for child in fields:
            key = self.grammar.read(child.key)
            if key.is_clean and not key.holdings:
                if child.text in ("0", "2", "3", "4", "false", "False") and all(
                    c.text in ("0", "1", "2", "3", "4", "true", "false", "True", "False")
                    for c in fields[:60]
                ):
                    self.tally.problem(
                        child.line,
                        f"{child.key}: {child.text}",
                        "That may say how many there are. List each card that you have.",
                    )
                self.tally.add(child.line, child.key, key)
            elif "!" in key.shape and child.children:
                self.tally.problem(child.line, child.key, "List only the cards that you have.")
            elif (
                (key.shape == "S" or suit)
                and child.children
                and self.grammar.read(child.children[0].text).shape in ("R", "N")
            ):
                for rank in child.children:
                    self.tally.add(
                        rank.line,
                        rank.text,
                        self.grammar.read(f"{rank.text} of {suit or child.key}"),
                    )
            elif child.children is not None:
                if child.text == "{" or self._may_hold_cards(child):
                    self.visit(child)
            elif key.shape == "S":
                self.tally.add(
                    child.line, child.text, self.grammar.read(f"{child.key}: {child.text}")
                )
            elif role(child.key, self.grammar) != "other" and not (
                holds_list and child.key == "name"
            ):
                value = self.grammar.read(child.text)
                if (
                    value.is_clean
                    or "C" in value.shape
                    and "/" not in child.text
                    or not value.shape.strip("Nn,-") == ""
                    and not doubts.is_title(value.shape, value.texts, among_cards=False)
                ):
                    self.tally.add(child.line, child.text, value)

    def _may_hold_cards(self, node: _Node) -> bool:
        return any(
            c.children is not None
            or self.grammar.read(c.text).cards
            or self.grammar.read(c.text).shape == "S"
            and len(node.children) == 2
            for c in node.children
        )
