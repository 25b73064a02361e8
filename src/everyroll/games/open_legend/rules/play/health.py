"""Damage, healing, falling and dying, and the ending of conditions that goes with them."""

from dataclasses import replace

from everyroll.engine.caches import reused
from everyroll.engine.events import Left, Wounded
from everyroll.engine.game import MOST_DAMAGE
from everyroll.games.open_legend.rules.character import shapes
from everyroll.games.open_legend.rules.character.conditions import (
    DEAD,
    GRAPPLE,
    entry_of,
)
from everyroll.games.open_legend.rules.character.written import DYING, HELD_OVER, Condition
from everyroll.games.open_legend.rules.content.own_rules import RULEBOOK, Flag, having, hooks_of
from everyroll.games.open_legend.rules.play import moments
from everyroll.games.open_legend.rules.play.scene import Scene

_wounded = reused(Wounded)
_UNCAUSED = 0, 0, False


def hurt(scene: Scene, name: str, amount: int, lethal: int = 0, *, by_attack: bool = False) -> None:
    """So much damage, of which `lethal` lowers the maximum."""
    combatant = scene.fight.combatants.get(name) or scene[name]
    sheet = scene.sheets.of(character := combatant.character)
    before, cause = sheet.health_at(combatant.damage), (amount, lethal, by_attack)
    for soften in sheet.build.hooks[moments.would_be_hurt] if by_attack else ():
        amount = soften(scene, name, amount)
    if lethal:
        lethal = 0 if sheet.build.because("no_lethal") else min(lethal, amount, before.full.total)
    if lethal:
        total = character.lethal_damage + lethal
        scene.rewrite(
            name, f"{name}’s maximum falls by {lethal}, from lethal damage", lethal_damage=total
        )
    damage = before.damage + amount - lethal
    for carry_over in sheet.build.hooks[moments.damage_totalled]:
        damage = carry_over(scene, name, damage)
    settle(scene, name, damage, amount, cause)
    for hook in sheet.build.hooks[moments.is_hurt] if amount else ():
        hook(scene, name)


def heal(scene: Scene, name: str, amount: int) -> None:
    """The dying are first brought back up to 0, and damage that is held over heals last."""
    health = scene.sheet(name).health
    if health.condition == "dead":
        scene.note(f"{name} is dead, and past healing", name)
        return
    amount = _pay_off(scene, name, DYING, amount)
    healed = min(amount, health.damage)
    settle(scene, name, health.damage - healed, -healed, (-amount, 0, False))
    _pay_off(scene, name, HELD_OVER, amount - healed)


def _pay_off(scene: Scene, name: str, kind: str, amount: int) -> int:
    """Returns what is left of the healing."""
    for owed in scene.borne(name, kind) if amount else ():
        rest = replace(owed, tally=owed.tally - amount) if owed.tally > amount else None
        scene.change(name, owed, rest, f"{name}: {rest}" if rest else f"{kind} ends for {name}")
        amount = max(amount - owed.tally, 0)
    return amount


def settle(
    scene: Scene, name: str, damage: int, change: int = 0, cause: tuple[int, int, bool] = _UNCAUSED
) -> None:
    """Records their damage, and whether it fells them. `cause` is as `Wounded` keeps it."""
    combatant = scene.fight.combatants.get(name) or scene[name]
    health = scene.sheets.of(combatant.character).health_at(min(damage, MOST_DAMAGE))
    is_boss = combatant.character.kind == "boss" and scene.settings.boss_finale and scene.fighting
    unbowed = (
        is_boss and not (combatant.down or combatant.out) and scene.ledger(name).finale != "over"
    )
    down = health.down and not (unbowed and health.condition == "unconscious")
    if not change and (down, health.damage) == (combatant.down, combatant.damage):
        return
    fell = down and not combatant.down
    condition = health.condition if down == health.down else "at bay"
    # What they have rested is lost with a new wound, and is spent once they are whole or awake.
    broken = combatant.character.rested and (change > 0 or down != combatant.down or not damage)
    told = combatant.name, change, health.damage, health.left, down, condition
    scene.emit(_wounded(*told, *cause))
    if broken:
        scene.rewrite(name, rested=0)
    if down != health.down and not scene.ledger(name).finale:
        scene.mark(name, finale="on", boss_actions=scene.build(name).edge + 1, boss_due=True)
    if fell:
        withdraw(scene, name)
        for hook in scene.build(name).hooks[moments.falls]:
            hook(scene, name)


