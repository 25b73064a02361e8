"""What the tactics would do, in words for the GM."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from everyroll.analysis.simulation.tactics import Step, Tactics
from everyroll.engine.grid.actions import MoveToken, UseDoor
from everyroll.engine.names import listed
from everyroll.engine.turns import EndTurn

# A chance of felling someone that is a reason in itself.
_LIKELY = 0.3


class Adviser:
    """Each question is about the tactics' fight as it stands, before the step is taken."""

    def __init__(self, tactics: Tactics) -> None:
        self.tactics = tactics

    def for_the_table(self, step: Step) -> Step:
        """With whatever its form would open on, where a simulation assumes otherwise."""
        return step

    def deed(self, step: Step) -> str:
        """As in "Attacks Ada with Claws". With none, it goes without saying."""
        match command := step.command:
            case MoveToken():
                verb = {"charge": "Charges", "fly": "Flies"}.get(command.gait, "Moves")
                return f"{verb} to {command.to}"
            case UseDoor():
                return "Opens a door"
            case EndTurn():
                return ""
        return f"Uses {step.ability}" if step.ability else "Acts"

    def reason(self, step: Step) -> str:
        """A sentence, for a step that is the point of a turn."""
        return ""

    def felled_by(self, choices: Iterable[Any]) -> set[str]:
        """Who would fall if all of these landed."""
        return set()


class Mark(NamedTuple):
    """One target of an attack: its health, and the attack's odds against it."""

    name: str
    left: int
    hit: float
    dealt: float
    felled: float = 0
    is_most_dangerous: bool = False


def why_attack(marks: Sequence[Mark]) -> str:
    dealt, first = sum(each.dealt for each in marks), marks[0]
    odds = f"{first.hit:.0%} to hit, for {dealt:.0f} damage on average"
    if marks[1:]:
        both = listed([each.name for each in marks])
        return f"One roll reaches {both}, for {dealt:.0f} damage in all on average."
    if first.felled >= _LIKELY:
        return f"{first.name} has {first.left} left: {first.felled:.0%} to fell."
    if first.is_most_dangerous:
        return f"{first.name} is the most dangerous: {odds}."
    return f"It does most harm to {first.name}: {odds}."
