"""An action is a chain of plans: the table rolls along it, and the odds walk all of it."""

from abc import abstractmethod
from typing import Any, Generic, TypeVar

from everyroll.dice.expression import Expression, Reading
from everyroll.dice.rolling import Purpose, Roll, Source

Outcome = TypeVar("Outcome")


class Plan(Generic[Outcome]):
    """One roll and how to judge it. Plans and outcomes are frozen, so equal ones merge."""

    __slots__ = ()

    roll: Expression
    purpose: Purpose

    @abstractmethod
    def judge(self, reading: Reading) -> "Outcome | Plan[Outcome]":
        """The action's outcome, or the plan for its next roll."""


class Onlooker:
    """A source of dice that is also told each plan's outcome, before the rules act on it."""

    def saw(self, plan: Plan[Any], last: Reading, outcome: object) -> None:
        raise NotImplementedError


def carry_out(plan: Plan[Outcome], dice: Source) -> tuple[list[Roll], Outcome]:
    rolls = [dice.roll(plan.roll, plan.purpose)]
    stage = plan.judge(rolls[0].reading)
    while isinstance(stage, Plan):
        rolls.append(dice.roll(stage.roll, stage.purpose))
        stage = stage.judge(rolls[-1].reading)
    if isinstance(dice, Onlooker):
        dice.saw(plan, rolls[-1].reading, stage)
    return rolls, stage
