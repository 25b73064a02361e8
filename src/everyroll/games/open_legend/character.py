"""A character as its player wrote it. Everything derived is on the sheet."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from everyroll.games.open_legend.attributes import Defense
from everyroll.games.open_legend.items import Item

Kind: TypeAlias = Literal["hero", "npc", "boss", "minion"]
Stated: TypeAlias = Literal[
    "hit_points",
    "guard",
    "toughness",
    "resolve",
    "speed",
    "initiative",
    "edge",
    "attribute_points",
    "feat_points",
]

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
# Each size, with its reach in feet.
SIZES = {"tiny": 5, "small": 5, "medium": 5, "large": 10, "huge": 15, "gargantuan": 20}


@dataclass(frozen=True, slots=True)
class Feat:
    name: str
    tier: int = 1
    choice: str = ""


@dataclass(frozen=True, slots=True)
class Trait:
    """A perk or a flaw. One of the player's own making brings its `summary`."""

    name: str
    detail: str = ""
    summary: str = ""

    def __str__(self) -> str:
        return self.name + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True, slots=True, kw_only=True)
class PreferredAttack:
    """A damaging attack, or with a `bane` a bane attack. The best means fills what is left out."""

    name: str = ""
    using: str = ""
    attribute: str = ""
    bane: str = ""
    vs: Defense | None = None
    area: str = ""
    targets: int = 1
    advantage: int = 0
    special: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class PreferredBoon:
    """`power` is the highest power level wanted. At 0, it is the highest within reach."""

    name: str = ""
    boon: str
    using: str = ""
    power: int = 0
    advantage: int = 0
    special: str = ""


@dataclass(frozen=True, slots=True)
class Strain:
    """After a taxing purchase: nothing of this wealth level or more, for so long."""

    level: int
    days: int


@dataclass(frozen=True, slots=True)
class Bond:
    """What ties a companion or a form to its owner: the feat, at tier 0 if unbought."""

    owner: str
    feat: Literal["Companion", "Alternate Form"]
    tier: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Character:
    game: Literal["open-legend"] = "open-legend"
    name: str
    player: str = ""
    archetype: str = ""
    description: str = ""
    kind: Kind = "hero"
    size: str = "medium"
    xp: int = 0
    attributes: dict[str, int] = field(default_factory=dict)
    feats: tuple[Feat, ...] = ()
    perks: tuple[Trait, ...] = ()
    flaws: tuple[Trait, ...] = ()
    armor: Item | None = None
    wielding: tuple[Item, ...] = ()
    items: tuple[Item, ...] = ()
    attacks: tuple[PreferredAttack, ...] = ()
    boons: tuple[PreferredBoon, ...] = ()
    stated: dict[Stated, int] = field(default_factory=dict)
    damage: int = 0
    lethal_damage: int = 0
    wealth: int = 0
    strain: Strain | None = None
    legend_points: int = 0
    trance: bool = False
    companions: "tuple[Character, ...]" = ()
    forms: "tuple[Character, ...]" = ()
    # The name of the alternate form that they are in.
    form: str = ""
    # Never written: `bonds` adds it when it takes a companion or a form out of its owner.
    bond: Bond | None = None
