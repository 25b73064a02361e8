"""A group's attack, with who goes for whom and the chance of each."""

from dataclasses import replace
from typing import Any

from everyroll.campaign.fights.groups import GroupAttack, fighting
from everyroll.engine import groups
from everyroll.errors import EveryrollError
from everyroll.table.access.seat_view import Moment
from everyroll.web.map.aiming import Aim, chances_of
from everyroll.web.play import picks as shared
from everyroll.web.play.picks import Composer, Form, TargetRow, aimed_at, candidates, one_of
from everyroll.web.ui.offers import line


class Picks(shared.Picks):
    modifier: int = 0
    bane: str = ""


def _group(now: Moment, scene: Any, picks: Picks) -> Composer:
    fight = scene.fight
    going, own = groups.yet_to_go(fight), fighting(now.rules, fight.game)
    known = candidates(fight, picks.actor, friendly=False)
    known = {name: usual for name, usual in known.items() if name not in going}
    usual = [name for name in known if known[name]]
    targets = aimed_at(picks.target if picks.touched else usual, known, several=True)
    weapons, banes = own.weapons(scene, picks.actor), own.banes(scene, picks.actor)
    picks = picks.but(using=one_of(picks.using, weapons), bane=one_of(picks.bane, ["", *banes]))
    # A tab parts each target from its attacker, since no name can hold one.
    pairs = (each.partition("\t") for each in picks.each)
    aims = {name: target for target, _, name in pairs if name in going and target in known}
    command = GroupAttack(
        targets=targets, aims=aims, using=picks.using, modifier=picks.modifier, bane=picks.bane
    )
    try:
        shared_out = command.plan(now.state, now.rules, False)
    except EveryrollError:
        shared_out = {}

    in_reach = now
    if fight.map:
        in_reach = replace(now, state=replace(now.state, fight=replace(fight, map=None)))

    def odds(target: str) -> Any:
        """Those of whoever goes first, once within reach."""
        try:
            attack = own.attack(scene, picks.actor, target, picks.using, picks.modifier, picks.bane)
        except EveryrollError:
            return None
        each = line(in_reach, attack)
        return each.odds.targets[0] if each.odds and each.odds.targets and not each.fault else None

    rows = [TargetRow(n, n in targets, u, odds(n) if u else None) for n, u in known.items()]
    lists = {"going": going, "weapons": weapons, "aims": shared_out, "modifier": own.modifier}
    aim = Aim({"name": picks.actor}, "", chances_of(rows))
    return Composer(picks, line(now, command), lists | {"banes": banes}, rows, aim)


FORM = Form(_group, picks=Picks)
