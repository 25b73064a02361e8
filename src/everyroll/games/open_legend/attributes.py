"""The 18 attributes, and what levels allow."""

from typing import Literal, TypeAlias

GROUPS = {
    "Physical": ("Agility", "Fortitude", "Might"),
    "Mental": ("Learning", "Logic", "Perception", "Will"),
    "Social": ("Deception", "Persuasion", "Presence"),
    "Extraordinary": (
        "Alteration",
        "Creation",
        "Energy",
        "Entropy",
        "Influence",
        "Movement",
        "Prescience",
        "Protection",
    ),
}
ATTRIBUTES = tuple(name for group in GROUPS.values() for name in group)
EXTRAORDINARY = GROUPS["Extraordinary"]

Defense: TypeAlias = Literal["guard", "toughness", "resolve"]
DEFENSES: dict[Defense, tuple[str, str]] = {
    "guard": ("Agility", "Might"),
    "toughness": ("Fortitude", "Will"),
    "resolve": ("Presence", "Will"),
}

DIFFICULTIES = {10: "Everyday", 15: "Challenging", 20: "Heroic", 25: "Epic", 30: "Legendary"}

XP_PER_LEVEL = 3


def cost(score: int) -> int:
    return score * (score + 1) // 2


def level_at(xp: int) -> int:
    return 1 + xp // XP_PER_LEVEL


def highest_score(level: int) -> int:
    return min(5 + (level - 1) // 2, 9)
