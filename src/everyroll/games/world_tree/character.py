"""A character as its player wrote it. Everything derived is on the sheet."""

from dataclasses import dataclass, field
from typing import Literal

from everyroll.core.modifiers import Part
from everyroll.core.names import find

ATTRIBUTES = (
    "Agility",
    "Charisma",
    "Dexterity",
    "Faith",
    "Memory",
    "Perception",
    "Stamina",
    "Strength",
    "Will",
    "Wits",
)
VERBS = ("Creoc", "Destroc", "Healoc", "Kennoc", "Mutoc", "Ruloc", "Sustenoc")
NOUNS = (
    "Airador",
    "Aquador",
    "Corpador",
    "Durudor",
    "Herbador",
    "Illusidor",
    "Locador",
    "Magiador",
    "Mentador",
    "Pyrador",
    "Spiridor",
    "Tempador",
)
ARTS = VERBS + NOUNS
# Skills have any name. These are the ones that a rule reads.
RULE_SKILLS = (
    "Dodge",
    "Life Base",
    "Cley Base",
    "Meditation",
    "Spontaneous Force",
    "Magic Resistance",
)


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    skill: str = ""
    attack: int = 0
    damage: int = 0
    increment: int = 0


@dataclass(frozen=True, slots=True)
class Armor:
    name: str
    soak: int = 0
    defense: int = 0


@dataclass(frozen=True, slots=True)
class Spell:
    name: str
    arts: tuple[str, ...] = ()
    complexity: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Character:
    game: Literal["world-tree"] = "world-tree"
    name: str
    description: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    arts: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon, ...] = ()
    armor: tuple[Armor, ...] = ()
    spells: tuple[Spell, ...] = ()
    damage: int = 0
    trouble: int = 0
    cley: int | None = None

    def faring_as(self, other: "Character") -> "Character":
        return self

    def attribute(self, name: str) -> Part:
        return Part(name, self.attributes.get(name, 0))

    def skill(self, name: str) -> Part:
        known = find(name, self.skills)
        return Part(name, self.skills[known] if known else 0)
