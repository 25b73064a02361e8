"""The odds of any plan, in the form that suits it."""

from typing import Any, TypeAlias

from everyroll.analysis import open_legend, world_tree
from everyroll.core.plans import Plan
from everyroll.games.open_legend.attack import AttackPlan as OpenLegendAttack
from everyroll.games.open_legend.defend import DefendPlan
from everyroll.games.open_legend.sheet_rolls import SheetPlan
from everyroll.games.world_tree.attack import AttackPlan as WorldTreeAttack

Preview: TypeAlias = (
    open_legend.AttackOdds | open_legend.DefendOdds | open_legend.SheetOdds | world_tree.AttackOdds
)


def preview(plan: Plan[Any]) -> Preview:
    match plan:
        case OpenLegendAttack():
            return open_legend.attack_odds(plan)
        case DefendPlan():
            return open_legend.defend_odds(plan)
        case SheetPlan():
            return open_legend.sheet_odds(plan)
        case WorldTreeAttack():
            return world_tree.attack_odds(plan)
    raise TypeError(f"{type(plan).__name__} has no preview")
