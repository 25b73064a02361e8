"""The attacks and boons that an Open Legend combatant has to choose from."""

from dataclasses import dataclass, replace

from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.written import PreferredAttack, PreferredBoon
from everyroll.games.open_legend.rules.content import feats
from everyroll.games.open_legend.rules.content.items import ENERGIES
from everyroll.games.open_legend.rules.content.own_rules import Flag, having
from everyroll.games.open_legend.rules.rolls.access import ways
from everyroll.games.open_legend.rules.rolls.attack_dice import Approach
from everyroll.games.open_legend.rules.rolls.preferred import approach_of
from everyroll.games.open_legend.rules.rolls.rolled_with import usual_attacks

TRANCE, MULTI_ATTACK = "Battle Trance", "Multi-Attack Specialist"
MULTI_BANE, LEGEND_POINTS = "Multi-Bane Specialist", "Legend points"
_USUAL_AREA = "cube:10"


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    """An attack on so many `targets`, if there are enough."""

    label: str
    approach: Approach
    targets: int = 1


def first_attack(build: Build) -> Move:
    """With the first weapon in hand, or else their first preferred attack that deals damage."""
    armed = any(gear.attributes for gear in build.wielded)
    for attack in () if armed else build.character.attacks:
        if not attack.bane:
            return Move(_label(build, attack), replace(approach_of(build, attack), area=None))
    using = usual_attacks(build)[0]
    return Move(using, Approach(using=using))


def moves(build: Build, catches: int) -> list[Move]:
    """An NPC that lists its attacks keeps to them and its weapons. Anyone else tries everything."""
    own, found = build.character, []
    for attack in own.attacks:
        edge = attack.advantage
        how = replace(
            approach_of(build, attack), advantage=max(edge, 0), disadvantage=max(-edge, 0)
        )
        spread = attack.area or _has_area(build, how.using)
        found.append(Move(_label(build, attack), how, catches if spread else attack.targets))
    free = own.kind == "hero" or not own.attacks
    armed = [gear.name for gear in build.wielded if gear.attributes]
    usual = usual_attacks(build)
    for using in dict.fromkeys([*armed, *usual[: len(armed) + 1 if free or not armed else 0]]):
        how = Approach(using=using)
        found.append(Move(using, how, catches if _has_area(build, using) else 1))
        if using == "Energy" and build.bonus("damaging_attack", *ENERGIES):
            # For a foe that shrugs off their favourite energy.
            found.append(Move(using, replace(how, damage_type=using)))
        if free and catches > 1 and not _has_area(build, using):
            found += [
                Move(using, how, catches),
                Move(using, replace(how, area=_USUAL_AREA), catches),
            ]
    for bane in build.catalog.banes.values() if free else ():
        # An NPC's brawn could inflict Fear, but no GM expects it of one that does not say so.
        open_to = (
            own.kind == "hero" or w.listed or not w.means.physical for w in ways(build, bane)
        )
        if (bane.effects or bane.dice) and any(open_to):
            found.append(Move(bane.name, Approach(bane=bane.name)))
    for feat in own.feats:
        if feat.name == MULTI_BANE:
            found.append(Move(MULTI_BANE, Approach(bane=feat.choice)))
    return list({(move.approach, move.targets): move for move in reversed(found)}.values())[::-1]


def boons(build: Build) -> list[PreferredBoon]:
    own = build.character
    named = {each.boon for each in own.boons}
    free = own.kind == "hero" or not (own.attacks or own.boons)
    others = (boon for boon in build.catalog.boons.values() if free and boon.name not in named)
    return [*own.boons, *(PreferredBoon(boon=boon.name) for boon in others if ways(build, boon))]


def abilities(build: Build) -> list[str]:
    """What is written on their sheet."""
    own, catalog = build.character, build.catalog
    attacks = [_label(build, attack) for attack in own.attacks]
    named = {attack.using for attack in own.attacks if not attack.bane}
    gear = [
        g.name
        for g in build.gear
        if (g.attributes or g.grants) and g.name not in named and g is not build.shield
    ]
    idle = (
        f for f in own.feats if f.name in having(Flag.CHOSEN) or not feats.is_applied(f, catalog)
    )
    found = [*attacks, *(each.name or each.boon for each in own.boons), *gear]
    found += [feat.name for feat in idle] + [LEGEND_POINTS] * bool(own.legend_points)
    return list(dict.fromkeys(found))


def _label(build: Build, attack: PreferredAttack) -> str:
    return attack.name or attack.bane or approach_of(build, attack).using


def _has_area(build: Build, using: str) -> bool:
    return any(gear.name == using and gear.has("Area") for gear in build.gear)
