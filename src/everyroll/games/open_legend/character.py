"""A character as its player wrote it. Everything derived is on the sheet."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["hero", "npc", "boss", "minion"]
Stated: TypeAlias = Literal["hit_points", "guard", "toughness", "resolve"]

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


@dataclass(frozen=True, slots=True)
class Property:
    """`Deadly 1` has a value, and `Damage (Fire)` a detail."""

    name: str
    value: int | None = None
    detail: str = ""

    def __str__(self) -> str:
        value = "" if self.value is None else f" {self.value}"
        return self.name + value + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True, slots=True)
class Item:
    """A catalog entry by its name, or something built on the entry that it is `like`."""

    name: str
    like: str | None = None
    categories: tuple[str, ...] = ()
    properties: tuple[Property, ...] = ()


@dataclass(frozen=True, slots=True)
class Feat:
    name: str
    tier: int = 1
    choice: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Character:
    game: Literal["open-legend"] = "open-legend"
    name: str
    description: str = ""
    kind: Kind = "hero"
    xp: int = 0
    attributes: dict[str, int] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()
    armor: Item | None = None
    wielding: tuple[Item, ...] = ()
    items: tuple[Item, ...] = ()
    stated: dict[Stated, int] = field(default_factory=dict)
    damage: int = 0
