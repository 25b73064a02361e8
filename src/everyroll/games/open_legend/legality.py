"""Budgets, and the rules of character building that a character can break."""

from collections.abc import Iterator
from dataclasses import dataclass

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import fold, listed, nearest
from everyroll.core.problems import Problem
from everyroll.games.open_legend import feats
from everyroll.games.open_legend.attributes import ATTRIBUTES, cost, highest_score, level_at
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.character import Character
from everyroll.games.open_legend.equipment import HIGHEST_VALUE, VALUED, hands_used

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
        if not gear.attributes and (meant := nearest(gear.name, catalog.weapons, 0.75)):
            message = f"{gear.name} is not a known weapon. For a {meant}, add like: {meant}."
            yield Problem("unknown-weapon", message)
