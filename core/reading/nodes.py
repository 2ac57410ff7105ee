"""JSON, YAML and XML as one kind of tree, in which every value knows its line."""

import json
import re
from dataclasses import dataclass, field
from xml.parsers import expat

from core.errors import RuleError
from core.messages import say

MAX_DEPTH = 20

_TOO_DEEP = say("That list is nested over {most} deep. Send a plain list of cards.", most=MAX_DEPTH)
_SURROGATES = re.compile(r"\\ud[89ab]\w\w\\ud[c-f]\w\w", re.IGNORECASE)


@dataclass(slots=True)
class Node:
    key: str  # empty in a list
    line: int
    text: str = ""
    children: list["Node"] = field(default_factory=list)


def _descend(path: list[Node], node: Node) -> None:
    if len(path) > MAX_DEPTH:
        raise RuleError(_TOO_DEEP)
    path[-1].children.append(node)
    path.append(node)


def from_yaml(text: str) -> Node | None:
    """JSON is YAML too. Events build nothing, so no tag can run code and no alias can multiply."""
    import yaml  # Typed lists have no need of it.

    text = _SURROGATES.sub(lambda pair: json.loads(f'"{pair[0]}"'), text.replace("\t", " "))
    path, is_mapping, key = [Node("", 1)], [False], None
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            line = event.start_mark.line + 1 if event.start_mark else 1
            if getattr(event, "tag", None) or getattr(event, "anchor", None):
                return None
            if isinstance(event, yaml.ScalarEvent):
                if is_mapping[-1] and key is None:
                    key = event.value
                else:
                    value = "" if event.value in ("null", "None") else event.value
                    path[-1].children.append(Node(key or "", line, value.strip()))
                    key = None
            elif isinstance(event, yaml.CollectionStartEvent):
                _descend(path, Node(key or "", line))
                is_mapping.append(isinstance(event, yaml.MappingStartEvent))
                key = None
            elif isinstance(event, yaml.CollectionEndEvent):
                del path[-1], is_mapping[-1]
    except (yaml.YAMLError, UnicodeError):
        return None
    return path[0]


def from_xml(text: str) -> Node | None:
    if "<!ENTITY" in text:  # Entities can multiply without end.
        return None
    parser, path = expat.ParserCreate(), [Node("", 1)]

    def start(name: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber
        fields = [Node(key, line, value) for key, value in attributes.items() if "xml" not in key]
        _descend(path, Node(name, line, "", fields))

    def end(_: str) -> None:
        node = path.pop()
        node.text = " ".join(node.text.split())
        if node.text and node.children:
            node.children.append(Node(node.key, node.line, node.text))

    def add_text(data: str) -> None:
        path[-1].text += data

    def add_comment(data: str) -> None:
        path[-1].children.append(Node("", parser.CurrentLineNumber, f"# {data}"))

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.CommentHandler = add_text, add_comment
    parser.buffer_text = True
    try:
        parser.Parse(re.sub(r"<\?xml[^>]{0,200}>", "", text).encode(errors="replace"), True)
    except expat.ExpatError:
        return None
    return path[0]
