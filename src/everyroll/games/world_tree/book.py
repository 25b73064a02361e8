"""The group's own book: what the reference sheet leaves to pages that we do not have."""

from dataclasses import dataclass, field, replace
from typing import Literal

from everyroll.games.world_tree.character import (
    ATTRIBUTES,
    NOUNS,
    VERBS,
    Armor,
    Character,
    Spell,
    Weapon,
)

SECTIONS = ("weapons", "armor", "spells", "combat_options", "critical_hits")


@dataclass(frozen=True, slots=True)
class CombatOption:
    name: str
    attack: int = 0
    defense: int = 0
    damage: int = 0
    soak: int = 0
    botch_dice: int = 0
    note: str = ""


@dataclass(frozen=True, slots=True)
class CriticalHit:
    """`damage` is an amount, added to the blow's. Its `trouble` lasts until the GM ends it."""

    name: str
    damage: str = ""
    trouble: int = 0
    note: str = ""
    duration: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Book:
    weapons: dict[str, Weapon] = field(default_factory=dict)
    armor: dict[str, Armor] = field(default_factory=dict)
    spells: dict[str, Spell] = field(default_factory=dict)
    combat_options: dict[str, CombatOption] = field(default_factory=dict)
    critical_hits: dict[str, CriticalHit] = field(default_factory=dict)
    # Those that it adds to ours.
    attributes: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    nouns: tuple[str, ...] = ()
    # From our name for an attribute or an Art, to the group's.
    rename: dict[str, str] = field(default_factory=dict)

    def called(self, ours: str) -> str:
        return self.rename.get(ours, ours)

    @property
    def all_attributes(self) -> list[str]:
        return [*map(self.called, ATTRIBUTES), *self.attributes]

    @property
    def all_verbs(self) -> list[str]:
        return [*map(self.called, VERBS), *self.verbs]

    @property
    def all_nouns(self) -> list[str]:
        return [*map(self.called, NOUNS), *self.nouns]

    @property
    def all_arts(self) -> list[str]:
        return self.all_verbs + self.all_nouns

    def spelt(self, spell: Spell) -> Spell:
        """A spell from a pack that knew nothing of the group's names."""
        return _renamed(spell, self.rename)

    def in_our_names(self, character: Character) -> Character:
        """So that the character can be read again, when the group's names are about to change."""
        ours = {theirs: name for name, theirs in self.rename.items()}
        return replace(
            character,
            attributes={ours.get(name, name): n for name, n in character.attributes.items()},
            arts={ours.get(name, name): n for name, n in character.arts.items()},
            spells=tuple(s if isinstance(s, str) else _renamed(s, ours) for s in character.spells),
        )

    def __or__(self, added: "Book") -> "Book":
        """An added entry takes the place of one of the same name."""
        entries = {key: getattr(self, key) | getattr(added, key) for key in (*SECTIONS, "rename")}
        for key in ("attributes", "verbs", "nouns"):
            entries[key] = tuple(dict.fromkeys(getattr(self, key) + getattr(added, key)))
        return Book(**entries)


@dataclass(frozen=True, slots=True, kw_only=True)
class Pack:
    game: Literal["world-tree"] = "world-tree"
    name: str
    description: str = ""
    book: Book


def _renamed(spell: Spell, names: dict[str, str]) -> Spell:
    return replace(
        spell,
        arts=tuple(names.get(art, art) for art in spell.arts),
        modifier=tuple((names.get(stat, stat), amount) for stat, amount in spell.modifier),
    )
