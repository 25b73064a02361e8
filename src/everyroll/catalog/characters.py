"""Reads a character of either game."""

import os
from dataclasses import replace
from importlib import resources
from pathlib import PurePath

from everyroll.catalog import document, fields, open_legend, world_tree
from everyroll.catalog.rules import Character, Rules
from everyroll.catalog.text import read_bytes
from everyroll.core.fight import Side
from everyroll.core.names import choose, nearest, quoted

_FIRST_LINE = "game: open-legend or game: world-tree"


def read_character(data: bytes, file_name: str, rules: Rules) -> Character:
    root = document.parse(data, file_name)
    if not isinstance(root.value, dict):
        raise root.error(f"this is not a character. One starts with {_FIRST_LINE}.")
    named = root.value.get("game")
    if named is None and (close := nearest("game", root.value.keys() - {"name"}, 0.7)):
        raise root.value[close].error(f"Unknown key {quoted(close)}. Did you mean game?")
    if named is None or named.value is None:
        raise (named or root).error(f"the game is not named. Add {_FIRST_LINE}.")
    title = fields.name(named)
    with fields.at(named):
        game = choose(title, rules.games, "game")
    stem = PurePath(file_name).stem.strip()[: fields.LONGEST_NAME]
    unnamed = fields.name(replace(root, value=stem or "Unnamed", key="name"))
    if game == "open-legend":
        return open_legend.read(root, rules.open_legend.catalog, unnamed)
    return world_tree.read(root, unnamed)


def load_character(path: str | os.PathLike[str], rules: Rules) -> Character:
    return read_character(read_bytes(path), os.fspath(path), rules)


def demo_characters(rules: Rules) -> list[tuple[Side, Character]]:
    sides: tuple[Side, ...] = ("party", "foes")
    folder = resources.files("everyroll.catalog") / "demo"
    return [
        (side, read_character(file.read_bytes(), file.name, rules))
        for side in sides
        for file in sorted((folder / side).iterdir(), key=lambda file: file.name)
    ]
