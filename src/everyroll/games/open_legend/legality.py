"""Budgets, and the rules of character building that a character can break."""

from collections.abc import Iterator
from dataclasses import dataclass

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import find, fold, listed, nearest
from everyroll.core.problems import Problem
from everyroll.games.open_legend import feats
from everyroll.games.open_legend.attributes import ATTRIBUTES, cost, highest_score, level_at
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.character import Character
from everyroll.games.open_legend.equipment import DAMAGE_TYPES, HIGHEST_VALUE, VALUED, hands_used

MOST_ITEMS = 20


@dataclass(frozen=True, slots=True)
class Budget:
    spent: Breakdown
    total: Breakdown


def attribute_points(character: Character) -> Budget:
    spent = (Part(f"{name} {score}", cost(score)) for name, score in character.attributes.items())
    return _budget(Breakdown().plus(*spent), character.xp, start=40, per_xp=3)


def feat_points(character: Character, catalog: Catalog) -> Budget:
    spent = (
        Part(feats.title(feat, catalog), catalog.feats[feat.name].cost * feat.tier)
        for feat in character.feats
    )
    return _budget(Breakdown.of(*spent), character.xp, start=6, per_xp=1)


def problems(build: Build, catalog: Catalog) -> Iterator[Problem]:
    if build.character.kind == "hero":
        yield from _budget_problems(build, catalog)
    yield from _gear_problems(build, catalog)
    yield from _choice_problems(build, catalog)


def _budget(spent: Breakdown, xp: int, start: int, per_xp: int) -> Budget:
    return Budget(spent, Breakdown.of(Part("Level 1", start)).plus(Part(f"{xp} XP", per_xp * xp)))


def _budget_problems(build: Build, catalog: Catalog) -> Iterator[Problem]:
    character = build.character
    budgets = {"attribute": attribute_points(character), "feat": feat_points(character, catalog)}
    for kind, budget in budgets.items():
        spent, total = budget.spent.total, budget.total.total
        if spent > total:
            yield Problem(f"{kind}-points", f"{spent} {kind} points are spent, of {total}.")
    level = level_at(character.xp)
    for name, score in character.attributes.items():
        if score > (most := highest_score(level)):
            yield Problem("attribute-max", f"{name} is {score}; level {level} allows {most}.")
    scores = {name: build.score(name).amount for name in ATTRIBUTES}
    for feat in character.feats:
        for need in feats.missing(feat, character.feats, scores, catalog):
            yield Problem("feat-prerequisite", f"{feats.title(feat, catalog)} needs {need}.")


def _gear_problems(build: Build, catalog: Catalog) -> Iterator[Problem]:
    worn = build.character.armor
    if worn and not build.armored:
        needed = build.armor_fortitude
        yield Problem("armor-fortitude", f"{worn.name} gives no bonus below Fortitude {needed}.")
    if build.heavy_items > (might := build.score("Might").amount):
        yield Problem("heavy-items", f"Heavy items: {build.heavy_items}, with Might {might}.")
    # Several of one thing are stowed together, and count once.
    count = len({fold(gear.name) for gear in build.wielded + build.carried}) + bool(worn)
    if count > MOST_ITEMS:
        yield Problem("item-count", f"{count} items are carried; the most is {MOST_ITEMS}.")
    if (hands := hands_used(build.wielded, bool(build.bonus("one_hand")))) > 2:
        held = listed(gear.name for gear in build.wielded)
        yield Problem("hands", f"Wielding {held} takes {hands} hands.")
    for gear in build.wielded + build.carried:
        for name in VALUED:
            if gear.value(name) > HIGHEST_VALUE:
                message = f"{gear.name} is {name} {gear.value(name)}; the most is {HIGHEST_VALUE}."
                yield Problem("item-property", message)
    for gear in build.wielded:
        if not gear.attributes and (meant := _weapon_like(gear.name, catalog)):
            message = f"{gear.name} is not a known weapon. Give it a like, such as like: {meant}."
            yield Problem("unknown-weapon", message)


def _weapon_like(name: str, catalog: Catalog) -> str | None:
    """A weapon that this may misspell, or one of its kind: Battleaxe is like Great Axe."""
    ending = fold(name.split()[-1])
    for weapon in catalog.weapons if len(ending) > 2 else ():
        if fold(weapon).endswith(ending) or ending.endswith(fold(weapon.split()[-1])):
            return weapon
    return nearest(name, catalog.weapons, 0.75)


def _choice_problems(build: Build, catalog: Catalog) -> Iterator[Problem]:
    gear = build.wielded + build.carried
    known = [*catalog.weapons, *ATTRIBUTES, *DAMAGE_TYPES, "Area", "Melee", "Ranged"]
    known += [name for item in gear for name in (item.name, *item.details("Damage"))]
    for feat in build.character.feats:
        read = any(effect.when == "choice" for effect in catalog.feats[feat.name].effects)
        if read and not find(feat.choice, known):
            close = nearest(feat.choice, known)
            message = f"{feats.title(feat, catalog)} names no weapon, attribute or kind of damage."
            yield Problem("feat-choice", message + (f" Did you mean {close}?" if close else ""))
