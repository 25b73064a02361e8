"""Damage, healing, falling and dying, and the ending of conditions that goes with them."""

from dataclasses import replace

from everyroll.core.events import Left, Wounded
from everyroll.core.game import MOST_DAMAGE
from everyroll.games.open_legend.boons import SUMMON
from everyroll.games.open_legend.character import Condition
from everyroll.games.open_legend.conditions import DEAD, FATIGUED, MOST_FATIGUE
from everyroll.games.open_legend.play.scene import Scene

DIEHARD = "Diehard"
_UNWAKEABLE = 9


def hurt(scene: Scene, name: str, amount: int, lethal: int = 0, *, by_attack: bool = False) -> None:
    """So much damage, of which `lethal` lowers the maximum."""
    combatant, sheet = scene[name], scene.sheet(name)
    character, before = combatant.character, sheet.health
    hardy = sheet.build.tier(DIEHARD) and DIEHARD not in character.used
    if by_attack and hardy and 0 < before.left <= amount:
        amount = before.left - 1
        scene.rewrite(
            name, f"Diehard leaves {name} at 1 hit point", used=(*character.used, DIEHARD)
        )
    if lethal := min(lethal, amount, before.full.total):
        total = character.lethal_damage + lethal
        scene.rewrite(name, f"{lethal} of it is lethal", lethal_damage=total)
    settle(scene, name, before.damage + amount - lethal, amount)
    for asleep in scene.borne(name, "Incapacitated") if amount else ():
        if asleep.power < _UNWAKEABLE:
            lift(scene, name, asleep, "the pain wakes them")


def heal(scene: Scene, name: str, amount: int) -> None:
    health = scene.sheet(name).health
    if health.condition == "dead":
        scene.note(f"{name} is dead, and past healing")
    else:
        settle(scene, name, max(health.damage - amount, 0), -min(amount, health.damage))


def settle(scene: Scene, name: str, damage: int, change: int = 0) -> None:
    """Records their damage, and whether it fells them."""
    combatant, ledger = scene[name], scene.ledger(name)
    health = scene.sheet(name).health_at(min(damage, MOST_DAMAGE))
    is_boss = combatant.character.kind == "boss" and scene.settings.boss_finale and scene.fighting
    last_stand = (
        health.condition == "unconscious" and not combatant.down and ledger.finale != "over"
    )
    down = health.down and not (is_boss and last_stand)
    if not change and (down, health.damage) == (combatant.down, combatant.damage):
        return
    fell = down and not combatant.down
    condition = health.condition if down == health.down else "at bay"
    scene.emit(Wounded(combatant.name, change, health.damage, health.left, down, condition))
    if down != health.down and not ledger.finale:
        scene.mark(name, finale="on", boss_actions=scene.build(name).edge + 1, boss_due=True)
    if fell:
        withdraw(scene, name)
        for summoned in scene.borne(name, SUMMON):
            lift(scene, name, summoned, "it is destroyed")


def withdraw(scene: Scene, name: str) -> None:
    """What ends when someone falls or leaves."""
    for bearer, condition in sustained_by(scene, name):
        lift(scene, bearer, condition, f"{name} cannot sustain it")
    end_trance(scene, name)


def die(scene: Scene, name: str) -> None:
    if not scene.borne(name, DEAD):
        scene.change(name, None, Condition(DEAD))
        scene.emit(Left(scene[name].name, "dead"))
        settle(scene, name, scene[name].damage)


def sustained_by(scene: Scene, name: str) -> list[tuple[str, Condition]]:
    everyone = (
        (c.name, each) for c in scene.fight.combatants.values() for each in c.character.conditions
    )
    return [(bearer, each) for bearer, each in everyone if each.sustained and each.source == name]


def lift(scene: Scene, name: str, condition: Condition, why: str) -> None:
    if condition not in scene.borne(name):
        return
    conscious = not scene[name].down
    scene.change(name, condition, None, f"{condition} ends for {name}: {why}")
    if condition.name == SUMMON and condition.source != name and scene.fighting:
        scene.emit(Left(name, "gone"))
    elif condition.name == DEAD:
        scene.emit(Left(name, ""))
    settle_shape(scene, name, conscious and bool(condition.scores))


def settle_shape(scene: Scene, name: str, reshaped: bool) -> None:
    """After any change to their maximum. A change of shape never leaves less than 1 hit point."""
    damage, most = scene[name].damage, scene.sheet(name).health.full.total - 1
    settle(scene, name, max(min(damage, most), 0) if reshaped else damage)


def tire(scene: Scene, name: str, levels: int, why: str = "") -> None:
    before = next(iter(scene.borne(name, FATIGUED)), None)
    level = min((before.tally if before else 0) + levels, MOST_FATIGUE)
    if level <= 0:
        if before:
            lift(scene, name, before, why)
        return
    after = Condition(FATIGUED, scene.catalog.banes[FATIGUED].power[0], tally=level)
    scene.change(name, before, after, f"{name} is {after}{f': {why}' * bool(why)}")
    if level - scene.build(name).bonus("ignored_fatigue") >= MOST_FATIGUE:
        die(scene, name)
    elif scene.build(name).because("helpless"):
        withdraw(scene, name)


def end_trance(scene: Scene, name: str) -> None:
    if not scene.build(name).character.trance:
        return
    left = scene.sheet(name).health.left
    scene.rewrite_form(name, lambda own: replace(own, trance=False), f"{name}’s trance ends")
    tire(scene, name, 1, "the trance took its toll")
    settle(scene, name, scene[name].damage)
    if left < 0:
        scene.remind(f"Deathless Trance: {name} dies unless {-left} is healed within 1 round.")
