"""Carries out the option that was picked."""

from everyroll.core.events import ChoiceClosed, Rolled
from everyroll.dice.limits import within
from everyroll.games.open_legend.attack import defense_against
from everyroll.games.open_legend.play import afflicting, downtime, health, landing
from everyroll.games.open_legend.play.commands import Choose
from everyroll.games.open_legend.play.scene import Scene
from everyroll.games.open_legend.play.state import Call, Hit, Option, Pick


def plan(scene: Scene, command: Choose) -> Pick | Call:
    if command.option is None and isinstance(call := scene.fight.choices.get(command.key), Call):
        return call
    return scene.choice(command.key, Pick)


def choose(scene: Scene, command: Choose) -> None:
    pick = plan(scene, command)
    if command.option is None or isinstance(pick, Call):
        scene.note(
            "The call is withdrawn" if isinstance(pick, Call) else f"Passed over: {pick.question}"
        )
        scene.emit(ChoiceClosed(command.key))
        return
    option = pick.options[within("The option", command.option, 0, len(pick.options) - 1)]
    chosen = ": ".join(filter(None, (option.group, option.label)))
    scene.note(f"{pick.owner or 'The GM'} chooses. {chosen}")
    scene.emit(ChoiceClosed(command.key))
    _carry_out(scene, pick.owner, option)


def _carry_out(scene: Scene, owner: str, option: Option) -> None:
    if option.ends and not option.targets:
        for bearer, boon in health.sustained_by(scene, option.ends.source):
            if boon.name == option.ends.name:
                health.lift(scene, bearer, boon, "concentration is broken")
    healing = scene.throw(option.healing, owner, "healing") if option.healing else None
    if healing:
        scene.emit(Rolled(owner, "rolls healing", healing))
    # Outside a fight, someone may have left the campaign since the choice was offered.
    for target in filter(scene.fight.combatants.__contains__, option.targets):
        if option.ends:
            afflicting.nullify(scene, target, option.ends)
        if option.damage:
            health.hurt(scene, target, option.damage, by_attack=True)
        if healing:
            health.heal(scene, target, healing.total)
        for condition in option.conditions:
            afflicting.land(scene, target, condition)
            if condition.source in scene.fight.combatants and condition.name in scene.catalog.boons:
                invoked = scene.ledger(condition.source).invoked
                scene.mark(condition.source, invoked=(*invoked, condition.name))
        if option.legend:
            downtime.reward_flaw(scene, target, option.group)
        if strike := option.redirect:
            sheets = scene.sheet(strike.attacker), scene.sheet(target)
            landing.settle(
                scene,
                Hit(strike, target, defense_against(*sheets, strike.vs, strike.against).total),
            )
