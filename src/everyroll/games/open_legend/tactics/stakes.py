"""What hangs on Open Legend's rolls, for taking the luck out of an estimate."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from everyroll.analysis.simulation.luck.stakes import (
    ABOVE,
    NOTHING,
    Effect,
    Stake,
    Stakes,
    by_total,
)
from everyroll.analysis.simulation.setup import Setup
from everyroll.analysis.simulation.tactics import LEANINGS
from everyroll.dice.exact.mass import Floats
from everyroll.dice.expression import Expression
from everyroll.engine.caches import Memo
from everyroll.engine.fight import Side
from everyroll.engine.plans import Plan
from everyroll.engine.referee import STRICT
from everyroll.errors import EveryrollError
from everyroll.games.open_legend.rules.actions import defend
from everyroll.games.open_legend.rules.actions.defend import Defend, DefendPlan
from everyroll.games.open_legend.rules.character.written import Condition
from everyroll.games.open_legend.rules.play import triggers
from everyroll.games.open_legend.rules.play.events import ConditionChanged, LedgerSet
from everyroll.games.open_legend.rules.play.state import Combatant, Fight
from everyroll.games.open_legend.rules.rolls.blows import LEAST_DAMAGE, AttackPlan, blow
from everyroll.games.open_legend.tactics.answers import SAVED
from everyroll.games.open_legend.tactics.appraisal import Appraiser, totals

# An attack's first way is a miss on everyone.
_MISSED = (ABOVE == 0) * 1.0
# About what the GM's answer to a miss costs, in hit points.
_ANSWER = 4
_RETRIBUTION = "Battlefield Retribution"
# No blow is sketched as beating a defense by more.
_WIDEST = 99


class PlainStakes(Stakes):
    """Where nothing comes of an attack but its damage."""

    covers = frozenset({"attack"})

    def __init__(self) -> None:
        self._known = Memo(4_000)

    def of(self, plan: Plan[Any], fight: Fight) -> Stake | None:
        if type(plan) is not AttackPlan:
            return None
        known: tuple[Stake, AttackPlan] | None = self._known.get(id(plan))
        if not known:
            first = min(each.defense.total for each in plan.targets) - 1
            struck = (each for each in plan.targets if not each.immune)
            effects = [Effect(t.name, _damage(first + ABOVE - t.defense.total)) for t in struck]
            known = self._known.keep(id(plan), (by_total(plan.roll, first, effects), plan))
        return known[0]


class _Guard(NamedTuple):
    """One who is likely to Defend anyone on their side."""

    name: str
    roll: Expression
    extra_defends: int


class DefaultStakes(Stakes):
    """Banes are worth what the tactics take them to be worth."""

    covers = frozenset({"attack", "Defend"})
    changes = frozenset({ConditionChanged, LedgerSet})

    def __init__(self, setup: Setup, appraiser: Appraiser) -> None:
        self._appraiser, self._known, self._worths = appraiser, Memo(2_000), Memo(4_000)
        self._everyone = setup.fight.combatants
        self._threat: dict[str, float] = {}
        self._guards: dict[Side, _Guard] = {}
        self._strike_back: set[str] = set()
        for name, each in self._everyone.items():
            fresh = appraiser.fresh(each)
            self._threat[name] = appraiser.threat(fresh, each.side)
            if fresh.build.tier(_RETRIBUTION):
                self._strike_back.add(name)
            guards = each.character.role == "guardian" or name in self._strike_back
            if guards and (each.side == "party" or appraiser.game.settings.foes_defend):
                command = Defend("", "", defend.usual_defenses(fresh.build)[0])
                try:
                    roll = defend.defend_dice(fresh.build, command, STRICT)[1].roll
                except EveryrollError:
                    continue
                guard = _Guard(name, roll, fresh.build.bonus("extra_defends"))
                self._guards.setdefault(each.side, guard)

    def alters(self, event: Any) -> bool:
        return type(event) is not LedgerSet or event.ledger.owes_major or event.ledger.forfeit

    def worth(self, combatant: Combatant) -> float:
        worth = 0.0
        for condition in combatant.character.conditions:
            worth += self._worth(combatant.name, condition)
        if combatant.ledger and combatant.ledger.owes_major:
            worth -= self._threat[combatant.name]
        return worth

    def of(self, plan: Plan[Any], fight: Fight) -> Stake | None:
        if type(plan) is DefendPlan:
            return self._defend(plan)
        if type(plan) is not AttackPlan:
            return None
        if not (aimed := [(t.name, t.defense.total) for t in plan.targets if not t.immune]):
            return None
        guard, cost = self._guard_of(fight.combatants[aimed[0][0]], fight)
        key = id(plan.roll), plan.purpose, plan.banes, guard and guard.name, cost, *aimed
        known: tuple[Stake, AttackPlan] | None = self._known.get(key)
        return (known or self._known.keep(key, (self._attack(plan, aimed, guard, cost), plan)))[0]

    def _guard_of(self, target: Combatant, fight: Fight) -> tuple[_Guard | None, float]:
        """If they have a Defend left, with the worth of the attack that it would cost them."""
        if not (guard := self._guards.get(target.side)):
            return None, 0
        own = fight.combatants[guard.name]
        if not own.able or self._appraiser.game.sheets.of(own.character).build.because("fleeing"):
            return None, 0
        if not (own.ledger and own.ledger.owes_major):
            return guard, self._threat[guard.name]
        return guard if own.ledger.defends <= guard.extra_defends else None, 0

    def _attack(
        self, plan: AttackPlan, aimed: list[tuple[str, int]], guard: _Guard | None, cost: float
    ) -> Stake:
        first, roller = min(defense for _, defense in aimed) - 1, plan.purpose.roller
        ways, banes = first + ABOVE, plan.banes
        effects = [self._blow(roller, name, banes, ways - defense) for name, defense in aimed]
        if guard:
            (name, defense), whole = aimed[0], effects[0]
            rolled, chances = _columns(guard.roll)
            then = self._blow(roller, name, banes, ways - np.maximum(rolled, defense))
            harm, gain = (chances * then.harm).sum(axis=0), (chances * then.gain).sum(axis=0)
            back = (chances * np.maximum(rolled - ways, 0)).sum(axis=0)
            back *= (guard.name in self._strike_back) * (ways >= defense)
            keenness = LEANINGS[self._everyone[guard.name].character.role].defending
            would = keenness * (SAVED * (whole.harm - harm + gain - whole.gain) + back) > cost
            harm, gain = np.where(would, harm, whole.harm), np.where(would, gain, whole.gain)
            effects[0] = Effect(name, harm, whole.kind, gain)
            if cost:
                effects.append(Effect(guard.name, NOTHING, "Defend", would * -cost))
            if guard.name in self._strike_back:
                effects.append(Effect(roller, back * would))
        attacker = self._everyone.get(roller)
        if attacker and (attacker.side, attacker.character.kind) == ("party", "hero"):
            # A hero's miss still does something, and so does the GM's answer to it.
            effects[0] = effects[0]._replace(harm=effects[0].harm + LEAST_DAMAGE * _MISSED)
            effects.append(Effect(roller, NOTHING, "miss", -_ANSWER * _MISSED))
        return by_total(plan.roll, first, effects)

    def _defend(self, plan: DefendPlan) -> Stake:
        hit, strike = plan.hit, plan.hit.strike
        key = id(plan.roll), plan.purpose, strike.attacker, strike.total, strike.banes
        known: tuple[Stake, Expression] | None = self._known.get((*key, hit.target, hit.defense))
        if not known:
            margins = strike.total - hit.defense - ABOVE
            effects = [self._blow(strike.attacker, hit.target, strike.banes, margins)]
            if plan.purpose.roller in self._strike_back:
                effects.append(Effect(strike.attacker, np.maximum(-margins, 0.0)))
            stake = by_total(plan.roll, hit.defense, effects)
            known = self._known.keep((*key, hit.target, hit.defense), (stake, plan.roll))
        return known[0]

    def _blow(self, attacker: str, name: str, banes: tuple[Condition, ...], margins: Any) -> Effect:
        if banes:
            worth = sum(self._worth(name, bane) for bane in banes)
            return Effect(name, NOTHING, "bane", (margins >= 0) * worth)
        added = self._added(attacker, name).take(margins + 1, mode="clip")
        return Effect(name, _damage(margins), "added bane", added)

    def _added(self, attacker: str, name: str) -> Floats:
        """The worth of the best bane that comes with their usual attack, by margin from -1."""
        found: Floats | None = self._worths.get(key := (attacker, name))
        if found is None:
            found = self._worths.keep(key, np.zeros(_WIDEST))
            if own := self._everyone.get(attacker):
                made = self._appraiser.favourite(fresh := self._appraiser.fresh(own), own.side)
                for each in triggers.of(fresh.build, made) if made else ():
                    beyond = found[max(each.margin, 0) + 1 :]
                    np.minimum(beyond, self._worth(name, each.bane), out=beyond)
        return found

    def _worth(self, name: str, condition: Condition) -> float:
        key = name, condition.name, condition.power, condition.choice
        worth: float | None = self._worths.get(key)
        if worth is None:
            bearer = self._everyone.get(name)
            worth = self._appraiser.worth(bearer, condition) if bearer else 0
            self._worths.keep(key, worth)
        return worth


_DAMAGE = np.array([blow(margin, 0).damage for margin in range(-1, _WIDEST)], float)


def _damage(margins: Any) -> Floats:
    found: Floats = _DAMAGE.take(margins + 1, mode="clip")
    return found


@lru_cache(maxsize=64)
def _columns(roll: Expression) -> tuple[Any, Floats]:
    """Its totals, and their chances."""
    rolled, chances = zip(*totals(roll), strict=True)
    return np.array(rolled)[:, None], np.array(chances)[:, None]
