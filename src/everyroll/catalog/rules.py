"""Both games with their catalog and settings, as one immutable value."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any, Literal, TypeAlias

from pydantic import TypeAdapter

from everyroll.core.game import Game
from everyroll.games.open_legend.catalog import ArmorEntry, Catalog, FeatEntry, WeaponEntry
from everyroll.games.open_legend.character import Character as OpenLegendCharacter
from everyroll.games.open_legend.equipment import read_property
from everyroll.games.open_legend.game import OpenLegend
from everyroll.games.open_legend.sheet import Sheet as OpenLegendSheet
from everyroll.games.world_tree.character import Character as WorldTreeCharacter
from everyroll.games.world_tree.game import WorldTree
from everyroll.games.world_tree.settings import Settings
from everyroll.games.world_tree.sheet import Sheet as WorldTreeSheet

GameId: TypeAlias = Literal["open-legend", "world-tree"]
Character: TypeAlias = OpenLegendCharacter | WorldTreeCharacter
Sheet: TypeAlias = OpenLegendSheet | WorldTreeSheet


@dataclass(frozen=True, slots=True)
class Rules:
    open_legend: OpenLegend
    world_tree: WorldTree

    @property
    def games(self) -> dict[str, Game[Any, Any, Any]]:
        return {"open-legend": self.open_legend, "world-tree": self.world_tree}

    def sheet(self, character: Character) -> Sheet:
        if isinstance(character, OpenLegendCharacter):
            return self.open_legend.sheet(character)
        return self.world_tree.sheet(character)


@cache
def standard_rules() -> Rules:
    return Rules(OpenLegend(_open_legend_catalog()), WorldTree(Settings()))


def _open_legend_catalog() -> Catalog:
    folder = resources.files("everyroll.games.open_legend") / "data"
    feats = tomllib.loads((folder / "feats.toml").read_text("utf-8"))
    equipment = tomllib.loads((folder / "equipment.toml").read_text("utf-8"))
    return Catalog(
        feats=TypeAdapter(dict[str, FeatEntry]).validate_python(feats),
        weapons={
            name: WeaponEntry(
                tuple(row["categories"]), tuple(map(read_property, row["properties"]))
            )
            for row in equipment["weapons"]
            for name in row["names"]
        },
        armor={
            name: ArmorEntry(row["bonus"], row.get("fortitude", 0), row.get("speed_penalty", 0))
            for row in equipment["armor"]
            for name in row["names"]
        },
    )
