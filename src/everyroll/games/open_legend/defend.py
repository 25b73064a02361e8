"""Defend: an interrupt, chosen after the attack is seen, that costs the next major action."""

from dataclasses import dataclass
from typing import NamedTuple

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.names import choose
from everyroll.core.plans import Plan
from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose
from everyroll.games.open_legend.attack import Blow, blow
from everyroll.games.open_legend.attack_roll import net_advantage
from everyroll.games.open_legend.attributes import ATTRIBUTES, Defense
from everyroll.games.open_legend.build import Build
from everyroll.games.open_legend.dice import action_roll
from everyroll.games.open_legend.means import usable, with_attribute


@dataclass(frozen=True, slots=True)
class Hit:
    """An attack roll that met a defense, and has yet to land."""

    attacker: str
    target: str
    total: int
    vs: Defense
    defense: int

    @property
    def blow(self) -> Blow:
        return blow(self.total, self.defense)


class Defended(NamedTuple):
    defense: int
    blow: Blow


@dataclass(frozen=True, slots=True)
class DefendPlan(Plan[Defended]):
    roll: Expression
    purpose: Purpose
    score: Part
    advantage: Breakdown
    hit: Hit

    def judge(self, reading: Reading) -> Defended:
        defense = max(self.hit.defense, reading.total)
        return Defended(defense, blow(self.hit.total, defense))


def usual_defenses(build: Build) -> list[str]:
    """The attributes to offer, best first. The GM may allow any other."""
    scores = {
        name: build.score(name, in_combat_roll=True).amount
        for name in ("Agility", "Might", "Protection")
    }
    able = [name for name, score in scores.items() if score] or ["Agility"]
    return sorted(able, key=scores.__getitem__, reverse=True)


def plan_defend(defender: Build, attribute: str, hit: Hit) -> DefendPlan:
    means = usable(defender, with_attribute(defender, choose(attribute, ATTRIBUTES, "attribute")))
    score, parts = means.dice(defender), means.parts(defender, "defend")
    if shield := defender.shield:
        parts.insert(0, Part(f"{shield.name} is Defensive", shield.value("Defensive")))
    advantage = net_advantage(score, parts)
    roll = action_roll(score.amount, advantage.total)
    return DefendPlan(roll, Purpose(defender.character.name, "Defend"), score, advantage, hit)
