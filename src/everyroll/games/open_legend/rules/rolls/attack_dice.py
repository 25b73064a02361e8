"""The roll of a damaging attack or a bane attack, whoever its targets are."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from everyroll.dice.limits import within
from everyroll.engine.hooks import Moment
from everyroll.engine.modifiers import Part
from everyroll.engine.names import choose, find, listed, written
from everyroll.engine.referee import STRICT, Referee
from everyroll.errors import Forbidden
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.equipment import grip
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.content.attributes import DEFENSES, Defense
from everyroll.games.open_legend.rules.content.catalog import HIGHEST_POWER, Bane
from everyroll.games.open_legend.rules.content.effects import fact
from everyroll.games.open_legend.rules.content.items import ENERGIES, PHYSICAL_DAMAGE, Area
from everyroll.games.open_legend.rules.content.own_rules import RULEBOOK, hooks_of, item_hooks
from everyroll.games.open_legend.rules.rolls import access, heightening, targeting
from everyroll.games.open_legend.rules.rolls.access import Way, powerful, way_to
from everyroll.games.open_legend.rules.rolls.advantage import (
    FLANKING,
    UNAWARE,
    Dice,
    Kind,
    action_dice,
    facts_of,
    situations,
)
from everyroll.games.open_legend.rules.rolls.rolled_with import (
    REACH,
    Means,
    means_of,
    usual_attacks,
)

OFF_GUARD = "The target is off guard, or beside an ally"


@dataclass(frozen=True, slots=True, kw_only=True)
class Approach(targeting.Aim):
    """How an attack is made. A `bane` makes it a bane attack, and two are joined by a plus sign."""

    using: str = ""
    attribute: str | None = None
    vs: str | None = None
    damage_type: str = ""
    bane: str = ""
    power: int = 0


class AttackRoll(NamedTuple):
    dice: Dice
    means: Means
    vs: Defense
    reach: targeting.Reach
    damage_type: str
    banes: tuple[Condition, ...]
    # The most of its damage that is lethal.
    lethal: int
    unaware: bool
    # In melee, and from within 5 ft.
    close: bool
    slaying: bool = False

    @property
    def against(self) -> tuple[str, ...]:
        """What a defense may be higher or lower against."""
        names = [self.vs, self.damage_type, *[bane.name for bane in self.banes]]
        names += ["melee"] * self.reach.melee + ["ranged"] * self.reach.ranged
        return _against(*names, "single targets" * (not self.reach.area))


@lru_cache(maxsize=1024)
def _against(*names: str) -> tuple[str, ...]:
    return tuple(fact("against", name) for name in names if name)


@Moment
def aimed_at_minds(
    build: Build,
    banes: Sequence[Condition],
    means: Means,
    targets: int,
    approach: Approach,
    referee: Referee,
) -> bool:
    """The attacker's: whether it is in chosen minds, which count as one target."""
    raise NotImplementedError


@Moment
def witnessed(condition: Condition, area: Area | None, referee: Referee) -> None:
    """The bane's, if one roll serves all who witness it, with no penalty. It may limit the area."""


@Moment
def bane_formed(means: Means, close: bool, in_mind: bool) -> str:
    """The bane's. It gives the form that the bane takes, as its choice."""
    raise NotImplementedError


@Moment
def item_attacks(build: Build, made: AttackRoll) -> AttackRoll:
    """The item's. It gives the attack as its Special rule makes it."""
    raise NotImplementedError


@Moment
def toggles_offered(banes: Sequence[Condition]) -> list[str]:
    """The attacker's. It gives the situations to offer first."""
    raise NotImplementedError


@Moment
def banes_joined(build: Build, names: list[str]) -> bool:
    """The attacker's: whether one attack may inflict all of these."""
    raise NotImplementedError


@Moment
def energies_favoured(build: Build) -> list[str]:
    """The attacker's. The first is what Energy deals unless another is chosen."""
    raise NotImplementedError


