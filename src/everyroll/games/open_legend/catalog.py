"""The shape of the feats, weapons and armor in `data/`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from everyroll.games.open_legend.character import Property


def at_tier(values: tuple[int, ...], tier: int) -> int:
    """A list by tier may stop early: its last value serves all later tiers."""
    return values[min(tier, len(values)) - 1]


@dataclass(frozen=True, slots=True)
class Effect:
    """What a feat adds to one number: so much `per_tier`, or an amount listed `by_tier`.

    `when` names a fact that must hold; "choice" stands for what the player chose with the feat.
    """

    stat: Literal[
        "hit_points",
        "guard",
        "toughness",
        "resolve",
        "speed",
        "armor_fortitude",
        "armor_speed",
        "initiative",
        "attack",
        "defend",
        "multi_target",
        "extra_range",
        "vicious",
        "one_hand",
    ]
    per_tier: int = 0
    by_tier: tuple[int, ...] = (0,)
    when: Literal["choice", "armored", "unarmored", "defensive"] | None = None

    def amount(self, tier: int) -> int:
        return self.per_tier * tier + at_tier(self.by_tier, tier)


@dataclass(frozen=True, slots=True)
class Need:
    """A prerequisite, met by any one of its attributes or feats at the level listed by tier."""

    attributes: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    feats: Mapping[str, tuple[int, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class FeatEntry:
    cost: int
    tiers: int = 1
    choice: str = ""
    needs: tuple[Need, ...] = ()
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class WeaponEntry:
    categories: tuple[str, ...]
    properties: tuple[Property, ...]


@dataclass(frozen=True, slots=True)
class ArmorEntry:
    bonus: int
    fortitude: int = 0
    speed_penalty: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Catalog:
    feats: Mapping[str, FeatEntry]
    weapons: Mapping[str, WeaponEntry]
    armor: Mapping[str, ArmorEntry]
