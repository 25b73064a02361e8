"""The file of a World Tree character."""

from collections.abc import Iterable
from typing import Annotated

from everyroll.catalog.document import Node
from everyroll.catalog.fields import Name, Section, Text, listing, one_of, scores, whole
from everyroll.core.game import MOST_DAMAGE
from everyroll.core.names import fold
from everyroll.games.world_tree.character import ARTS, ATTRIBUTES, Armor, Character, Spell, Weapon

LARGEST = 1000
Signed = Annotated[int, whole(-LARGEST, LARGEST)]
Unsigned = Annotated[int, whole(0, LARGEST)]


class WeaponSection(Section):
    name: Name
    skill: Name = ""
    attack: Signed = 0
    damage: Signed = 0
    increment: Unsigned = 0


class ArmorSection(Section):
    name: Name
    soak: Unsigned = 0
    defense: Signed = 0


class SpellSection(Section):
    name: Name
    arts: Annotated[list[Annotated[str, one_of(ARTS, "Art")]], listing()] = []
    complexity: Unsigned = 0


class CharacterFile(Section):
    game: Name
    name: Name = ""
    description: Text = ""
    attributes: Annotated[dict[str, int], scores("attribute", ATTRIBUTES, -LARGEST, LARGEST)] = {}
    skills: Annotated[dict[str, int], scores("skill", None, -LARGEST, LARGEST)] = {}
    arts: Annotated[dict[str, int], scores("Art", ARTS, -LARGEST, LARGEST)] = {}
    weapons: Annotated[list[WeaponSection], listing()] = []
    armor: Annotated[list[ArmorSection], listing()] = []
    spells: Annotated[list[SpellSection], listing()] = []
    damage: Annotated[int, whole(0, MOST_DAMAGE)] = 0
    trouble: Annotated[int, whole(0, 100)] = 0
    cley: Annotated[int | None, whole(0, LARGEST)] = None


def read(root: Node, unnamed: str) -> Character:
    file = CharacterFile.model_validate(root)
    _refuse_twins(file.weapons)
    _refuse_twins(file.spells)
    return Character(
        name=file.name or unnamed,
        description=file.description,
        attributes=file.attributes,
        skills=file.skills,
        arts=file.arts,
        weapons=tuple(Weapon(**weapon.model_dump()) for weapon in file.weapons),
        armor=tuple(Armor(**armor.model_dump()) for armor in file.armor),
        spells=tuple(Spell(s.name, tuple(s.arts), s.complexity) for s in file.spells),
        damage=file.damage,
        trouble=file.trouble,
        cley=file.cley,
    )


def _refuse_twins(sections: Iterable[WeaponSection | SpellSection]) -> None:
    seen = set()
    for section in sections:
        if fold(section.name) in seen:
            raise section.node().error(f"{section.name} is listed twice. Give each its own name.")
        seen.add(fold(section.name))
