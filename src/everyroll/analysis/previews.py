"""The odds of any plan, in the form that suits it."""

from collections.abc import Callable, Set
from dataclasses import replace
from typing import Any, TypeAlias

from everyroll.analysis import open_legend, world_tree
from everyroll.dice.exact.odds import distribution
from everyroll.games.open_legend.attack import AttackPlan as OpenLegendAttack
from everyroll.games.open_legend.marks import MarkPlan
from everyroll.games.open_legend.play.checks import CallPlan
from everyroll.games.open_legend.play.defending import DefendPlan
from everyroll.games.open_legend.play.resisting import ResistPlan
from everyroll.games.world_tree.attack import AttackPlan as WorldTreeAttack
from everyroll.games.world_tree.meditation import MeditationPlan
from everyroll.games.world_tree.play import checks
from everyroll.games.world_tree.play.magic import SpellPlan
from everyroll.games.world_tree.skill import SkillPlan

Preview: TypeAlias = (
    open_legend.AttackOdds | open_legend.DefendOdds | open_legend.MarkOdds | open_legend.SeveralOdds
) | (
    world_tree.AttackOdds
    | world_tree.RollOdds
    | world_tree.CallOdds
    | world_tree.CastOdds
    | world_tree.MeditationOdds
)

_ODDS: dict[type, Callable[[Any], Preview]] = {
    OpenLegendAttack: open_legend.attack_odds,
    DefendPlan: open_legend.defend_odds,
    MarkPlan: open_legend.mark_odds,
    CallPlan: open_legend.several_odds,
    ResistPlan: open_legend.several_odds,
    WorldTreeAttack: world_tree.attack_odds,
    SkillPlan: world_tree.skill_odds,
    checks.CheckPlan: world_tree.skill_odds,
    checks.CallPlan: world_tree.call_odds,
    SpellPlan: world_tree.cast_odds,
    MeditationPlan: world_tree.meditation_odds,
}


def preview(plan: object) -> Preview | None:
    """None for what rolls nothing."""
    odds = _ODDS.get(type(plan))
    return odds(plan) if odds else None


def without_targets(odds: Preview, names: Set[str]) -> Preview:
    if not hasattr(odds, "targets"):
        return odds
    return replace(odds, targets=tuple(t for t in odds.targets if t.name not in names))  # type: ignore[arg-type]


def curve(plan: object) -> dict[int, float] | None:
    """An attack roll's own chance of at least each total, up to where that is next to none."""
    if not isinstance(plan, OpenLegendAttack | WorldTreeAttack):
        return None
    totals = distribution(plan.roll)
    reach = range(totals.percentile(0.1), totals.percentile(99) + 1)
    return {total: totals.at_least(total) for total in reach}
