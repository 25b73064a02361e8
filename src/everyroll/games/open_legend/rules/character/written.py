"""A character as its player wrote it. Everything derived is on the sheet."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from everyroll.engine.caches import reused
from everyroll.engine.names import fold
from everyroll.engine.roles import Role
from everyroll.engine.wording import span
from everyroll.games.open_legend.rules.character import copies
from everyroll.games.open_legend.rules.content.attributes import Defense
from everyroll.games.open_legend.rules.content.items import Item
from everyroll.games.open_legend.rules.content.mounts import Mount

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
# The conditions whose tally is a level, or hit points.
FATIGUED, DYING, HELD_OVER, DAMAGE_LEVEL = "Fatigued", "Dying", "Damage held over", "Damage level"
COUNTED = FATIGUED, DYING, HELD_OVER, DAMAGE_LEVEL
# Its source is the mount. One who gives it no actions has the other as its choice.
RIDING, PASSENGER = "Riding", "passenger"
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
    melee: bool = False
    thrown: bool = False
    lethal_strike: bool = False
    extra_attacks: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class PreferredBoon:
    """`power` is the highest power level wanted. At 0, it is the highest within reach."""

    name: str = ""
    boon: str
    using: str = ""
    power: int = 0
    advantage: int = 0
    special: str = ""
    area: str = ""
    targets: int = 1


@dataclass(frozen=True, slots=True)
class Strain:
    """After a taxing purchase: nothing of this wealth level or more, for so long."""

    level: int
    days: int


TAG, MOST_TAGGED = "Tag", 100
TAGGABLE = {
    "any_roll": "advantage",
    "attack": "advantage to attack",
    "defend": "advantage to Defend",
    "action_roll": "advantage on action rolls",
    **{stat: stat.title() for stat in ("guard", "toughness", "resolve", "speed")},
}


@dataclass(frozen=True, slots=True)
class Project:
    """An item that is being crafted with a feat, and the seconds of work that are left."""

    item: Item
    feat: str
    seconds: int


@dataclass(frozen=True, slots=True)
class Condition:
    """A bane, a boon, or a state such as Surprised, as it lies on someone."""

    name: str
    power: int = 0
    source: str = ""
    choice: str = ""
    # Failed resist rolls, unless it is one of `COUNTED`.
    tally: int = 0
    seconds: int | None = None
    sustained: bool = False
    # What it is sustained as, if not as itself: part of an Aura, or a second invocation.
    upkeep: str = ""
    potent: bool = False
    # The attributes of the shape that it gives.
    scores: tuple[tuple[str, int], ...] = ()
    # What brought it, where that still matters: an Aura's, or a bane's that may be against Resolve.
    attribute: str = ""
    # Seconds between fights for which it has been sustained, or this level of fatigue rested off.
    lasted: int = 0
    # What a tag changes, and by how much. Its words are its `choice`.
    modifier: tuple[tuple[str, int], ...] = ()
    # So long, whatever is rolled: it is not resisted, restored away or sustained.
    lasts: Literal["", "for the fight", "for good"] = ""

    @property
    def kept_as(self) -> str:
        return self.upkeep or self.name

    def but(self, **changes: Any) -> "Condition":
        """As `replace`. A fight makes the same few changes again and again."""
        return _replaced(self, **changes)

    def told(self, in_force: bool) -> str:
        failed = self.tally if self.name not in COUNTED and self.seconds is None else 0
        notes = [f"{failed} failed"] * bool(failed) + [span(self.seconds or 0)] * bool(self.seconds)
        notes += filter(None, [self.lasts])
        changes = (f"{TAGGABLE[stat]} {n:+}".replace("-", "−") for stat, n in self.modifier)
        return ", ".join([str(self), *changes, *notes, *["held off"] * (not in_force)])

    def __str__(self) -> str:
        if self.name == TAG and self.choice:
            return self.choice
        if self.name == RIDING:
            return f"{'Aboard' if self.choice else RIDING} {self.source}"
        number = self.tally if self.name in COUNTED else self.power
        return (
            self.name + (f" {number}" if number else "") + (f" ({self.choice})" * bool(self.choice))
        )


_replaced = reused(replace)


@dataclass(frozen=True, slots=True)
class Bond:
    """What ties a companion or a form to its owner: the feat, at tier 0 if unbought."""

    owner: str
    feat: Literal["Companion", "Alternate Form", "Mount"]
    tier: int


@dataclass(frozen=True, kw_only=True)
class Character:
    game: Literal["open-legend"] = "open-legend"
    name: str
    player: str = ""
    archetype: str = ""
    description: str = ""
    kind: Kind = "hero"
    role: Role | None = None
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
    # A foe's scores and stated numbers that come from the book's table, and so follow its level.
    simple_build: tuple[str, ...] = ()
    # Whether feats and armor add to those numbers. Without it, they are final.
    adds_bonuses: bool = False
    damage: int = 0
    lethal_damage: int = 0
    # Seconds of rest towards their hit points, since they were last hurt or came round.
    rested: int = 0
    wealth: int = 0
    strain: Strain | None = None
    legend_points: int = 0
    trance: bool = False
    conditions: tuple[Condition, ...] = ()
    # The perks and flaws that have been used this evening, and the feats used today.
    used: tuple[str, ...] = ()
    companions: "tuple[Character, ...]" = ()
    forms: "tuple[Character, ...]" = ()
    # The name of the alternate form that they are in.
    form: str = ""
    # Never written: `bonds` adds it when it takes a companion or a form out of its owner.
    bond: Bond | None = None
    private_notes: str = ""
    # One that is owned is kept among its owner's companions, and takes no feat.
    mount: Mount | None = None
    project: Project | None = None

    def companions_in_play(self) -> "list[Character]":
        kind: Kind = "hero" if self.kind == "hero" else "npc"
        return (
            [
                replace(companion, kind="npc" if companion.mount else kind, xp=self.xp, bond=bond)
                for companion, bond in bonded(self, self.companions, "Companion")
            ]
            if self.companions
            else []
        )

    def with_companion(self, place: int, companion: "Character") -> "Character":
        stored = replace(companion, kind="hero", xp=0, bond=None)
        kept = self.companions
        return replace(self, companions=(*kept[:place], stored, *kept[place + 1 :]))

    def unhurt(self) -> "Character":
        companions = tuple(each.unhurt() for each in self.companions)
        return replace(self, damage=0, lethal_damage=0, companions=companions)

    def as_entry(self, entry: "Character") -> "Character":
        written = {each.name: each for each in entry.conditions}
        return replace(
            self,
            damage=min(self.damage, entry.damage),
            lethal_damage=min(self.lethal_damage, entry.lethal_damage),
            conditions=tuple(
                replace(each, tally=min(each.tally, written[each.name].tally))
                for each in self.conditions
                if each.name in written
            ),
            used=tuple(each for each in self.used if each in entry.used),
            trance=self.trance and entry.trance,
            legend_points=max(self.legend_points, entry.legend_points),
            armor=entry.armor,
            wielding=entry.wielding,
            items=entry.items,
        )

    def following_edit(self, was: "Character", edited: "Character") -> "Character":
        faring = replace(
            edited,
            conditions=self.conditions,
            used=self.used,
            lethal_damage=self.lethal_damage,
            trance=self.trance,
            form=self.form if any(form.name == self.form for form in edited.forms) else "",
        )
        merged: Character = copies.merged(was, faring, self)
        return merged


def bonded(
    owner: Character, linked: tuple[Character, ...], name: Literal["Companion", "Alternate Form"]
) -> list[tuple[Character, Bond]]:
    return [
        (
            character,
            Bond(owner.name, "Mount" if character.mount else name, feat.tier if feat else 0),
        )
        for character, feat in zip(linked, feats_for(owner, linked, name), strict=True)
    ]


def feats_for(owner: Character, linked: tuple[Character, ...], name: str) -> list[Feat | None]:
    """Each goes with the feat that names it, and the others with the spare feats in order."""
    bought = {fold(feat.choice): feat for feat in owner.feats if feat.name == name}
    named = [None if each.mount else bought.pop(fold(each.name), None) for each in linked]
    spare = iter(bought.values())
    pairs = zip(linked, named, strict=True)
    return [None if each.mount else feat or next(spare, None) for each, feat in pairs]
