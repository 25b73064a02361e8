"""What an Open Legend roll is likely to do, worked out before it is made."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum, prod

from everyroll.analysis.odds import Odds
from everyroll.dice.exact.odds import distribution, readings
from everyroll.dice.expression import Expression, Reading
from everyroll.engine.modifiers import Breakdown, Part
from everyroll.games.open_legend.rules.actions.call_for_rolls import CallPlan
from everyroll.games.open_legend.rules.actions.defend import DefendPlan
from everyroll.games.open_legend.rules.actions.resist import ResistPlan
from everyroll.games.open_legend.rules.actions.roll import group_succeeds
from everyroll.games.open_legend.rules.rolls.blows import FINISHING_RATING, AttackPlan
from everyroll.games.open_legend.rules.rolls.thresholds import MarkPlan


@dataclass(frozen=True, slots=True)
class TargetOdds:
    """`kill` is the chance that a finishing blow kills. `immune` says why nothing can."""

    name: str
    defense: Breakdown
    hit: float
    exceptional: float
    mean_damage: float
    kill: float | None = None
    immune: str = ""


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """`mean_damage` is for each attack, misses included, and not capped by the target's health."""

    using: str
    dice: str
    score: Part
    advantage: Breakdown
    vs: str
    targets: tuple[TargetOdds, ...]
    banes: tuple[str, ...] = ()
    toggles: tuple[str, ...] = ()
    reminders: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DefendOdds:
    dice: str
    score: Part
    advantage: Breakdown
    miss: float
    mean_damage: float


@dataclass(frozen=True, slots=True)
class Chance:
    label: str
    rating: int
    chance: float


@dataclass(frozen=True, slots=True)
class MarkOdds:
    """A roll's chance of each difficulty, defense or power level."""

    roller: str
    name: str
    dice: str
    score: Part
    advantage: Breakdown
    vs: str | None
    certain: bool
    notes: tuple[str, ...]
    marks: tuple[Chance, ...]
    toggles: tuple[str, ...]
    reminders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SeveralOdds:
    """`success` is a group's chance. `wins` is each one's chance of winning a contest outright."""

    rolls: tuple[MarkOdds, ...]
    success: float | None = None
    wins: tuple[float, ...] = ()


@lru_cache(maxsize=1024)
def mark_odds(plan: MarkPlan) -> MarkOdds:
    odds, dice = Odds(plan), plan.dice
    return MarkOdds(
        *plan.purpose,
        "" if plan.certain else str(plan.roll),
        dice.score,
        dice.advantage,
        plan.vs,
        plan.certain,
        plan.notes,
        tuple(Chance(m.label, m.rating, odds.chance(m.rating.__le__)) for m in plan.marks),
        dice.toggles,
        plan.reminders,
    )


def several_odds(plan: CallPlan | ResistPlan) -> SeveralOdds:
    rolls = tuple(map(mark_odds, plan.rolls))
    kind = plan.kind if isinstance(plan, CallPlan) else "each"
    if kind == "contest":
        totals = [distribution(each.roll) for each in plan.rolls]

        def wins(place: int) -> float:
            others = totals[:place] + totals[place + 1 :]
            return fsum(
                p * prod(o.at_most(t - 1) for o in others) for t, p in totals[place].items()
            )

        return SeveralOdds(rolls, wins=tuple(map(wins, range(len(totals)))))
    if kind == "group":
        successes = [1.0]
        for chance in (each.marks[0].chance for each in rolls):
            pairs = zip([*successes, 0], [0, *successes], strict=True)
            successes = [same * (1 - chance) + fewer * chance for same, fewer in pairs]
        enough = (p for count, p in enumerate(successes) if group_succeeds(count, len(rolls)))
        return SeveralOdds(rolls, success=fsum(enough))
    return SeveralOdds(rolls)


@lru_cache(maxsize=512)
def attack_odds(plan: AttackPlan) -> AttackOdds:
    odds, dice = Odds(plan), plan.dice

    def against(index: int) -> TargetOdds:
        target, kill = plan.targets[index], None
        if target.survival and target.spared:
            kill = 0.0
        elif target.survival:
            fails = distribution(target.survival.roll).at_most
            kill = odds.mean(
                lambda b: b[index].damage and fails(FINISHING_RATING + b[index].damage - 1)
            )
        return TargetOdds(
            target.name,
            target.defense,
            hit=odds.chance(lambda blows: blows[index].hit),
            exceptional=odds.chance(lambda blows: blows[index].exceptional),
            mean_damage=odds.mean(lambda blows: blows[index].damage),
            kill=kill,
            immune=target.immune,
        )

    return AttackOdds(
        *(plan.using, str(plan.roll), dice.score, dice.advantage, plan.vs),
        tuple(map(against, range(len(plan.targets)))),
        tuple(map(str, plan.banes)),
        dice.toggles,
        plan.reminders,
    )


@lru_cache(maxsize=512)
def defend_odds(plan: DefendPlan) -> DefendOdds:
    # Every total that beats the attack stops it alike, and the dice have hundreds of those.
    odds = Odds(plan, lambda _: _readings_up_to(plan.roll, plan.hit.strike.total + 1))
    return DefendOdds(
        str(plan.roll),
        plan.dice.score,
        plan.dice.advantage,
        miss=odds.chance(lambda defended: not defended.blow.hit),
        mean_damage=odds.mean(lambda defended: defended.blow.damage),
    )


@lru_cache(maxsize=256)
def _readings_up_to(roll: Expression, most: int) -> list[tuple[Reading, float]]:
    """Any higher total is counted as `most`."""
    below = [each for each in readings(roll) if each[0].total < most]
    rest = Reading(most, 0), distribution(roll).at_least(most)
    return sorted([*below, rest], key=lambda each: -each[1])
