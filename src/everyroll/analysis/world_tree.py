"""What a World Tree roll is likely to do, worked out before it is made."""

from dataclasses import dataclass
from functools import lru_cache

from everyroll.analysis.odds import Odds
from everyroll.core.modifiers import Breakdown
from everyroll.games.world_tree.attack import AttackPlan


@dataclass(frozen=True, slots=True)
class TargetOdds:
    name: str
    defense_bonus: Breakdown
    soak: Breakdown
    hit: float
    critical: float
    mean_damage: float


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """`mean_damage` is for each attack, misses included, and not capped by the target's Life."""

    using: str
    dice: str
    bonus: Breakdown
    botch_dice: int
    botch: float
    targets: tuple[TargetOdds]


@lru_cache(maxsize=512)
def attack_odds(plan: AttackPlan) -> AttackOdds:
    odds = Odds(plan)
    target = TargetOdds(
        plan.defense.name,
        plan.defense.bonus,
        plan.soak,
        hit=odds.chance(lambda blow: blow.hit),
        critical=odds.chance(lambda blow: blow.critical),
        mean_damage=odds.mean(lambda blow: blow.damage),
    )
    botch = odds.chance(lambda blow: blow.botched)
    attack = plan.attack
    return AttackOdds(
        plan.weapon.name, str(plan.roll), attack.bonus, attack.botch_dice, botch, (target,)
    )
