"""The skill roll: a bonus and a d20, or an s20 under stress, against a threshold."""

from dataclasses import dataclass
from typing import NamedTuple

from everyroll.core.modifiers import Breakdown, Part
from everyroll.core.plans import Plan
from everyroll.dice.expression import Expression, Pool, Reading, plus
from everyroll.dice.rolling import Purpose
from everyroll.games.world_tree.dice import stress_dice
from everyroll.games.world_tree.settings import Settings

THRESHOLDS = {10: "Easy", 15: "Routine", 20: "Tricky", 25: "Hard", 30: "Very Hard"}


@dataclass(frozen=True, slots=True)
class SkillRoll:
    """A die and a bonus, with Trouble taken off and its botch dice added."""

    name: str
    bonus: Breakdown
    botch_dice: int
    stress: bool = True

    @classmethod
    def of(
        cls, name: str, base: Breakdown, trouble: int, botch_dice: int, *, stress: bool = True
    ) -> "SkillRoll":
        return cls(name, base.plus(Part("Trouble", -trouble)), botch_dice + trouble // 2, stress)

    @property
    def roll(self) -> Expression:
        die = stress_dice(20, self.botch_dice) if self.stress else Pool(1, 20)
        return plus(die, self.bonus.total)


class Attempt(NamedTuple):
    success: bool
    botch: int


@dataclass(frozen=True, slots=True)
class SkillPlan(Plan[Attempt]):
    roll: Expression
    purpose: Purpose
    needed: int

    def judge(self, reading: Reading) -> Attempt:
        return Attempt(reading.total >= self.needed and not reading.botch, reading.botch)


def plan_skill(roll: SkillRoll, threshold: int, settings: Settings) -> SkillPlan:
    needed = threshold if settings.equal_roll_succeeds else threshold + 1
    return SkillPlan(roll.roll, Purpose(roll.name, "skill roll"), needed)
