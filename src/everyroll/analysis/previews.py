"""The odds of any plan, in the form that suits it."""

from collections.abc import Callable
from typing import Any, TypeAlias

from everyroll.analysis import open_legend, world_tree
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
