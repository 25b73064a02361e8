"""A damaging attack or a bane attack, with its odds against each target."""

from dataclasses import replace
from functools import cache
from typing import cast

from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES, DEFENSES
from everyroll.games.open_legend.rules.content.items import UNARMED, Area
from everyroll.games.open_legend.rules.play.economy import Manner
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.rolls.advantage import toggles
from everyroll.games.open_legend.rules.rolls.attack_dice import damage_types
from everyroll.games.open_legend.rules.rolls.rolled_with import (
    granted_attributes,
    means_of,
    usual_attacks,
)
from everyroll.games.open_legend.web import on_map
from everyroll.games.open_legend.web.composing import (
    aim,
    boosts,
    details,
    invocation,
    manners,
    preset,
    with_area,
)
from everyroll.games.open_legend.web.picks import Picks
from everyroll.table.access.seat_view import Moment
from everyroll.web.play.picks import Composer, Form, TargetRow, aimed_at, candidates, one_of
from everyroll.web.ui.offers import Line, line


def _as_last_time(scene: Scene, picks: Picks) -> Picks:
    """But for its advantage, which was of that moment."""
    ledger = scene.ledger(picks.actor)
    if picks.touched or not (last := ledger.last):
        return picks.but(target=picks.target or picks.aimed)
    targets = picks.aimed or [name for name in ledger.last_targets if scene[name].able]
    if bool(last.bane) != (picks.do == "bane"):
        return picks.but(target=targets[:1])
    first, _, second = last.bane.partition("+")
    picks = picks.but(
        target=targets,
        using=last.using,
        attribute=last.attribute or "",
        bane=first.strip(),
        second_bane=second.strip(),
        power=last.power,
        vs=last.vs or "",
        damage_type=last.damage_type,
        spread="several" if targets[1:] else "one",
        distance=last.distance,
        engaged=last.engaged,
        melee=last.melee,
    )
    return with_area(picks, Area.read(last.area)) if last.area else picks


def _attack(now: Moment, scene: Scene, picks: Picks) -> Composer:
    picks, build = _as_last_time(scene, picks), scene.build(picks.actor)
    if picks.do == "bane":
        preferred = [attack.bane for attack in build.character.attacks if attack.bane]
        picks, lists = invocation(build, picks, scene.catalog.banes, preferred)
        both = [picks.bane, *[picks.second_bane] * (picks.second_bane not in ("", picks.bane))]
        own = {"bane": " + ".join(both), "power": picks.power, **details(picks, lists["entry"])}
        lists["pairs"] = build.tier("Multi-Bane Specialist")
        best = picks.using or next(iter(lists["means"]), "")
        item = next((gear for gear in build.gear if gear.name == best), None)
    else:
        usual = usual_attacks(build)
        rest = [name for name in (UNARMED, *ATTRIBUTES) if build.scores.get(name, 1)]
        picks = picks.but(using=one_of(picks.using, [*usual, *rest]))
        item = means_of(build, picks.using).item
        attributes = [*item.attributes, *granted_attributes(item)] if item else []
        attribute = picks.attribute if picks.attribute in attributes else None
        means = means_of(build, picks.using, attribute)
        defenses = list(DEFENSES)[: 1 if means.physical else None]
        types = damage_types(build, means)
        picks = picks.but(vs=one_of(picks.vs, defenses), attribute=means.attribute)
        kind = picks.damage_type if picks.damage_type in types[1:] else ""
        own = {"vs": picks.vs, "attribute": attribute, "damage_type": kind}
        lists = {"usual": usual, "rest": [name for name in rest if name not in usual]}
        lists |= {"attributes": attributes, "defenses": defenses, "types": types}
    areas = [Area.read(detail) for detail in item.details("Area")] if item else []
    if areas and aim(picks)["area"] not in map(str, areas):
        picks = with_area(picks, areas[0])
    named = (a for a in build.character.attacks if a.name not in (a.using, a.bane) or a.area)
    lists["presets"] = {a.name: preset(build, a) | {"actor": picks.actor} for a in named}
    lists["manners"] = manners(scene, picks, "attack")
    lists["toggles"] = toggles(build, "bane" if picks.do == "bane" else "damage")
    picks = picks.but(manner=one_of(picks.manner, lists["manners"]))
    known = candidates(scene.fight, picks.actor, friendly=False)
    known = on_map.nearest_first(scene, picks.actor, known)
    if picks.manner == "opportunity" and not picks.touched:
        picks = picks.but(target=[scene.fight.acting])
    targets = aimed_at(picks.target, known, several=picks.spread != "one")
    command = Attack(
        attacker=picks.actor,
        targets=targets,
        using=picks.using,
        manner=cast(Manner, picks.manner),
        **(own | aim(picks) | boosts(picks, lists["toggles"])),
    )

    @cache
    def aimed(names: tuple[str, ...]) -> Line:
        return line(now, on_map.placed(scene, picks, replace(command, targets=names)))

    singly = [name for name, usual in known.items() if usual and picks.spread == "one"]
    near = on_map.in_range(scene, command, singly) if singly else []
    if scene.fight.map and singly and not (picks.touched and picks.target):
        # Its own target, unless only another can be attacked from here.
        allowed = (each for each in (targets, *zip(near)) if not aimed(each).fault)
        targets = next(allowed, targets)
    made = aimed(targets)
    odds = {t.name: t for t in made.odds.targets if t.name not in singly} if made.odds else {}
    for other in map(aimed, zip(near)):
        if other.odds and not (scene.fight.map and other.fault):
            odds |= {target.name: target for target in other.odds.targets}
    planned = cast(Attack, made.command)
    targets = on_map.caught(scene, picks.actor, planned) if planned.placement else targets
    rows = [TargetRow(n, n in targets, usual, odds.get(n)) for n, usual in known.items()]
    return Composer(picks, made, lists, rows, on_map.aim(scene, picks.actor, planned, rows))


FORM = Form(_attack, template="attack", aims=True)
