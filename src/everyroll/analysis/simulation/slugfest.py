"""A shorter way through a plain fight in which nothing ever changes but wounds.

It strings together the rules' own plans, their `judge` and their health rule, and leaves out the
log and the ledgers. It is used only once `decide` has been seen to do no more than that with every
attacker and target, and a test holds it to the very same fights.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from everyroll.analysis.simulation.setup import MOST_ROUNDS, Setup
from everyroll.analysis.simulation.tactics.base import END_TURN, Step, Tactics
from everyroll.analysis.simulation.tally import Ending, Result
from everyroll.core.events import AnyFight
from everyroll.core.plans import Plan
from everyroll.core.turns import Entrance, shuffled
from everyroll.dice.drawn import DrawnDice
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose, Roll
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.play.initiative import initiative_dice, rank_of, ranked

# Totals that miss anyone, graze most, and fell anyone.
_PROBES = (-1_000, 20, 30, 45, 5_000)
_MOST_KINDS_PROBED = 200


class _Loaded:
    """Gives these totals in turn, and then 0."""

    def __init__(self, *totals: int) -> None:
        self._totals, self.rolled = totals, 0

    def roll(self, expression: Expression, purpose: Purpose | None = None) -> Roll:
        total = self._totals[self.rolled] if self.rolled < len(self._totals) else 0
        self.rolled += 1
        return Roll.stated(expression, Reading(total))


def _damage(plan: Any, roll: Callable[[Expression], Roll]) -> int:
    while isinstance(plan, Plan):
        plan = plan.judge(roll(plan.roll).reading)
    return int((plan if hasattr(plan, "damage") else plan[0]).damage)


class Slugfest:
    def __init__(self, setup: Setup, tactics: Tactics, dice: DrawnDice) -> None:
        self._setup, self._tactics, self._dice = setup, tactics, dice
        self._game = setup.rules.games[setup.fight.game]
        self._everyone = everyone = setup.fight.combatants
        self._sheets = {name: self._game.sheet(each.character) for name, each in everyone.items()}
        self._sides = {
            side: [c.name for c in setup.fight.standing(side)] for side in ("party", "foes")
        }
        self._in_party = {name: each.side == "party" for name, each in everyone.items()}
        self._wounds = {name: each.damage for name, each in everyone.items()}
        self._conditions = {name: sheet.health.condition for name, sheet in self._sheets.items()}
        self._healths: dict[str, dict[int, tuple[int, str, bool]]] = {name: {} for name in everyone}
        self._attacks: dict[tuple[str, str, str, str], tuple[Any, tuple[str, str], dict[Any, int]]]
        self._attacks = {}
        self._rollers: list[tuple[str, Expression, int]] = []
        if setup.fight.game == "open-legend":
            for name, each in everyone.items():
                build = setup.rules.open_legend.sheet(each.character).build
                agility = build.score("Agility").amount
                self._rollers.append((name, initiative_dice(build).roll, agility))
        self._redrawn = bool(getattr(self._game.settings, "random_order", False))

    def play(self) -> Result:
        roll, attacks, in_party = self._dice.roll, self._attacks, self._in_party
        wounds, conditions = dict(self._wounds), dict(self._conditions)
        party, foes = self._sides["party"][::-1], self._sides["foes"][::-1]
        fell: set[str] = set()
        dealt: dict[str, int] = {}
        taken: dict[str, int] = {}
        used: set[tuple[str, str]] = set()
        order, turns = self._order(), 0
        for number in range(1, MOST_ROUNDS + 1):
            if self._redrawn:
                order = shuffled(order, self._dice)
            for name in order:
                if name in fell:
                    continue
                turns += 1
                enemies = foes if in_party[name] else party
                target = enemies[-1]
                key = name, target, conditions[name], conditions[target]
                plan, ability, damages = attacks.get(key) or self._attack(key, wounds)
                used.add(ability)
                reading = roll(plan.roll).reading
                if (damage := damages.get(reading)) is None:
                    damage = _damage(judged := plan.judge(reading), roll)
                    if not isinstance(judged, Plan):
                        damages[reading] = damage
                if not damage:
                    continue
                dealt[name] = dealt.get(name, 0) + damage
                taken[target] = taken.get(target, 0) + damage
                total = wounds[target] + damage
                health = self._healths[target].get(total) or self._health(target, total)
                wounds[target], conditions[target], down = health
                if down:
                    fell.add(enemies.pop())
                    if not enemies:
                        ending: Ending = "party" if party else "foes"
                        return Result(ending, number, turns, fell, set(), dealt, taken, used)
        return Result("unfinished", MOST_ROUNDS, turns + 1, fell, set(), dealt, taken, used)

    def _order(self) -> Sequence[str]:
        if not self._rollers:
            return list(self._everyone)
        roll = self._dice.roll
        ranks = {n: rank_of(False, roll(dice).total, agility) for n, dice, agility in self._rollers}
        return ranked(ranks, ranks.__getitem__, self._dice)

    def _health(self, name: str, damage: int) -> tuple[int, str, bool]:
        health = self._sheets[name].health_at(damage)
        found = self._healths[name][damage] = health.damage, health.condition, health.down
        return found

    def _attack(
        self, key: tuple[str, str, str, str], wounds: dict[str, int]
    ) -> tuple[Any, tuple[str, str], dict[Any, int]]:
        fight, step = self._duel(key[0], key[1], wounds)
        plan = self._game.plan(fight, step.command)
        found = self._attacks[key] = plan, (step.by, step.ability), {}
        return found

    def _duel(self, name: str, target: str, wounds: dict[str, int]) -> tuple[AnyFight, Step]:
        """The two alone, as the attacker's turn begins, and what the tactics then do."""
        fight = self._setup.fight.copy()
        fight.combatants = {each: fight.combatants[each] for each in (name, target)}
        for each in fight.combatants.values():
            each.damage = wounds[each.name]
        first = (100, 0) if self._rollers else (1,)
        self._game.admit(fight, [Entrance(name), Entrance(target)], _Loaded(*first))
        self._tactics.begin(fight)
        return fight, next(self._tactics.steps())

    def holds(self) -> bool:
        """Whether `decide` does just what `play` would, in two rounds of each kind of duel."""
        kinds = [{self._kind(name): name for name in side} for side in self._sides.values()]
        pairs = list(product(*(side.values() for side in kinds)))
        if len(pairs) > _MOST_KINDS_PROBED:
            return False
        try:
            duels = [*pairs, *((foe, hero) for hero, foe in pairs)]
            return all(self._agrees(a, b, total) for a, b in duels for total in _PROBES)
        except EveryrollError:
            return False

    def _kind(self, name: str) -> str:
        return repr(replace(self._everyone[name].character, name=""))

    def _agrees(self, name: str, target: str, total: int) -> bool:
        # The attacker is scratched, so that anything which would heal them shows.
        sheet = self._sheets[name]
        scratch = self._wounds[name] + (sheet.health.left > 1)
        fight, step = self._duel(name, target, self._wounds | {name: scratch})
        if len(fight.combatants) > 2 or fight.acting != name or step is END_TURN:
            return False
        if (plan := self._game.plan(fight, step.command)) is None:
            return False
        expected, dice = _Loaded(total), _Loaded(total)
        damage = _damage(plan, expected.roll)
        health = self._sheets[target].health_at(self._wounds[target] + damage)
        self._game.decide(fight, step.command, dice)
        while any(choice.blocks for choice in fight.choices.values()):
            self._game.decide(fight, next(self._tactics.steps()).command, dice)
        struck = fight.combatants[target]
        if (struck.damage, struck.down) != (health.damage, health.down):
            return False
        if health.left <= 0 and not health.down:
            return False
        for due in () if fight.over else (target, name):
            if fight.acting == name and next(self._tactics.steps()) is not END_TURN:
                return False
            self._game.decide(fight, END_TURN.command, _Loaded(1) if self._redrawn else dice)
            if fight.acting != due:
                return False
        return (
            dice.rolled == expected.rolled
            and fight.combatants[name].damage == scratch
            and all(c.character == self._everyone[n].character for n, c in fight.combatants.items())
            and (fight.over or next(self._tactics.steps()).command == step.command)
        )


def slugfest(setup: Setup, tactics: Tactics, dice: DrawnDice) -> Slugfest | None:
    """None if the fight needs the whole engine."""
    fight, settings = setup.fight, setup.rules.games[setup.fight.game].settings
    if setup.tactics != "plain" or fight.round or getattr(settings, "critical_hits", False):
        return None
    for combatant in fight.combatants.values():
        sheet = setup.rules.sheet(combatant.character)
        if combatant.down or sheet.effects or getattr(sheet.character, "kind", "") == "boss":
            return None
    if setup.assumptions.distance and fight.game == "open-legend":
        return None
    quick = Slugfest(setup, tactics, dice)
    return quick if quick.holds() else None