def attack_roll(
    build: Build,
    targets: int,
    approach: Approach,
    own: Sequence[Part] = (),
    uses: Sequence[str] = (),
    referee: Referee = STRICT,
    way: Way | None = None,
) -> AttackRoll:
    """`own` and `uses` are what the fight knows of, such as surprise or a provoker.

    A `way` is the only one by which the bane can come.
    """
    entries = _banes(build, approach.bane, referee)
    banes: tuple[Condition, ...] = ()
    if entries:
        means, vs, banes, parts = _bane_attack(build, entries, approach, referee, way)
    else:
        if heightening.benefits(build, approach):
            referee.forbid("Only a bane or a boon can be heightened.")
        using = approach.using or approach.attribute or usual_attacks(build)[0]
        means, parts = means_of(build, using, approach.attribute, referee), []
        vs = _defense(approach.vs or "guard")
        if means.physical and vs != "guard":
            referee.forbid(f"A physical attack targets Guard, not {vs.title()}.")
    if vs != "resolve" and (reason := build.because("insubstantial")):
        referee.forbid(f"With {reason}, {build.character.name} cannot attack {vs.title()}.")
    far = bool(entries) and all(entry.far for entry in entries)
    in_mind = any(
        hook(build, banes, means, targets, approach, referee)
        for hook in build.hooks[aimed_at_minds]
    )
    damage_type = _damage_type(build, means, approach.damage_type, referee)
    feet = min(targeting.range_of(each.name, each.power) for each in banes) if banes else 0
    seen = hooks_of(banes[0].name)[witnessed] if len(banes) == 1 else ()
    count = 1 if in_mind or seen else targets
    reach = targeting.reach(
        build, means, count, approach, referee, far=far, feet=feet, damage_type=damage_type
    )
    for limit in seen:
        limit(banes[0], reach.area, referee)
        reach = reach._replace(targeting=Part(reach.targeting.source, 0))
    close = reach.melee and (approach.distance or 0) <= REACH
    targeting.needs_extraordinary(means, reach.area, referee)
    banes = tuple(formed(bane, means, close, in_mind) for bane in banes)
    if weapon := means.weapon:
        if reach.melee:
            parts += grip(weapon, build.holding(weapon.name).wielded, bool(build.bonus("one_hand")))
        parts.append(Part(f"{weapon.name} is Deadly", weapon.deadly))
    parts += [*own, Part("Boss edge", build.edge), *reach.parts]
    if reach.ranged and approach.engaged:
        parts.append(Part("A ranged attack with an enemy in reach", -1))
    facts = facts_of(build, means, approach)
    kind = "Area" if reach.area else "Ranged" if reach.ranged else "Melee"
    parts += targeting.eased(reach.targeting, build.parts("multi_target", kind, facts=facts))
    asked = {*situations(build, approach), *(part.source for part in own)}
    facts += (fact("if", OFF_GUARD),) if asked & {UNAWARE, FLANKING} else ()
    # Specializing in one energy does nothing for an attack that is said to be another.
    named = [u for u in means.uses if u not in ENERGIES or not approach.damage_type or means.weapon]
    uses = (*uses, *named, damage_type, *([entries[0].name] if _focused(build, entries) else ()))
    roll: Kind = "bane" if entries else "damage"
    guided = vs == "guard" and bool(build.bonus("guided"))
    dice = action_dice(
        build, means, roll, approach, parts, uses=uses, facts=facts, referee=referee, guided=guided
    )
    for offer in build.hooks[toggles_offered]:
        dice = dice._replace(toggles=(*offer(banes), *dice.toggles))
    lethal = sum(part.amount for part in build.parts("lethal", facts=facts))
    made = AttackRoll(dice, means, vs, reach, damage_type, banes, lethal, UNAWARE in asked, close)
    if item := means.item:
        made = made._replace(slaying=bool(asked.intersection(item.slays)))
        for special in item_hooks(item.special_of)[item_attacks]:
            made = special(build, made)
    return made


def inflicted(build: Build, means: Means, bane: Bane, power: int) -> Condition:
    potent = bool(build.bonus("potent", bane.name) or (means.item and means.item.is_potent))
    defenses = set(bane.attacks.values())
    attribute = means.attribute if "resolve" in defenses and len(defenses) > 1 else ""
    return Condition(bane.name, power, build.character.name, potent=potent, attribute=attribute)


def formed(bane: Condition, means: Means, close: bool, in_mind: bool = False) -> Condition:
    for hook in hooks_of(bane.name)[bane_formed]:
        bane = replace(bane, choice=hook(means, close, in_mind))
    return bane


def _defense(name: str) -> Defense:
    chosen = choose(name, DEFENSES, "defense")
    return next(defense for defense in DEFENSES if defense == chosen)


