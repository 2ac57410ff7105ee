"""Cards in JSON, YAML, XML and Python's printed lists and dictionaries."""

import re
from collections import Counter

from core.messages import say
from core.reading import nodes, tags
from core.reading.findings import Findings, Line, Tag, UnreadableError
from core.reading.lines import numbered_lines
from core.reading.nodes import Node
from core.reading.outline import Outline
from core.reading.phrases import Phrases, Shape
from core.reading.records import Cell, read_record, sort_cells

_ABOVE = re.compile(r"(?:[ \t]*(?:(?://|#|```|---)[^\n]*)?\n){0,20}")
_YAML = re.compile(r"^(?: *+- +| ++)[\w \"']{1,30}:(?: |$)", re.MULTILINE)
_NOT_A_TREE = re.compile(r"\w=|[\[,] ?\(|\w\(|\s#")  # Python's objects and tuples, and comments
_CUT_SHORT = say("The list is cut short, or its brackets do not match. Send the whole file.")


def read_tree(text: str, phrases: Phrases) -> Findings | None:
    preface = _ABOVE.findall(text[:2000])[0]
    # Blank lines take the preface's place, so that every line keeps its number.
    body = "\n" * preface.count("\n") + text[len(preface) :].rstrip().removesuffix("```")
    first = body.lstrip()[:1]
    is_flow = first == "[" or (first == "{" and ":" in body)
    root = nodes.from_xml(body) if first == "<" else None
    if (is_flow or _YAML.search(body)) and not _NOT_A_TREE.search(re.sub(r'"[^"\n]*"', "", body)):
        root = nodes.from_yaml(body)
    if not root and is_flow and sum(map(body.count, "[{")) > sum(map(body.count, "]}")):
        raise UnreadableError({numbered_lines(body.rstrip())[-1]: _CUT_SHORT})
    # YAML folds plain lines into one value, and those are better read as lines.
    if not root or not (is_flow or first == "<" or _is_nested(root)):
        return None
    outline = Outline(phrases, numbered_lines(preface))
    _walk(root, [], (), outline)
    return outline.finish()


def _is_nested(root: Node) -> bool:
    return any(child.children for top in root.children for child in top.children)


def _walk(node: Node, cells: list[Cell], above: tuple[Tag, ...], outline: Outline) -> None:
    """Keys and fields on the way down add up to one record at each leaf."""
    phrases = outline.phrases
    if column := _column_of_key(node, cells, phrases):
        cells = [*cells, (column, node.key)]
    elif node.key and not tags.role_of(node.key):
        above = (*above, tags.heading(node.key))
    own, nested = _fields_and_branches(node, phrases)
    if not nested or any(phrases.read(t).has_cards for t, _ in sort_cells(own, phrases).cards):
        line = Line(node.line, ", ".join([text for _, text in cells + own if text]))
        if (record := sort_cells(cells + own, phrases)).cards:
            read_record(line, record, outline, above)
        elif node.text[:1] not in "#" and tags.role_of(node.key or "card") == "card":
            outline.cards(line, phrases.read(line.text), above)
        else:
            outline.line(line, above)
        own, nested = [], [child for child in nested if tags.role_of(child.key) != "ignored"]
    # Beside a list, a name heads it, and a number counts it.
    is_list = nested[1:] or any(not entry.key for child in nested for entry in child.children)
    for key, text in own:
        if tags.role_of(key) == "name" and not phrases.shape(text):
            above = (*above, tags.heading(text))
        elif not (is_list and text.isdecimal()) or tags.role_of(key) == "rank":
            cells = [*cells, (key, text)]
    for child in nested:
        _walk(child, cells, above, outline)


def _column_of_key(node: Node, cells: list[Cell], phrases: Phrases) -> str | None:
    """A key may be a card or half of one. But "1" is an index, unless it has a suit."""
    shape, inside = phrases.shape(node.key), (node, *node.children[:1])
    if node.key.isdecimal() and not any(key == "suit" for key, _ in cells):
        shape = shape if any(phrases.shape(one.text) is Shape.SUIT for one in inside) else None
    return {Shape.CARDS: "card", Shape.SUIT: "suit", Shape.RANKS: "rank", None: None}[shape]


def _fields_and_branches(node: Node, phrases: Phrases) -> tuple[list[Cell], list[Node]]:
    if not node.children:
        return [("", node.text)], []
    # [2, "Hearts"] and ["AS", true] are each one card.
    if not any(child.key or child.children for child in node.children):
        shapes = [phrases.shape(child.text) for child in node.children]
        if {Shape.RANKS, Shape.SUIT} <= set(shapes) or shapes == [Shape.CARDS, None]:
            return [("", child.text) for child in node.children], []
    # A name that stands twice, as XML's do, names the entries of a list.
    uses = Counter([child.key for child in node.children])
    fields, branches = list[Cell](), list[Node]()
    for child in node.children:
        if child.key and uses[child.key] == 1 and not (child.children or phrases.shape(child.key)):
            fields.append((child.key, child.text))
        else:
            branches.append(child)
    return fields, branches
