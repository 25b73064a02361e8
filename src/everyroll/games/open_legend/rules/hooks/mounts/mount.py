"""Every mount: its damage levels, their repair, and its place in the order."""

from dataclasses import replace

from everyroll.engine.turns import Entrance
from everyroll.engine.wording import DAY
from everyroll.games.open_legend.rules.character.written import DAMAGE_LEVEL, Condition
from everyroll.games.open_legend.rules.content.mounts import MOUNTED
from everyroll.games.open_legend.rules.content.own_rules import mount_rule
from everyroll.games.open_legend.rules.play import health, moments, riding, turns
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.state import Ledger

rule = mount_rule(MOUNTED)


@rule.on(moments.damage_totalled)
def gain_levels(scene: Scene, name: str, damage: int) -> int:
    mount, full = scene[name].character.mount, scene.sheet(name).health.full.total
    if not (mount and 0 < full <= damage):
        return damage
    before = next(iter(scene.borne(name, DAMAGE_LEVEL)), None)
    level = min((before.tally if before else 0) + damage // full, mount.damage_threshold)
    told = f"{name} is at damage level {level} of {mount.damage_threshold}"
    scene.change(name, before, Condition(DAMAGE_LEVEL, tally=level), told)
    return damage % full if level < mount.damage_threshold else 0


@rule.on(moments.time_passes)
def repair(scene: Scene, name: str, length: int) -> None:
    mount = scene[name].character.mount
    if not mount or scene[name].side != "party":
        return
    for level in scene.borne(name, DAMAGE_LEVEL)[:1]:
        mended, lasted = divmod(level.lasted + length, mount.repair_days * DAY)
        left = max(level.tally - mended, 0)
        told = f"{name} is repaired to damage level {left}" if mended else ""
        scene.change(name, level, replace(level, tally=left, lasted=lasted) if left else None, told)
        health.settle(scene, name, scene[name].damage)


@rule.on(moments.enters)
def enter(scene: Scene, entrance: Entrance) -> list[Entrance]:
    riding.take_reins(scene)
    return []


@rule.on(moments.turn_renewed)
def renew(scene: Scene, name: str, before: Ledger) -> None:
    """What its pilots have had it do since its last turn counts for this one."""
    scene.mark(name, moved_in=before.moved_in, focused_in=before.focused_in)
    mount = scene[name].character.mount
    if mount and not riding.is_crewed(scene, name):
        major = max(mount.independent - before.owes_major, 0)
        scene.mark(name, major=major, move=0, invoked=before.invoked, sustained=before.sustained)


@rule.on(moments.turn_begins, order=99)
def stand_by(scene: Scene, name: str) -> None:
    """Its turn is only for what lies on it, and passes by itself."""
    waiting = scene.fight.held_up
    if scene[name].passive and not (waiting or scene.fight.over):
        turns.end_turn(scene)


@rule.on(moments.turn_closed)
def forget_upkeep(scene: Scene, name: str) -> None:
    scene.mark(name, invoked=(), sustained=())


@rule.on(moments.action_paid)
def pay(scene: Scene, name: str, action: str, kind: str, ledger: Ledger) -> Ledger:
    if pilot := ledger.shares_with:
        if scene.ledger(name).acted and (reason := scene.build(pilot).because("one_action")):
            scene.forbid(f"With {reason}, {pilot} has only one action a turn.")
    elif (action == "move action" or kind == "extra move") and not riding.is_crewed(scene, name):
        scene.forbid(f"{name}’s own actions cannot be move actions. A pilot must give it one.")
    return ledger
