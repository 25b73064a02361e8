"""An attack at the table: combat options, and the blow."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from everyroll.engine.actions import Action
from everyroll.engine.events import AnyFight
from everyroll.engine.fight import STILL_HERE
from everyroll.engine.names import listed
from everyroll.engine.plans import carry_out
from everyroll.engine.turns import end_once_settled
from everyroll.errors import NotAllowed, NotYours
from everyroll.games.world_tree.rules.play import life, turns
from everyroll.games.world_tree.rules.play.events import Attacked, ChoiceOpened
from everyroll.games.world_tree.rules.play.scene import Scene
from everyroll.games.world_tree.rules.play.state import Critical
from everyroll.games.world_tree.rules.rolls.blows import (
    Approach,
    AttackPlan,
    combat_options,
    plan_attack,
)
from everyroll.games.world_tree.rules.rolls.skill import botch_words


@dataclass(frozen=True, slots=True, kw_only=True)
class Attack(Approach, Action[Scene]):
    """With no `target_options`, the target keeps those that it has."""

    attacker: str
    target: str
    target_options: tuple[str, ...] | None = None
    type: Literal["world-tree.attack"] = "world-tree.attack"
    # Whether the turn ends with it, once any critical hit is chosen.
    ends_turn: bool = False

    def plan(self, scene: Scene) -> object:
        return plan(scene, self)

    def decide(self, scene: Scene) -> None:
        planned = plan(scene, self)
        name, target, weapon = planned.attack.name, planned.defense.name, planned.weapon.name
        options = _named(scene, self.options)
        scene.lapse(Critical)
        (attacking, defending), blow = carry_out(planned, scene.dice)
        scene.emit(
            Attacked(
                attacker=name,
                using=weapon,
                target=target,
                options=options,
                attack=attacking.record,
                attack_bonus=planned.attack.bonus.parts,
                defense=defending.record,
                defense_bonus=planned.defense.bonus.parts,
                hit=blow.hit,
                triumph=blow.triumph,
                critical=blow.critical,
                damage=planned.explain_damage(blow.triumph).parts if blow.hit else (),
            )
        )
        for made, roll in ((planned.attack, attacking), (planned.defense, defending)):
            if roll.botch:
                how_bad = botch_words(roll.botch, made.botch_dice)
                scene.remind(f"{how_bad}. The GM tells what befalls {made.name}.", made.name)
        scene.spend_action(name)
        scene.mark(
            name, options=options, last_weapon=weapon, last_target=target, last_options=options
        )
        scene.mark(target, options=_named(scene, _guarding(scene, self)))
        life.change(scene, target, blow.damage)
        if blow.critical:
            scene.emit(
                ChoiceOpened(scene.new_key("critical"), Critical(name, target, blow.triumph))
            )
        if self.ends_turn:
            end_once_settled(scene, name)

    def sender(self, fight: AnyFight) -> str:
        return self.attacker

    def others(self) -> Iterable[str]:
        return (self.target,)

    def require_of_player(self, fight: AnyFight) -> None:
        if self.target_options is not None or self.defense_modifier or self.waive_defense_trouble:
            raise NotYours("Only the GM changes the target’s defense.")


@dataclass(frozen=True, slots=True)
class TakeOptions(Action[Scene]):
    """Combat options, chosen with no attack. They last until their taker's next turn."""

    name: str
    options: tuple[str, ...] = ()
    type: Literal["world-tree.take-options"] = "world-tree.take-options"
    ends_turn: bool = False

    def decide(self, scene: Scene) -> None:
        scene.require_open()
        name, options = scene[self.name].name, _named(scene, self.options)
        if self.ends_turn and name != scene.fight.acting:
            raise NotAllowed(f"It is {scene.fight.acting}’s turn, not {name}’s.")
        if not scene[name].able:
            scene.forbid(f"{name} is in no state to choose combat options.")
        elif scene.ledger(name).acted == scene.fight.round:
            scene.forbid(f"Combat options come first, and {name} has already acted this round.")
        scene.note(f"{name} takes {listed(options) if options else 'no combat options'}", name)
        scene.mark(name, options=options)
        if self.ends_turn:
            turns.end_turn(scene)

    def sender(self, fight: AnyFight) -> str:
        return self.name


def plan(scene: Scene, command: Attack) -> AttackPlan:
    name, target = scene[command.attacker].name, scene[command.target].name
    sheets = scene.sheet(name), scene.sheet(target)
    planned = plan_attack(*sheets, command, _guarding(scene, command), scene)
    scene.require_action(name)
    if name == target:
        scene.forbid(f"{name} cannot be their own target.")
    if (out := scene[target].out) not in STILL_HERE:
        scene.forbid(f"{target} is out of the fight: {out}.")
    return planned


def _guarding(scene: Scene, command: Attack) -> tuple[str, ...]:
    if command.target_options is not None:
        return command.target_options
    return tuple(o for o in scene.ledger(command.target).options if o in scene.book.combat_options)


def _named(scene: Scene, typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(option.name for option in combat_options(scene.book, typed))