def _banes(build: Build, written: str, referee: Referee) -> list[Bane]:
    known = build.catalog.banes
    typed = [written] if find(written, known) else [n for n in written.split("+") if n.strip()]
    names = sorted({choose(name.strip(), known, "bane") for name in typed})
    if len(names) > 1 and not any(hook(build, names) for hook in build.hooks[banes_joined]):
        feats = listed(RULEBOOK.answering(banes_joined), "or")
        referee.forbid(f"One attack inflicts {listed(names)} only with {feats}.")
    return [known[name] for name in names]


def _focused(build: Build, entries: Sequence[Bane]) -> bool:
    """An attack with two banes gains from Bane Focus only if both have it."""
    return bool(entries) and all(build.bonus("bane_attack", e.name) for e in entries[1:])


def _best_way(build: Build, entries: list[Bane], approach: Approach) -> Way | None:
    """With no means named, the best of those that reach, and that can bring every bane."""
    first, *others = entries
    placed = approach.distance or approach.area or approach.engaged or approach.melee
    if approach.using or approach.attribute or not (placed or others):
        return None
    far, able = all(entry.far for entry in entries), []
    for way in access.ways(build, first):
        if others and not _joins(build, entries, way):
            continue
        with suppress(Forbidden):
            reach = targeting.reach(build, way.means, 1, approach, STRICT, far=far)
            edge = sum(part.amount for part in reach.parts) - (reach.ranged and approach.engaged)
            if way.power[-1] >= approach.power:
                able.append((access.rank(build, first, way, edge), way))
    return max(able, key=lambda pair: pair[0])[1] if able else None


def _joins(build: Build, entries: list[Bane], way: Way) -> bool:
    means, listed = way.means, [way.listed]
    for other in entries[1:]:
        try:
            listed.append(way_to(build, other, means.name, means.attribute).listed)
        except Forbidden:
            return False
    return access.pair_needs(entries, listed) <= means.score.amount


def _bane_attack(
    build: Build, entries: list[Bane], approach: Approach, referee: Referee, way: Way | None
) -> tuple[Means, Defense, tuple[Condition, ...], list[Part]]:
    first, *others = entries
    way = way or _best_way(build, entries, approach)
    way = way or way_to(build, first, approach.using, approach.attribute or "", referee)
    means, ways = way.means, [way]
    ways += [way_to(build, other, means.name, means.attribute, referee) for other in others]
    eased = [each.listed for each in ways]
    shared = access.paired_powers(entries, eased, means.score.amount) if others else [0]
    if not shared:
        needed = access.pair_needs(entries, eased)
        referee.forbid(f"Both banes together need {means.attribute} {needed}.")
        shared = [entry.power[0] for entry in entries]
    banes, wanted = [], within("The power level", approach.power, 0, HIGHEST_POWER)
    for entry, each, share in zip(entries, ways, shared, strict=True):
        most = share or wanted or each.power[-1]
        power = (entry.within(most) or entry.power[:1])[-1]
        if power > most:
            referee.forbid(f"{entry.name} has no power level as low as {most}.")
        elif power > each.power[-1] and not others:
            referee.forbid(f"{means.name} reaches {entry.name} {each.power[-1]}, not {power}.")
        banes.append(inflicted(build, means, entry, power))
    defenses = [entry.defense(means.attribute) for entry in entries]
    vs = _defense(approach.vs) if approach.vs else defenses[0]
    if vs not in defenses:
        referee.forbid(f"{first.name} with {means.attribute} targets {defenses[0].title()}.")
    listing = Part(f"{means.name} lists {first.name}", int(all(each.listed for each in ways)))
    return means, vs, tuple(banes), [listing, powerful(means)]


def damage_types(build: Build, means: Means) -> list[str]:
    """What it can deal. The first is what it deals unless another is chosen."""
    if means.physical:
        own = PHYSICAL_DAMAGE[means.attribute]
        return [own, *filter(None, means.item.damage_types if means.item else ())]
    if means.attribute != "Energy":
        return [means.attribute]
    favoured = [each for hook in build.hooks[energies_favoured] for each in hook(build)]
    return list(dict.fromkeys([*favoured, "Energy", *ENERGIES]))


def _damage_type(build: Build, means: Means, asked: str, referee: Referee) -> str:
    types, asked = damage_types(build, means), written(asked)
    if asked and means.physical and not find(asked, types):
        referee.forbid(f"{means.name} deals {listed(types, 'or')} damage, not {asked}.")
    return (find(asked, types) or asked) if asked else types[0]
