"""Reads JSON, YAML, and Python's printed lists and dictionaries."""

import re
from typing import NamedTuple

from core.errors import RuleError
from core.messages import say
from core.reading.meanings import Shape, role_of, words_in
from core.reading.outline import Outline
from core.reading.records import Cell, add_record, cell_of, sources_in

MAX_DEPTH = 20

_TOO_DEEP = say("That list is nested over {most} deep. Send a plain list of cards.", most=MAX_DEPTH)
_PREFACE = re.compile(r"(?:[ \t]*(?:(?://|#)[^\n]*)?\n){0,20}")
_LIKE_A_TREE = re.compile(r"\A\s*(?:\[|\{[^:]*:)|^ *+- +[\w\"']{1,30}:(?: |$)", re.MULTILINE)
# Python's objects and tuples are not YAML, and the parser would silently drop comments and tags.
_NOT_A_TREE = re.compile(r"\w=|[\[,] ?\(|\w\(|\s#|[&*!?]")


class _Node(NamedTuple):
    key: str  # empty in a list
    line: int
    text: str
    children: list["_Node"]


def read_tree(text: str, outline: Outline) -> bool:
    """Read the text into the outline. Return False, and read nothing, if it is not a tree."""
    preface = next(_PREFACE.finditer(text))[0]
    body = "\n" * preface.count("\n") + text[len(preface) :]  # Every line keeps its number.
    is_a_tree = _LIKE_A_TREE.search(body) and not _NOT_A_TREE.search(re.sub('"[^"\n]*"', "", body))
    if not (is_a_tree and (root := _parsed(body))):
        return False
    for number, line in enumerate(preface.split("\n"), 1):
        outline.read(number, line.strip())
    _walk(root, [], outline)
    return True


def _parsed(text: str) -> _Node | None:
    """Parse JSON or YAML from events, so that tags cannot run code and aliases are not expanded."""
    import yaml  # Slow to import, and most lists do not need it.

    # `path` holds the open nodes, each with whether it is a mapping.
    path, key = [(_Node("", 1, "", []), False)], None
    try:
        for event in yaml.parse(text.replace("\t", " "), getattr(yaml, "CSafeLoader", yaml.Loader)):
            if isinstance(event, yaml.CollectionEndEvent):
                path.pop()
            elif isinstance(event, yaml.ScalarEvent) and path[-1][1] and key is None:
                key = event.value
            elif isinstance(event, yaml.NodeEvent) and event.start_mark:
                node = _Node(key or "", event.start_mark.line + 1, getattr(event, "value", ""), [])
                path[-1][0].children.append(node)
                if isinstance(event, yaml.CollectionStartEvent):
                    path.append((node, isinstance(event, yaml.MappingStartEvent)))
                if len(path) > MAX_DEPTH:
                    raise RuleError(_TOO_DEEP)
                key = None
    except (yaml.YAMLError, UnicodeError):
        return None
    return path[0][0]


def _walk(node: _Node, above: list[Cell], outline: Outline) -> None:
    """Add a record for each leaf, made of the keys and fields on the path to it."""
    context, fields, branches = outline.context, list[Cell](), list[_Node]()
    if words_in(node.key, context.lexicon) and not role_of(node.key):
        above = [*above, cell_of(node.key, "", len(above))]
    shapes = [context.shape(one.text) for one in node.children if one.text and not one.key]
    # [2, "Hearts"] and ["AS", true] are each one card.
    is_a_pair = {Shape.RANKS, Shape.SUIT} <= set(shapes) or shapes == [Shape.CARDS, None]
    for child in node.children:
        if child.children or context.shape(child.key) or not (child.key or is_a_pair):
            branches.append(child)
        else:
            fields.append(cell_of(child.text, child.key, 0 if child.key else -len(fields) - 1))
    if not branches or sources_in(fields, context):
        # A flat object inside a card, such as its pictures, adds to the card's fields.
        inner = [leaf for branch in branches for leaf in branch.children or [node]]
        if all(leaf.key and not leaf.children for leaf in inner):
            fields, branches = [*fields, *(cell_of(one.text, one.key) for one in inner)], []
        cells, fields = [*above, *fields, cell_of(node.text, "", len(above))], []
        add_record(node.line, cells, sources_in(cells, context), outline)
    for cell in fields:
        if cell.role == "copies" and cell.text.isdecimal():  # "count" beside a list is its length.
            outline.read(node.line, f"Total: {cell.text}")
        else:
            above = [*above, cell]
    for branch in branches:
        _walk(branch, above, outline)
