"""What feats, perks and items do to the numbers, as data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from everyroll.core.modifiers import Modifier
from everyroll.core.names import fold
from everyroll.games.open_legend.attributes import ATTRIBUTES

STATS = (
    *("hit_points", "guard", "toughness", "resolve", "speed", "wealth", *ATTRIBUTES),
    *("armor", "least_armor", "armor_fortitude", "armor_speed"),
    # Advantage on a kind of roll.
    *("initiative", "action_roll", "attack", "damaging_attack", "bane_attack", "boon", "defend"),
    *("dice", "multi_target"),
    # These are on or off.
    *("climbing", "flying", "swimming", "extra_range", "vicious", "destructive", "one_hand"),
    *("certain_boon", "quicker_boon", "free_sustain"),
)
FACTS = (
    "armored",
    "unarmored",
    "defensive",
    "two specialized weapons",
    "in a trance",
    "low score outside combat",
)
# Each of these is followed by a name, or by "choice" for what the player chose with the feat.
RELATIONS = ("with", "without", "against", "rolling")


def at_tier(values: tuple[int, ...], tier: int) -> int:
    """A list by tier may stop early: its last value serves all later tiers."""
    return values[min(tier, len(values)) - 1]


@dataclass(frozen=True, slots=True)
class Effect:
    """What is added to one number: an `amount`, so much `per_tier`, or as listed `by_tier`."""

    stat: str
    amount: int = 0
    per_tier: int = 0
    by_tier: tuple[int, ...] = ()
    when: str = ""

    def at(self, tier: int) -> int:
        return self.amount + self.per_tier * tier + at_tier(self.by_tier or (0,), tier)


def fact(relation: str, name: str) -> str:
    return f"{relation} {fold(name)}"


def modifiers(
    effects: Iterable[Effect], source: str, kind: str, tier: int = 1, choice: str = ""
) -> Iterator[Modifier]:
    for effect in effects:
        relation, _, name = effect.when.partition(" ")
        when = effect.when or None
        if relation in RELATIONS:
            name = choice if name == "choice" else name
            if not name:
                continue
            when = fact("with" if relation == "without" else relation, name)
        yield Modifier(effect.stat, effect.at(tier), source, kind, when, relation == "without")
