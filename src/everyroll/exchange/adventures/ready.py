"""The short adventure that each game keeps in `data/adventure`, as the files of a zip."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources.abc import Traversable
from typing import NamedTuple

from everyroll.campaign.cast.listings import UNFILED
from everyroll.campaign.state import State
from everyroll.content.demo import demo_characters, demo_packs
from everyroll.content.provider import data_folder
from everyroll.content.rules import Rules
from everyroll.engine.names import find
from everyroll.errors import NotAllowed
from everyroll.exchange.adventures.adventure import CONTENTS, Adventure, Creature
from everyroll.exchange.adventures.reading import read_adventure
from everyroll.exchange.adventures.sections import ContentsFile
from everyroll.formats import document


class Cover(NamedTuple):
    """Its first page has its name as its title."""

    game: str
    name: str
    description: str


def covers(rules: Rules) -> list[Cover]:
    return list(filter(None, (_cover(game.id, game.package) for game in rules.installed)))


def ready_for(state: State, game: str, rules: Rules) -> Adventure:
    """With the demo's heroes and their packs, if the party has no one of that game."""
    folder = data_folder(rules.installed.named(game).package) / "adventure"
    if not folder.is_dir():
        raise NotAllowed(f"{rules.games[game].title} has no ready adventure.")
    adventure = read_adventure(dict(_files(folder)), CONTENTS, rules)
    if any(state.in_party(each) and each.character.game == game for each in state.members.values()):
        return adventure
    heroes = (c for side, c in demo_characters(rules) if side == "party" and c.game == game)
    here = [each.name for each in state.packs]
    packs = (each for each in demo_packs(rules) if each.game == game and not find(each.name, here))
    return replace(
        adventure,
        packs={each.name: each for each in packs} | adventure.packs,
        creatures={each.name: Creature(each, "party", UNFILED) for each in heroes}
        | adventure.creatures,
    )


@cache
def _cover(game: str, package: str) -> Cover | None:
    if not (file := data_folder(package) / "adventure" / CONTENTS).is_file():
        return None
    keys = ContentsFile.model_validate(document.parse(file.read_bytes(), CONTENTS))
    return Cover(game, keys.adventure, keys.description)


def _files(folder: Traversable, path: str = "") -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _files(each, f"{path}{each.name}/")
        else:
            yield path + each.name, each.read_bytes()
