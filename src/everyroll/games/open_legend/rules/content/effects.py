"""What feats, perks and items do to the numbers, as data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeAlias, TypeVar

from everyroll.engine.modifiers import Modifier
from everyroll.engine.names import fold
from everyroll.games.open_legend.rules.content.attributes import ATTRIBUTES

NUMBERS = ("hit_points", "guard", "toughness", "resolve", "speed", "wealth", *ATTRIBUTES)
ARMOR = ("armor", "least_armor", "armor_fortitude", "armor_speed")
ADVANTAGES = (
    *("any_roll", "non_attack", "action_roll", "initiative", "jump", "resist", "defend"),
    *("attack", "damaging_attack", "bane_attack", "boon", "multi_boon", "minion_attack"),
)
AMOUNTS = (
    *("dice", "multi_target", "multi_target_boon", "multi_attack", "extra_actions"),
    *("extra_defends", "extra_opportunities", "extra_sustains", "ignored_fatigue"),
    *("bane_margin", "lethal", "foe_guard", "most_resolve", "flying_speed", "falling"),
)
SWITCHES = (
    "guided",
    *("climbing", "flying", "swimming", "extra_range", "vicious", "destructive", "one_hand"),
    *("certain_boon", "quicker_boon", "free_sustain", "potent", "immune", "immune_mind"),
    *("life_drain", "halved_speed", "no_speed", "no_attributes", "one_action", "helpless"),
    *("insubstantial", "fleeing", "action_toggle", "invocation_toggle", "wakeful"),
    *("attack_toggle", "no_lethal", "no_sudden_death", "sleeps_armored"),
)
STATS = (*NUMBERS, *ARMOR, *ADVANTAGES, *AMOUNTS, *SWITCHES)
FACTS = (
    "armored",
    "unarmored",
    "defensive",
    "two specialized weapons",
    "in a trance",
    "low score outside combat",
)
# Each of these is followed by a name, or by "choice" for what was chosen with the feat or boon.
# What follows "if" is a question for the roller, who sees it as a toggle.
RELATIONS = ("with", "without", "against", "rolling", "if")
# When a reminder is shown.
Moment: TypeAlias = Literal[
    "lands", "ends", "turn", "roll", "attack", "area", "invoke", "move", "time"
]


Value = TypeVar("Value")


def at_tier(values: tuple[Value, ...], tier: int) -> Value:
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


@lru_cache(maxsize=2048)
def fact(relation: str, name: str) -> str:
    return f"if {name}" if relation == "if" else f"{relation} {fold(name)}"


def modifiers(
    effects: Iterable[Effect],
    source: str,
    kind: str,
    tier: int = 1,
    choice: str = "",
    *,
    passing: bool = False,
) -> Iterator[Modifier]:
    for effect in effects:
        relation, _, name = effect.when.partition(" ")
        when = effect.when or None
        if relation in RELATIONS and "choice" in name.split() and not choice:
            if not passing:
                continue
            # An item's own boon names no choice, so whoever rolls says whether it applies.
            when = fact("if", f"{kind} applies")
        elif relation in RELATIONS:
            name = " ".join(choice if word == "choice" else word for word in name.split())
            when = fact("with" if relation == "without" else relation, name)
        fleeting = passing or when == "in a trance"
        said = f"{relation} {name}".strip()
        yield Modifier(
            effect.stat, effect.at(tier), source, kind, when, relation == "without", fleeting, said
        )
