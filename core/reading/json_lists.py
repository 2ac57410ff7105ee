"""Finds the cards in JSON. Objects with the same keys are read as the rows of one table."""

from core.reading import doubts, json_tree
from core.reading.columns import MAX_COLUMNS, SAMPLE_ROWS, Layout, find_layout, role
from core.reading.json_tree import Node
from core.reading.tally import Tally

_Keys = tuple[str, ...]

_LITERALS = frozenset(("true", "false", "null", "none"))
_COUNTS = frozenset(("0", "1", "2", "3", "4", "true", "false"))


def read_json(text: str, tally: Tally) -> None:
    nodes = json_tree.parse(text, tally.grammar.budget)
    _Walk(nodes, tally).visit(nodes[0])


def _row(node: Node) -> list[str]:
    return [value if isinstance(value, str) else "" for value in node.values]


def _flat(value: str | Node) -> str:
    return value if isinstance(value, str) else ", ".join(map(_flat, value.values))


class _Walk:
    def __init__(self, nodes: list[Node], tally: Tally) -> None:
        self.tally = tally
        self.read = tally.grammar.read
        alike: dict[_Keys, list[Node]] = {}
        for node in nodes:
            if node.bracket == "{" and not any(map(_is_list, node.values)):
                alike.setdefault(tuple(node.keys), []).append(node)
        self.layouts = {keys: self._layout(keys, objects) for keys, objects in alike.items()}

    def visit(self, node: Node) -> None:
        if layout := self.layouts.get(tuple(node.keys)):
            row = list(map(_flat, node.values))
            layout.read(node.lines[layout.used[0]], ", ".join(row), row, self.tally)
        elif any(node.keys):
            self._visit_fields(node)
        elif len(node.values) <= 4 and any(self.read(cell).shape == "S" for cell in _row(node)):
            text = ", ".join(_row(node))  # As in [12, "Hearts"].
            if self.read(text).holdings:
                self.tally.problem(node.line, text, "Give each card one rank and one suit.")
            self.tally.add(node.line, text, self.read(text))
        else:
            self._visit_items(node)

    def _layout(self, keys: _Keys, objects: list[Node]) -> Layout | None:
        grammar = self.tally.grammar
        if len(keys) > MAX_COLUMNS or not {role(key, grammar) for key in keys} & {"card", "suit"}:
            return None
        rows = [_row(node) for node in objects[:SAMPLE_ROWS]]
        if layout := find_layout(objects[0].line, keys, rows, grammar):
            layout.explain(self.tally)
        return layout

    def _visit_items(self, node: Node) -> None:
        """In a list of cards, everything has to be a card."""
        tally, start = self.tally, len(self.tally.cards)
        barren = []
        for line, value in zip(node.lines, node.values, strict=True):
            if isinstance(value, str):
                tally.add(line, value, self.read(value))
                continue
            before = len(tally.cards)
            self.visit(value)
            is_flat = any(value.keys) and all(isinstance(v, str) for v in value.values)
            if len(tally.cards) == before and is_flat and not self.layouts.get(tuple(value.keys)):
                barren.append(value)
        for value in barren if len(tally.cards) > start else ():
            tally.problem(value.line, ", ".join(_row(value)), "It needs a rank and a suit.")

    def _visit_fields(self, node: Node) -> None:
        """An object that is no row may keep cards in its keys, or anywhere among its values."""
        tally, grammar = self.tally, self.tally.grammar
        grammar.budget.spend(0.5 * len(node.keys))
        fields = list(zip(node.lines, node.keys, node.values, strict=True))
        suit = next(
            (v for _, k, v in fields if isinstance(v, str) and role(k, grammar) == "suit"), ""
        )
        has_list = any(map(_is_list, node.values))
        values = {value.lower() for value in _row(node)}
        may_count = values <= _COUNTS and not values <= {"1", "true"}
        for line, key, value in fields:
            name = self.read(key)
            if name.is_clean:
                if may_count:
                    tally.problem(line, f"{key}: {value}", "That may be a count. List the cards.")
                tally.add(line, key, name)
            elif ("!" in name.shape or "missing" in key.lower()) and self._holds_anything(value):
                tally.problem(line, key, doubts.ONLY_WHAT_YOU_HAVE)
            elif name.shape in ("R", "N") and self._names_suits(value):
                tally.add(line, key, self.read(f"{key}: {_flat(value)}"))
            elif isinstance(value, Node):
                self._visit_under(key if name.shape == "S" else suit, value)
            elif name.shape == "S" and value:
                tally.add(line, value, self.read(f"{key}: {value}"))
            elif has_list and (key == "name" or value == suit):
                continue  # It describes the list beside it.
            elif role(key, grammar) != "other":
                self._visit_text(line, key, value)

    def _holds_anything(self, value: str | Node) -> bool:
        return bool(value.values if isinstance(value, Node) else self.read(value).cards)

    def _names_suits(self, value: str | Node) -> bool:
        return _is_list(value) and set(self.read(_flat(value)[:200]).shape) - {","} == {"S"}

    def _visit_under(self, suit: str, node: Node) -> None:
        """A field's list may hold cards, the ranks of a suit, or something else altogether."""
        phrases = [self.read(cell) for cell in _row(node)]
        if node.bracket == "{" or "" in _row(node) or any(phrase.cards for phrase in phrases):
            self.visit(node)
        elif suit:
            self.tally.grammar.budget.spend(0.1 * len(phrases))
            for line, rank in zip(node.lines, _row(node), strict=True):
                self.tally.add(line, rank, self.read(f"{rank} of {suit}"))
        elif len(phrases) == 2 and sum(phrase.shape == "S" for phrase in phrases) == 1:
            self.visit(node)
        elif node.values:
            self.tally.skip(node.line, ", ".join(_row(node)))

    def _visit_text(self, line: int, key: str, text: str) -> None:
        phrase = self.read(text)
        if text.lower() in _LITERALS or "://" in text or not phrase.shape.strip("Nn,:-"):
            return
        if phrase.cards or not doubts.is_title(phrase.shape, phrase.texts, among_cards=False):
            self.tally.add(line, text, phrase)
        else:
            self.tally.skip(line, f"{key}: {text}")


def _is_list(value: str | Node) -> bool:
    return isinstance(value, Node) and value.bracket == "[" and bool(value.values)