def withdraw(scene: Scene, name: str) -> None:
    """What ends when someone falls or leaves."""
    for bearer, condition in sustained_by(scene, name):
        lift(scene, bearer, condition, f"{name} cannot sustain it")
    for held, condition in grappled_by(scene, name):
        lift(scene, held, condition, f"{name} lets go")
    end_trance(scene, name)


def die(scene: Scene, name: str) -> None:
    if not scene.borne(name, DEAD):
        for dying in scene.borne(name, DYING):
            scene.change(name, dying, None)
        scene.change(name, None, Condition(DEAD))
        scene.emit(Left(scene[name].name, "dead"))
        settle(scene, name, scene[name].damage)


def sustained_by(scene: Scene, name: str) -> list[tuple[str, Condition]]:
    found = []
    for bearer in scene.fight.combatants.values():
        if borne := bearer.character.conditions:
            for each in borne:
                if each.sustained and each.source == name:
                    found.append((bearer.name, each))
    return found


def grappled_by(scene: Scene, name: str) -> list[tuple[str, Condition]]:
    held = held_by(scene, name)
    return [each for each in held if each[1].choice == GRAPPLE] if held else held


def held_by(scene: Scene, name: str) -> list[tuple[str, Condition]]:
    """Whoever they can let go of, in a grapple or not."""
    return [
        (held.name, e)
        for held in scene.fight.combatants.values()
        if held.character.conditions
        for e in held.character.conditions
        if e.source == name and e.name in having(Flag.GRAPPLES)
    ]


def kept_up(scene: Scene, name: str) -> list[str]:
    """The invocations that they sustain. One may lie on several targets."""
    kept = sustained_by(scene, name)
    return list(dict.fromkeys(each.kept_as for _, each in kept)) if kept else []


def drop(scene: Scene, name: str, invocation: str, why: str) -> None:
    for bearer, condition in sustained_by(scene, name):
        if condition.kept_as == invocation:
            lift(scene, bearer, condition, why)


def lift(scene: Scene, name: str, condition: Condition, why: str) -> None:
    if condition not in scene.borne(name):
        return
    scene.change(name, condition, None, f"{condition} ends for {name}: {why}")
    entry = entry_of(condition.name, scene.catalog)
    if entry and "ends" in entry.remind:
        scene.remind(f"{condition} has ended for {name}: {entry.reminder or entry.summary}", name)
    for hook in hooks_of(condition.name)[moments.ends]:
        hook(scene, name, condition)
    if condition.name == DEAD:
        scene.emit(Left(name, ""))
    settle_shape(scene, name, bool(condition.scores))


def settle_shape(scene: Scene, name: str, reshaped: bool) -> None:
    """After any change to their maximum."""
    combatant = scene[name]
    if not reshaped:
        settle(scene, name, combatant.damage)
        return
    after = shapes.refitted(combatant.as_wounded, scene.catalog, conscious=not combatant.down)
    if after.conditions != combatant.character.conditions:
        scene.rewrite(name, conditions=after.conditions)
    settle(scene, name, after.damage)


def tire(scene: Scene, name: str, levels: int, why: str = "") -> None:
    for hook in RULEBOOK.every[moments.tires]:
        hook(scene, name, levels, why)


def end_trance(scene: Scene, name: str) -> None:
    if not scene.build(name).character.trance:
        return
    left = scene.sheet(name).health.left
    scene.rewrite_form(name, lambda own: replace(own, trance=False), f"{name}’s trance ends")
    tire(scene, name, 1, "the trance took its toll")
    settle(scene, name, scene[name].damage)
    for hook in scene.build(name).hooks[moments.trance_ends]:
        hook(scene, name, left)
