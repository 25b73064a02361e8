"""Our readings of what the reference sheet leaves open."""

from dataclasses import dataclass
from fractions import Fraction

from everyroll.games.world_tree.dice import USUAL_BOTCH_DICE


@dataclass(frozen=True, slots=True)
class Settings:
    equal_roll_succeeds: bool = True
    equal_attack_hits: bool = False
    critical_triumph: int = 3
    hurt: Fraction = Fraction(1, 2)
    badly_hurt: Fraction = Fraction(1, 4)
    botch_dice: int = USUAL_BOTCH_DICE
