"""The forgiving field types that file formats are declared with. Each names the line of a fault."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    PrivateAttr,
    ValidatorFunctionWrapHandler,
    model_validator,
)

from everyroll.catalog.document import Node
from everyroll.core.names import choose, fold, quoted
from everyroll.errors import InvalidInput

LONGEST_NAME = 100
LONGEST_TEXT = 5_000
LONGEST_LIST = 200

_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,30})(?:[.,]0{1,2})?")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_DASHES = str.maketrans("−–—\u2010\u2011", "-----")


@contextmanager
def at(node: Node) -> Iterator[None]:
    """Give the file and line to a refusal that has neither."""
    try:
        yield
    except InvalidInput as error:
        raise node.error(str(error)) from None


def _scalar(node: Node, wanted: str) -> str:
    if not isinstance(node.value, str):
        raise node.error(f"{node.key} must be {wanted}, not a list or a group of keys.")
    return node.value


def _text(node: Node, longest: int) -> str:
    text = _scalar(node, "text")
    if len(text) > longest:
        raise node.error(f"{node.key} has {len(text):,} characters; the limit is {longest:,}.")
    text = _COLOUR_CODE.sub("", text)
    return "".join(c if c == "\n" or unicodedata.category(c) != "Cc" else " " for c in text)


def name(node: Node) -> str:
    text = " ".join(_text(node, LONGEST_NAME).split())
    if not text:
        raise node.error(f"{node.key} is blank.")
    return text


def _whole(node: Node, lowest: int, highest: int) -> int:
    wanted = f"a whole number from {lowest:,} to {highest:,}"
    text = _scalar(node, wanted)
    match = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).translate(_DASHES).strip("“”‘’"))
    if not match or not lowest <= (number := int(match[1] + match[2])) <= highest:
        raise node.error(f"{node.key} must be {wanted}, not {quoted(text)}.")
    return number


def _mapping(node: Node, example: str) -> Iterable[Node]:
    if not isinstance(node.value, dict):
        if isinstance(node.value, str) and (cramped := re.search(r"\w+:[^\s]+", node.value)):
            raise node.error(f"put a space after the colon in {quoted(cramped[0])}.")
        raise node.error(f"{node.key} must hold keys and values, like {example}.")
    return node.value.values()


def whole(lowest: int, highest: int) -> BeforeValidator:
    return BeforeValidator(lambda node: _whole(node, lowest, highest))


def read_by(reader: Callable[[str], Any]) -> BeforeValidator:
    def read(node: Node) -> Any:
        text = name(node)
        with at(node):
            return reader(text)

    return BeforeValidator(read)


def one_of(known: Iterable[str], what: str) -> BeforeValidator:
    return read_by(lambda text: choose(text, known, what))


def scores(what: str, known: Iterable[str] | None, lowest: int, highest: int) -> BeforeValidator:
    """Names with numbers. With nothing `known`, any name will do."""

    def read(node: Node) -> dict[str, int]:
        found = {}
        for entry in _mapping(node, f"{next(iter(known or ['Dodge'])).lower()}: 3"):
            key = name(replace(entry, value=entry.key, key=what))
            with at(entry):
                key = choose(key, known, what) if known else key
            if entry.value is not None:
                found[key] = _whole(entry, lowest, highest)
        return found

    return BeforeValidator(read)


def listing(*, commas: bool = True) -> BeforeValidator:
    """A list. One value is a list of one, unless it has commas outside its brackets."""

    def read(node: Node) -> list[Node]:
        if isinstance(node.value, list):
            found = [replace(item, key=node.key) for item in node.value if item.value is not None]
        elif isinstance(node.value, str) and commas:
            pieces = re.findall(r"(?:\([^()]*\)|[^,;])+", _text(node, LONGEST_TEXT))
            found = [replace(node, value=piece.strip()) for piece in pieces if piece.strip()]
        else:
            found = [node]
        if len(found) > LONGEST_LIST:
            raise node.error(f"{node.key} has {len(found)} entries; the limit is {LONGEST_LIST}.")
        return [item for item in found if str(item.value).lower() not in ("none", "n/a")]

    return BeforeValidator(read)


Name = Annotated[str, BeforeValidator(name)]
Text = Annotated[str, BeforeValidator(lambda node: _text(node, LONGEST_TEXT))]


class Section(BaseModel):
    """A group of keys. They match whatever their case, and an unknown one is refused."""

    # Whether a bare word stands for the `name`.
    shorthand: ClassVar[bool] = False
    # What people call a key, where spelling alone would suggest the wrong one.
    also_called: ClassVar[dict[str, str]] = {}
    _node: Node = PrivateAttr()

    @model_validator(mode="wrap")
    @classmethod
    def _read(cls, node: Node, validate: ValidatorFunctionWrapHandler) -> Self:
        given = {}
        if cls.shorthand and isinstance(node.value, str):
            given["name"] = node
        else:
            for entry in _mapping(node, f"{{{': ..., '.join(cls.model_fields)}: ...}}"):
                if meant := cls.also_called.get(fold(entry.key)):
                    raise entry.error(f"Unknown key {quoted(entry.key)}. Did you mean {meant}?")
                with at(entry):
                    key = choose(entry.key, cls.model_fields, "key")
                if entry.value is not None:
                    given[key] = entry
        for key, field in cls.model_fields.items():
            if field.is_required() and key not in given:
                raise node.error(f"this entry of {node.key} needs a {key}.")
        section: Self = validate(given)
        section._node = node
        return section

    def node(self, key: str = "") -> Node:
        entries = self._node.value
        return entries.get(key, self._node) if isinstance(entries, dict) else self._node
