"""YAML or JSON as a tree that remembers its lines. Every scalar stays text until it is asked for.

The tree is built from the parser's events, so that depth and aliases are limited as they are met.
"""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from everyroll.engine.names import fold, quoted
from everyroll.errors import InvalidInput
from everyroll.formats.text import LARGEST_FILE, decode

DEEPEST = 20
MOST_VALUES = 20_000

_MISALIGNED = "this does not line up with the lines above it."
_FENCE_OR_COMMENT = re.compile(r"^(```\w*| *//.*)$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Node:
    """A value, the key that it stands under, and where. An empty value is None."""

    value: "str | list[Node] | dict[str, Node] | None"
    file: str
    line: int
    key: str = ""
    size: int = 1

    def error(self, message: str) -> InvalidInput:
        if not self.line:
            return InvalidInput(message[:1].upper() + message[1:])
        return InvalidInput(f"{self.file}, line {self.line}: {message}")


def of(data: object, key: str = "", depth: int = 0) -> Node:
    """The tree of data that is already in memory, and so has no lines."""
    node = Node(None, "", 0, key)
    if depth > DEEPEST:
        raise node.error(f"values nest past the limit of {DEEPEST}.")
    if isinstance(data, dict):
        children = {fold(str(k)): of(v, str(k), depth + 1) for k, v in data.items()}
        return Node(children, "", 0, key)
    if isinstance(data, list | tuple):
        return Node([of(value, key, depth + 1) for value in data], "", 0, key)
    text = "" if data is None else str(data).encode(errors="replace").decode()
    return Node(text.strip() or None, "", 0, key)


def uncommented(text: str) -> str:
    """With the fence round pasted text, and JSON's comments, left as empty lines."""
    return _FENCE_OR_COMMENT.sub("", text)


def parse(data: bytes, name: str, largest: int = LARGEST_FILE, most: int = MOST_VALUES) -> Node:
    *tries, last = _tabs_as_spaces(written := uncommented(decode(data, name, largest)))
    for text in tries:
        with suppress(InvalidInput):
            return _parse(text, name, most)
    try:
        return _parse(last, name, most)
    except InvalidInput as error:
        if not (_MISALIGNED in str(error) and (tab := re.search(r"(?m)^ *\t", written))):
            raise
        line = written.count("\n", 0, tab.start()) + 1
        hint = f"{_MISALIGNED} Line {line} is indented with a tab: use spaces."
        raise InvalidInput(str(error).replace(_MISALIGNED, hint, 1)) from None


def _parse(text: str, name: str, most: int) -> Node:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            stream = iter(YAML(typ="safe", pure=True).parse(text))
            tree = _Tree(stream, name, text.split("\n"), most)
            documents = [
                tree.node(next(stream), depth=0)
                for event in stream
                if isinstance(event, events.DocumentStartEvent)
            ]
    except MarkedYAMLError as error:
        raise _syntax_error(error, text, name) from None
    except (YAMLError, ValueError, OverflowError, AssertionError):
        # The parser meets a bad escape or %YAML line with Python's own errors.
        raise InvalidInput(f"{name} is not valid YAML or JSON.") from None
    documents = [document for document in documents if document.value is not None]
    if not documents:
        raise InvalidInput(f"{name} is empty.")
    if len(documents) > 1:
        raise documents[1].error("a second document begins here. Keep one in each file.")
    return documents[0]


class _Tree:
    def __init__(self, stream: Iterator[Any], file: str, lines: list[str], most: int) -> None:
        self.most = most
        self.lines = lines
        self.stream = stream
        self.file = file
        self.anchors: dict[str, Node] = {}

    def node(self, event: Any, depth: int) -> Node:
        node = Node(None, self.file, event.start_mark.line + 1)
        if depth > DEEPEST:
            raise node.error(f"values nest past the limit of {DEEPEST}.")
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise node.error("a value that starts with * must be in quotes.")
            return self.anchors[event.anchor]
        if isinstance(event, events.ScalarEvent):
            if event.tag and not str(event.tag).startswith("tag:yaml.org"):
                raise node.error("a value that starts with ! must be in quotes.")
            # YAML would run an entry that is indented too far into the text of the one above.
            for at in range(node.line, event.end_mark.line + 1):
                if not event.style and event.value and self.lines[at].lstrip().startswith("- "):
                    raise replace(node, line=at + 1).error(_MISALIGNED)
            node = replace(node, value=_scalar(event))
        else:
            children = list(self._children(depth + 1))
            is_list = isinstance(event, events.SequenceStartEvent)
            size = 1 + sum(child.size for child in children)
            if size > self.most:
                raise node.error(f"there are more values than the limit of {self.most:,}.")
            node = replace(node, value=children if is_list else _mapping(children), size=size)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _children(self, depth: int) -> Iterator[Node]:
        while not isinstance(event := next(self.stream), events.CollectionEndEvent):
            yield self.node(event, depth)


def _scalar(event: Any) -> str | None:
    # JSON writes an emoji as two escapes, which the YAML parser leaves apart.
    text: str = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
    return None if not text or (not event.style and text.lower() in ("~", "null")) else text


def _mapping(children: list[Node]) -> dict[str, Node]:
    entries: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise key.error("a name is missing before the colon.")
        if value.value is None and re.search(r"\w:\S", key.value):
            raise key.error(f"put a space after the colon in {quoted(key.value)}.")
        if first := entries.get(fold(key.value)):
            raise key.error(f"{quoted(key.value)} is given twice; it is also on line {first.line}.")
        entries[fold(key.value)] = replace(value, key=key.value, line=key.line)
    return entries


def _tabs_as_spaces(text: str) -> list[str]:
    """YAML refuses tabs. Where they are mixed with spaces, each usual width is worth a try."""
    indent = re.compile(r"^[ \t]+", re.MULTILINE)

    def at_width(width: int) -> str:
        return indent.sub(lambda match: match[0].expandtabs(width), text).replace("\t", " ")

    return list(dict.fromkeys(map(at_width, (2, 4, 8))))


def _syntax_error(error: Any, text: str, name: str) -> InvalidInput:
    problem, context = error.problem or "", error.context or ""
    unclosed = "flow" in context or "quoted" in context
    mark = error.context_mark if unclosed or "simple key" in context else error.problem_mark
    lines = text.split("\n")
    at = min(mark.line if mark else 0, len(lines) - 1)
    cramped = [n for n in (at - 1, at) if n >= 0 and re.match(r"[\s\w-]+:\S", lines[n])]
    if unclosed:
        advice = "a bracket, a quote or a comma is missing in what starts here."
    elif cramped:
        at, advice = cramped[0], "put a space after the colon."
    elif "mapping values" in problem:
        advice = "check the indentation, and put quotes round any text that has a colon."
    elif "simple key" in context:
        advice = "expected a name, a colon and a value."
    elif "block" in context:
        advice = _MISALIGNED
    else:
        advice = "this is not valid YAML or JSON. Text that starts with a symbol needs quotes."
    return Node(None, name, at + 1).error(f"{advice}\n  {lines[at].strip()[:80]}")
