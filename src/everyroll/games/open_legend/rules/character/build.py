"""A character joined with the catalog: the scores, gear and modifiers that the rules read."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from everyroll.engine.caches import Memo
from everyroll.engine.hooks import Hooks
from everyroll.engine.modifiers import Modifier, Part, applying
from everyroll.engine.names import find
from everyroll.games.open_legend.rules.character import conditions
from everyroll.games.open_legend.rules.character.equipment import equip, hands_used
from everyroll.games.open_legend.rules.character.written import Character, Condition
from everyroll.games.open_legend.rules.content import effects, feats
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES, level_at
from everyroll.games.open_legend.rules.content.catalog import Bane, Catalog
from everyroll.games.open_legend.rules.content.items import UNARMED, Gear, Item
from everyroll.games.open_legend.rules.content.own_rules import (
    CONDITION,
    FEAT,
    ITEM,
    MOUNT,
    PROPERTY,
    RULEBOOK,
)
from everyroll.games.open_legend.rules.creation.npcs import boss_edge
from everyroll.games.open_legend.rules.rolls.dice import HIGHEST_SCORE


@dataclass(frozen=True)
class Build:
    character: Character
    catalog: Catalog = field(repr=False)
    # As bought, with what items add.
    scores: dict[str, int]
    wielded: tuple[Gear, ...]
    carried: tuple[Gear, ...]
    worn: Gear | None
    modifiers: tuple[Modifier, ...]
    # Those in force, with the ones that items keep up.
    conditions: tuple[Condition, ...] = ()
    facts: frozenset[str] = frozenset()
    hooks: Hooks = field(default_factory=Hooks, repr=False, compare=False)
    # What the rules have worked out. `sheets` shares the `memo` among builds whose conditions
    # have the same effects, and `kin` among those with the same scores, feats and gear.
    own: Memo = field(default_factory=Memo, init=False, repr=False, compare=False)
    memo: Memo = field(default_factory=Memo, init=False, repr=False, compare=False)
    kin: Memo = field(default_factory=Memo, init=False, repr=False, compare=False)

    @classmethod
    def of(cls, character: Character, catalog: Catalog) -> "Build":
        wielded = tuple(equip(item, catalog) for item in character.wielding)
        carried = tuple(equip(item, catalog) for item in character.items)
        worn = equip(character.armor, catalog) if character.armor else None
        active = [*wielded, *filter(None, [worn])]
        active += [gear for gear in carried if gear.is_on]
        found = (
            *feats.modifiers(character.feats, catalog),
            *_trait_modifiers(character, catalog),
            *(character.mount.modifiers() if character.mount else ()),
            *(
                m
                for gear in active
                for m in effects.modifiers(gear.all_effects, gear.name, gear.name)
            ),
        )
        borne = [
            *character.conditions,
            *conditions.from_items(active, character.conditions, catalog),
        ]
        in_force: tuple[Condition, ...] = ()
        if borne:
            in_force, passing = conditions.in_force(borne, found, character.trance, catalog)
            found += tuple(passing)
        scores = {name: character.attributes.get(name, 0) for name in ATTRIBUTES}
        scores = conditions.reshaped(scores, in_force)
        for name in scores.keys() & {modifier.stat for modifier in found}:
            raised = scores[name] + sum(part.amount for part in applying(found, name, set()))
            scores[name] = min(max(raised, 0), HIGHEST_SCORE)
        build = cls(character, catalog, scores, wielded, carried, worn, found, in_force)
        hooks = RULEBOOK.gather(
            *[(MOUNT, name) for name in (character.mount.rules if character.mount else ())],
            *[(FEAT, each.name) for each in character.feats],
            *[(CONDITION, each.name) for each in borne],
            *[(PROPERTY, p.name) for gear in (*build.gear, build.unarmed) for p in gear.properties],
            *[(ITEM, gear.special_of) for gear in build.gear if gear.special_of],
        )
        return replace(build, facts=frozenset(build._facts()), hooks=hooks)

    @property
    def level(self) -> int:
        return level_at(self.character.xp)

    @property
    def gear(self) -> tuple[Gear, ...]:
        return (*self.wielded, *filter(None, [self.worn]), *self.carried)

    @property
    def unarmed(self) -> Gear:
        return self.catalog.items[UNARMED]

    def rolled(self, attribute: str, *, in_combat_roll: bool = False) -> str:
        """The attribute to use. Substituting in a combat roll takes the feat's second tier."""
        tier = 2 if in_combat_roll else 1
        found: dict[str, str] | None = self.kin.get(tier)
        if found is None:
            found = self.kin.keep(tier, feats.substitutes(self.character.feats, self.scores, tier))
        return found.get(attribute, attribute)

    def score(self, attribute: str, *, in_combat_roll: bool = False) -> Part:
        used = self.rolled(attribute, in_combat_roll=in_combat_roll)
        return Part(
            attribute if used == attribute else f"{used} for {attribute}", self.scores[used]
        )

    def parts(self, stat: str, *uses: str, facts: tuple[str, ...] = ()) -> list[Part]:
        """What is added to a number, for a roll that `uses` these weapons, banes or boons."""
        if (found := self.memo.get(key := (stat, uses, facts))) is None:
            using = (effects.fact("with", name) for name in uses)
            known = {*self.facts, *facts, *using}
            found = self.memo.keep(key, applying(self.modifiers, stat, known))
        return list(found)

    def bonus(self, stat: str, *uses: str) -> int:
        found: int | None = self.memo.get(key := (stat, uses))
        if found is None:
            found = self.memo.keep(key, sum(part.amount for part in self.parts(stat, *uses)))
        return found

    def tier(self, feat: str) -> int:
        """Of a feat that has rules of its own. 0 if they lack it."""
        tier: int | None = self.kin.get(feat)
        if tier is None:
            tiers = (each.tier for each in self.character.feats if each.name == feat)
            tier = self.kin.keep(feat, max(tiers, default=0))
        return tier

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def is_immune(self, bane: Bane, attribute: str = "") -> bool:
        found: bool | None = self.memo.get(key := (Bane, bane.name, attribute))
        if found is None:
            immune = conditions.is_immune(self.modifiers, bane, self.character.trance, attribute)
            found = self.memo.keep(key, immune)
        return found

    def is_bound(self, gear: Gear) -> bool:
        """Whether a curse keeps them from parting with it."""
        lifted = Condition(conditions.UNCURSED, choice=gear.name) in self.character.conditions
        equipped = gear.is_on or gear is self.worn or any(gear is each for each in self.wielded)
        return gear.has("Cursed") and equipped and not lifted

    def because(self, stat: str) -> str:
        """What turns a switch on, or nothing if it is off."""
        found: str | None = self.memo.get(stat)
        if found is None:
            sources = (part.source for part in self.parts(stat) if part.amount > 0)
            found = self.memo.keep(stat, next(sources, ""))
        return found

    def only(self, *, passing: bool) -> "Build":
        if not self.conditions and not self.character.trance and not passing:
            return self
        return self.own.get(passing) or self.own.keep(passing, self._only(passing))

    def _only(self, passing: bool) -> "Build":
        build = replace(self, modifiers=tuple(m for m in self.modifiers if m.passing == passing))
        object.__setattr__(build, "kin", self.kin)
        return build

    def holding(self, name: str) -> "Build":
        """As they would be with this weapon drawn, and anything in its way put aside."""
        stowed = [item for item in self.character.items if find(name, [item.name])]
        if not stowed or find(name, (gear.name for gear in self.wielded)):
            return self
        drawn = equip(stowed[0], self.catalog)
        if not drawn.attributes:
            return self
        room = hands_used((*self.wielded, drawn), bool(self.bonus("one_hand"))) <= 2
        held: tuple[Item, ...] = self.character.wielding if room else ()
        return Build.of(replace(self.character, wielding=(*held, stowed[0])), self.catalog)

    @property
    def armor_fortitude(self) -> int:
        armor = self.worn.armor if self.worn else None
        return armor.fortitude - self.bonus("armor_fortitude") if armor else 0

    @property
    def armored(self) -> bool:
        """Whether armor is worn by someone with the Fortitude to benefit from it."""
        return self.worn is not None and self.score("Fortitude").amount >= self.armor_fortitude

    @property
    def shield(self) -> Gear | None:
        defensive = [gear for gear in self.wielded if gear.has("Defensive")]
        return max(defensive, key=lambda gear: gear.value("Defensive"), default=None)

    @property
    def edge(self) -> int:
        usual = boss_edge(self.level) if self.character.kind == "boss" else 0
        return self.character.stated.get("edge", usual)

    def load(self, weight: str) -> int:
        """How many Heavy, or Bulky, items they have on them."""
        return sum(gear.quantity for gear in self.gear if gear.has(weight))

    def _facts(self) -> Iterator[str]:
        if self.worn is None:
            yield "unarmored"
        if self.armored:
            yield "armored"
        if self.shield:
            yield "defensive"
        if self.character.trance:
            yield "in a trance"
        chosen = [f.choice for f in self.character.feats if f.name == feats.SPECIALIZATION]
        specialized = [
            gear
            for gear in self.wielded
            if gear.attributes and (find(gear.name, chosen) or find(gear.like or gear.name, chosen))
        ]
        if len(specialized) > 1:
            yield "two specialized weapons"


def _trait_modifiers(character: Character, catalog: Catalog) -> Iterator[Modifier]:
    for traits, entries in ((character.perks, catalog.perks), (character.flaws, catalog.flaws)):
        for trait in traits:
            if entry := entries.get(trait.name):
                yield from effects.modifiers(entry.effects, str(trait), trait.name, 1, trait.detail)
