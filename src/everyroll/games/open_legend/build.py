"""A character joined with the catalog: the scores, gear and modifiers that the rules read."""

from collections.abc import Iterable
from dataclasses import dataclass

from everyroll.core.modifiers import Modifier, Part, applying
from everyroll.games.open_legend import feats
from everyroll.games.open_legend.attributes import ATTRIBUTES
from everyroll.games.open_legend.catalog import ArmorEntry, Catalog
from everyroll.games.open_legend.character import Character, Item
from everyroll.games.open_legend.equipment import UNARMED, Gear, equip


@dataclass(frozen=True, slots=True)
class Build:
    character: Character
    scores: dict[str, int]
    wielded: tuple[Gear, ...]
    carried: tuple[Gear, ...]
    unarmed: Gear
    armor: ArmorEntry | None
    modifiers: tuple[Modifier, ...]

    @classmethod
    def of(cls, character: Character, catalog: Catalog) -> "Build":
        return cls(
            character,
            {name: character.attributes.get(name, 0) for name in ATTRIBUTES},
            tuple(equip(item, catalog) for item in character.wielding),
            tuple(equip(item, catalog) for item in character.items),
            equip(Item(UNARMED, UNARMED), catalog),
            catalog.armor[character.armor.like or ""] if character.armor else None,
            tuple(feats.modifiers(character.feats, catalog)),
        )

    def score(self, attribute: str, *, in_combat_roll: bool = False) -> Part:
        """The score to use. Substituting in an attack or a Defend takes the feat's second tier."""
        tier = 2 if in_combat_roll else 1
        stand_in = feats.substitutes(self.character.feats, self.scores, tier).get(attribute)
        if stand_in:
            return Part(f"{stand_in} for {attribute}", self.scores[stand_in])
        return Part(attribute, self.scores[attribute])

    def parts(self, stat: str, *uses: str) -> list[Part]:
        """What feats add to a number, for an attack that `uses` these weapons or kinds."""
        return applying(self.modifiers, stat, {*self._facts(), *map(feats.chosen, uses)})

    def bonus(self, stat: str, *uses: str) -> int:
        return sum(part.amount for part in self.parts(stat, *uses))

    @property
    def armor_fortitude(self) -> int:
        eased = sum(part.amount for part in applying(self.modifiers, "armor_fortitude", set()))
        return self.armor.fortitude - eased if self.armor else 0

    @property
    def armored(self) -> bool:
        """Whether armor is worn by someone with the Fortitude to benefit from it."""
        return self.armor is not None and self.score("Fortitude").amount >= self.armor_fortitude

    @property
    def shield(self) -> Gear | None:
        defensive = [gear for gear in self.wielded if gear.has("Defensive")]
        return max(defensive, key=lambda gear: gear.value("Defensive"), default=None)

    @property
    def heavy_items(self) -> int:
        worn = self.character.armor.properties if self.character.armor else ()
        heavy_armor = any(p.name == "Heavy" for p in worn)
        return sum(gear.has("Heavy") for gear in self.wielded + self.carried) + heavy_armor

    def _facts(self) -> Iterable[str]:
        if self.armor is None:
            yield "unarmored"
        if self.armored:
            yield "armored"
        if self.shield:
            yield "defensive"
