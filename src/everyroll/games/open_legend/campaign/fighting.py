"""Open Legend's groups, hazards and standing orders."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import count

from everyroll.campaign.fights.fighting import Fighting
from everyroll.campaign.provider import StandingOrder
from everyroll.dice.limits import within
from everyroll.dice.rolling import Purpose
from everyroll.engine.actions import Action
from everyroll.engine.fight import Hazard
from everyroll.engine.modifiers import Part
from everyroll.engine.names import choose
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.defend import can_answer
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.character.written import Character, PreferredAttack
from everyroll.games.open_legend.rules.content.attributes import DEFENSES, Defense
from everyroll.games.open_legend.rules.content.effects import fact
from everyroll.games.open_legend.rules.play import resolve_hit
from everyroll.games.open_legend.rules.play.events import Attacked, ChoiceOpened
from everyroll.games.open_legend.rules.play.scene import Scene
from everyroll.games.open_legend.rules.play.standing_orders import (
    ALWAYS,
    DEFEND,
    FELLING,
    NEVER,
    SUSTAIN,
)
from everyroll.games.open_legend.rules.play.state import Choice, Fight, Hit, Pick, Strike
from everyroll.games.open_legend.rules.rolls.access import ways
from everyroll.games.open_legend.rules.rolls.attack_dice import Approach
from everyroll.games.open_legend.rules.rolls.blows import defense_against, immunity
from everyroll.games.open_legend.rules.rolls.dice import HIGHEST_SCORE, action_roll
from everyroll.games.open_legend.rules.rolls.preferred import as_placed
from everyroll.games.open_legend.rules.rolls.rolled_with import usual_attacks

_ABOVE = {str(n): f"Above {n} damage, or if it fells" for n in (3, 5, 8, 10, 15, 20)}
STANDING_ORDERS = {
    DEFEND: StandingOrder(
        "Defend",
        {"": "Ask each time", **_ABOVE, FELLING: "Only if it would fell someone", NEVER: "Never"},
    ),
    SUSTAIN: StandingOrder("Sustain", {"": "Ask each turn", ALWAYS: "Always"}),
}


class OpenLegendFighting(Fighting):
    modifier = ("Advantage", 9)
    has_surprise = True

    def weapons(self, scene: Scene, name: str) -> list[str]:
        build, last = scene.build(name), scene.ledger(name).last
        usual = sorted(usual_attacks(build), key=lambda using: not (last and last.using == using))
        return [*usual, *_named(build)]

    def banes(self, scene: Scene, name: str) -> list[str]:
        build = scene.build(name)
        return [bane.name for bane in scene.catalog.banes.values() if ways(build, bane)]

    def attack(
        self, scene: Scene, name: str, target: str, using: str, modifier: int, bane: str = ""
    ) -> Attack:
        how = Approach(bane=bane) if bane else Approach(using=using)
        if not bane and (named := _named(build := scene.build(name)).get(using)):
            how, modifier = as_placed(build, named), modifier + named.advantage
        how = replace(how, advantage=max(modifier, 0), disadvantage=max(-modifier, 0))
        stated = {each.name: getattr(how, each.name) for each in fields(how)}
        return Attack(attacker=name, targets=(target,), **stated)

    def reopened(self, fight: Fight, choice: Choice) -> ChoiceOpened | None:
        if isinstance(choice, Hit):
            hits = (replace(choice, number=number) for number in count(1))
            return next(ChoiceOpened(h.key, h) for h in hits if h.key not in fight.choices)
        if not isinstance(choice, Pick):
            return None
        keys = (f"choice {number}" for number in count(1))
        return ChoiceOpened(next(key for key in keys if key not in fight.choices), choice)

    def hazard(self, name: str, hazard: Hazard) -> tuple[Character, Hazard]:
        if hazard.attack is None:
            return Character(name=name, kind="npc"), replace(hazard, against="")
        if hazard.damage:
            raise InvalidInput("An attack’s damage is what it beats the defense by. Give only one.")
        within("A hazard’s attack score", hazard.attack, 0, HIGHEST_SCORE)
        against = choose(hazard.against or "guard", DEFENSES, "defense")
        return Character(name=name, kind="npc"), replace(hazard, against=against)

    def hazard_attack(self, name: str, targets: Sequence[str]) -> "HazardAttack":
        return HazardAttack(name, tuple(targets))


def _named(build: Build) -> dict[str, PreferredAttack]:
    usual = usual_attacks(build)
    return {each.name: each for each in build.character.attacks if each.name not in ("", *usual)}


@dataclass(frozen=True, slots=True)
class HazardAttack(Action[Scene]):
    """One roll against each one's defense. It has no range, and no penalty for their number."""

    name: str
    targets: tuple[str, ...]

    def decide(self, scene: Scene) -> None:
        name, hazard = self.name, scene[self.name].hazard
        assert hazard and hazard.attack is not None
        vs: Defense = next(each for each in DEFENSES if each == hazard.against)
        roll = scene.dice.roll(action_roll(hazard.attack), Purpose(name, "attack"))
        score = Part("Score", hazard.attack)
        scene.emit(Attacked(name, "", self.targets, (), score, (), roll.record))
        strike = Strike(name, roll.total, vs, against=(fact("against", vs),))
        for target in self.targets:
            sheet = scene.sheet(target)
            defense = defense_against(scene.sheet(name), sheet, vs, strike.against)
            hit = Hit(strike, target, defense.total)
            if immune := immunity(sheet, vs, strike.against, bane=False):
                scene.note(f"It cannot touch {target}: {immune}", target)
            elif hit.blow.hit and can_answer(scene, hit):
                scene.emit(ChoiceOpened(hit.key, hit))
            else:
                resolve_hit.settle(scene, hit)
