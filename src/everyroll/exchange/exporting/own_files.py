"""A character or a pack as the text of a file, and a name to save it under."""

import re
from typing import Any, Literal, TypeAlias

from everyroll.content import characters
from everyroll.content.packs import pack_keys
from everyroll.content.rules import Rules
from everyroll.engine.characters import Character, Content, Pack
from everyroll.engine.names import fold
from everyroll.formats.plain import as_json, as_yaml

Thing: TypeAlias = Character | Pack
Notation: TypeAlias = Literal["yaml", "json"]

# At four bytes a letter, a longer name would pass what a file system allows.
_LONGEST_STEM = 60
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def keys_of(thing: Thing, rules: Rules) -> dict[str, Any]:
    if not isinstance(thing, Content):
        return characters.keys_of(thing, rules)
    others = rules.with_packs(p for p in rules.packs if fold(p.name) != fold(thing.name))
    return pack_keys(thing, others)


def as_file(thing: Thing, rules: Rules, notation: Notation = "yaml") -> str:
    return (as_json if notation == "json" else as_yaml)(keys_of(thing, rules))


def stem(name: str) -> str:
    """Safe in any folder and in a header."""
    found = re.sub(r"\W+", "-", name.lower())[:_LONGEST_STEM].strip("-") or "unnamed"
    return f"{found}-file" if WINDOWS_DEVICE.fullmatch(found) else found
