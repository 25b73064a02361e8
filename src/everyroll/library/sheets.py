"""Reading sheets from Python."""

import os
from typing import TypeAlias, TypeVar

from everyroll.catalog.characters import load_character
from everyroll.catalog.rules import Sheet, standard_rules
from everyroll.errors import NotAllowed

File: TypeAlias = str | os.PathLike[str]
GameSheet = TypeVar("GameSheet", bound=Sheet)


def sheet(file: File) -> Sheet:
    """The sheet of the character in a YAML or JSON file, of either game."""
    rules = standard_rules()
    return rules.sheet(load_character(file, rules))


def sheet_in(game: type[GameSheet], character: Sheet | File) -> GameSheet:
    found = sheet(character) if isinstance(character, str | os.PathLike) else character
    if not isinstance(found, Sheet):
        raise TypeError(f"Expected a sheet or a file's path, not a {type(found).__name__}.")
    if not isinstance(found, game):
        title = standard_rules().games[found.game].title
        raise NotAllowed(f"{found.name} belongs to the other game, {title}. A fight has one game.")
    return found
