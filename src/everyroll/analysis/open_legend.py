"""What an Open Legend roll is likely to do, worked out before it is made."""

from dataclasses import dataclass
from functools import lru_cache

from everyroll.analysis.odds import Odds
from everyroll.core.modifiers import Breakdown, Part
from everyroll.games.open_legend.attack import AttackPlan
from everyroll.games.open_legend.defend import DefendPlan
from everyroll.games.open_legend.sheet_rolls import SheetPlan


@dataclass(frozen=True, slots=True)
class TargetOdds:
    name: str
    defense: Breakdown
    hit: float
    exceptional: float
    mean_damage: float


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """`mean_damage` is for each attack, misses included, and not capped by the target's health."""

    using: str
    dice: str
    score: Part
    advantage: Breakdown
    vs: str
    targets: tuple[TargetOdds, ...]


@dataclass(frozen=True, slots=True)
class DefendOdds:
    dice: str
    score: Part
    advantage: Breakdown
    miss: float
    mean_damage: float


@dataclass(frozen=True, slots=True)
class MarkOdds:
    label: str
    rating: int
    chance: float


@dataclass(frozen=True, slots=True)
class SheetOdds:
    """A roll with no target: its chance of each difficulty, defense or power level."""

    name: str
    dice: str
    score: Part
    advantage: Breakdown
    vs: str | None
    certain: bool
    notes: tuple[str, ...]
    marks: tuple[MarkOdds, ...]


@lru_cache(maxsize=1024)
def sheet_odds(plan: SheetPlan) -> SheetOdds:
    odds = Odds(plan)
    marks = tuple(
        MarkOdds(mark.label, mark.rating, odds.chance(mark.rating.__le__)) for mark in plan.marks
    )
    dice = "" if plan.certain else str(plan.roll)
    name = plan.purpose.what
    return SheetOdds(
        name, dice, plan.score, plan.advantage, plan.vs, plan.certain, plan.notes, marks
    )


@lru_cache(maxsize=512)
def attack_odds(plan: AttackPlan) -> AttackOdds:
    odds = Odds(plan)

    def against(index: int) -> TargetOdds:
        return TargetOdds(
            plan.targets[index].name,
            plan.targets[index].defense,
            hit=odds.chance(lambda blows: blows[index].hit),
            exceptional=odds.chance(lambda blows: blows[index].exceptional),
            mean_damage=odds.mean(lambda blows: blows[index].damage),
        )

    targets = tuple(map(against, range(len(plan.targets))))
    return AttackOdds(plan.using, str(plan.roll), plan.score, plan.advantage, plan.vs, targets)


@lru_cache(maxsize=512)
def defend_odds(plan: DefendPlan) -> DefendOdds:
    odds = Odds(plan)
    return DefendOdds(
        str(plan.roll),
        plan.score,
        plan.advantage,
        miss=odds.chance(lambda defended: not defended.blow.hit),
        mean_damage=odds.mean(lambda defended: defended.blow.damage),
    )
