"""Open Legend's plain tactics: one damaging attack a turn, on the first enemy standing."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from functools import lru_cache

from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import END_TURN, Step, Tactics, in_view
from everyroll.engine.caches import Memo
from everyroll.engine.events import AnyFight
from everyroll.games.open_legend.rules.actions.act import Act
from everyroll.games.open_legend.rules.actions.attack import Attack
from everyroll.games.open_legend.rules.actions.choose import Choose
from everyroll.games.open_legend.rules.actions.defend import TakeHit
from everyroll.games.open_legend.rules.character.build import Build
from everyroll.games.open_legend.rules.game import OpenLegend
from everyroll.games.open_legend.rules.play.state import Combatant, Hit, Ledger
from everyroll.games.open_legend.rules.rolls.attack_dice import Approach
from everyroll.games.open_legend.rules.rolls.blows import stated_in
from everyroll.games.open_legend.tactics import repertoire
from everyroll.games.open_legend.tactics.field import Field
from everyroll.games.open_legend.tactics.repertoire import Move

UNUSED = Ledger()
_HOW = [each.name for each in fields(Approach)]


@lru_cache(maxsize=512)
def taking_hit(attacker: str) -> Step:
    return Step(TakeHit(), attacker)


def _slow_gear(build: Build) -> list[str]:
    found: list[str] | None = build.kin.get(_slow_gear)
    if found is None:
        slow = [gear.name for gear in build.wielded if gear.has("Delayed Ready")]
        found = build.kin.keep(_slow_gear, slow)
    return found


class Plain(Tactics):
    def __init__(self, setup: Setup) -> None:
        self.setup, self.game, self.memo = setup, setup.rules.of(OpenLegend), Memo(3_000)

    def begin(self, fight: AnyFight) -> None:
        self.fight, self.field = fight, Field(self.setup.assumptions.distance)

    def abilities(self, name: str) -> list[str]:
        return repertoire.abilities(self.build(self.setup.fight.combatants[name]))

    def build(self, combatant: Combatant) -> Build:
        return self.game.sheets.of(combatant.character).build

    def steps(self) -> Iterable[Step]:
        fight, found = self.fight, []
        for key, choice in fight.choices.items() if fight.choices else ():
            if isinstance(choice, Hit):
                found.append(taking_hit(choice.strike.attacker))
            elif choice.blocks:
                found.append(Step(Choose(key)))
        actor = fight.combatants[fight.acting]
        if (actor.ledger or UNUSED).major and (enemies := in_view(fight, actor, (), 1)):
            found += self._attacking(actor, enemies[0])
        found.append(END_TURN)
        return found

    def _attacking(self, actor: Combatant, enemy: Combatant) -> list[Step]:
        """It is remembered, unless it depends on a distance or on what has been readied."""
        if known := self.memo.get(key := (id(actor.character), enemy.name)):
            return known[0]  # type: ignore[no-any-return]
        build = self.build(actor)
        move = build.memo.get(Plain) or build.memo.keep(Plain, repertoire.first_attack(build))
        attack = self.attack(actor, move, (enemy.name,))
        found = [*self.readying(actor, build), attack, *self.advancing(actor, enemy)]
        if not (self.field.is_wide or _slow_gear(build)):
            self.memo.keep(key, (found, actor.character))
        return found

    def attack(self, actor: Combatant, move: Move, targets: tuple[str, ...]) -> Step:
        gap = self.field.gap(actor.name, targets[0])
        step: Step | None = self.memo.get(key := (actor.name, move, targets, gap))
        if step is None:
            how = dict(zip(_HOW, stated_in(move.approach), strict=True))
            how["distance"] = gap
            command = Attack(attacker=actor.name, targets=targets, **how)
            step = self.memo.keep(key, Step(command, actor.name, move.label))
        return step

    def readying(self, actor: Combatant, build: Build) -> Iterator[Step]:
        ledger = actor.ledger or UNUSED
        for name in _slow_gear(build) if ledger.move else ():
            if name not in ledger.readied:
                yield Step(Act(actor.name, "ready", name))

    def advancing(self, actor: Combatant, enemy: Combatant) -> Iterator[Step]:
        if self.field.gap(actor.name, enemy.name):
            yield Step(Act(actor.name, "move", target=enemy.name))

    def done(self, step: Step) -> None:
        command = step.command
        if type(command) is Act and command.deed == "move":
            speed = self.game.sheets.of(self.fight.combatants[command.actor].character).speed
            self.field.close(command.actor, command.target, speed.total)
