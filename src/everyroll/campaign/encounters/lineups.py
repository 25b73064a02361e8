"""An encounter as a campaign keeps it: by reference, so that it follows every edit to its cast."""

from dataclasses import dataclass, field, replace

from everyroll.content.encounters import Assumptions, PlannedHazard, Terms
from everyroll.content.rules import Rules
from everyroll.engine.characters import GameOrFirst

_HERO = "hero:"


def hero_key(name: str) -> str:
    """In place of an id, for a hero whom an adventure names and the campaign does not have."""
    return _HERO + name


def hero_name(key: str) -> str:
    """Empty for anything but a `hero_key`."""
    return key[len(_HERO) :] if key.startswith(_HERO) else ""


@dataclass(frozen=True, slots=True)
class FoePick(Terms):
    """One of the campaign's foes, by its id as `character`, or a name from the `bestiary`."""

    character: str = ""
    bestiary: str = ""
    count: int = 1
    level: int | None = None
    # On the encounter's map, the square of each copy.
    at: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Lineup:
    """`party` holds ids. With none, it is everyone in the party whose player is here.

    With no `game`, it is of the first that the table plays. `map` is a map's id, and `party_at`
    has the party's squares on it. With `map` left out, it has that of a saved one of its name.
    """

    name: str = ""
    game: GameOrFirst = field(default_factory=str)
    party: tuple[str, ...] | None = None
    foes: tuple[FoePick, ...] = ()
    assumptions: Assumptions = field(default_factory=Assumptions)
    map: str | None = None
    party_at: dict[str, str] = field(default_factory=dict)
    # The ids of those of the party who are surprised.
    surprised: tuple[str, ...] = ()
    hazards: tuple[PlannedHazard, ...] = ()

    def in_game(self, rules: Rules) -> "Lineup":
        return self if self.game else replace(self, game=rules.installed[0].id)
