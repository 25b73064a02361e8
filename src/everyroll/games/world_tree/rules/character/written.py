"""A character as its player wrote it. Everything derived is on the sheet."""

from dataclasses import dataclass, field, replace
from typing import Literal

from everyroll.engine.characters import Alone, changed_in_play
from everyroll.engine.roles import Role
from everyroll.engine.wording import span

ATTRIBUTES = (
    "Agility",
    "Charisma",
    "Dexterity",
    "Faith",
    "Memory",
    "Perception",
    "Stamina",
    "Strength",
    "Will",
    "Wits",
)
VERBS = ("Creoc", "Destroc", "Healoc", "Kennoc", "Mutoc", "Ruloc", "Sustenoc")
NOUNS = (
    "Airador",
    "Aquador",
    "Corpador",
    "Durudor",
    "Herbador",
    "Illusidor",
    "Locador",
    "Magiador",
    "Mentador",
    "Pyrador",
    "Spiridor",
    "Tempador",
)
ARTS = VERBS + NOUNS
# Skills have any name. These are the ones that a rule reads.
RULE_SKILLS = (
    "Dodge",
    "Life Base",
    "Cley Base",
    "Meditation",
    "Spontaneous Force",
    "Magic Resistance",
)
# What an effect can change, besides any attribute, skill or Art.
STATS = ("Attack", "Defense", "Damage", "Soak", "Trouble", "Botch dice")
MOST_EFFECTS, MOST_BOUND, LONGEST_LEDGER = 50, 20, 2_000


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    skill: str = ""
    attack: int = 0
    damage: int = 0
    increment: int = 0


@dataclass(frozen=True, slots=True)
class Armor:
    name: str
    soak: int = 0
    defense: int = 0


@dataclass(frozen=True, slots=True)
class Spell:
    """`damage`, `healing` and each `modifier` are amounts: dice, or a share of its Power."""

    name: str
    arts: tuple[str, ...] = ()
    complexity: int = 0
    damage: str = ""
    # Whether Soak is taken off its damage.
    soak: bool = False
    healing: str = ""
    modifier: tuple[tuple[str, str], ...] = ()
    note: str = ""
    duration: str = ""
    # The most that it can have, or 0 for any number.
    targets: int = 0


@dataclass(frozen=True, slots=True)
class Effect:
    """A spell or a critical hit as it lies on someone. With no `seconds`, the GM ends it.

    What it changes is in our names, whatever the group's book calls them.
    """

    name: str
    modifier: tuple[tuple[str, int], ...] = ()
    note: str = ""
    seconds: int | None = None
    source: str = ""

    def __str__(self) -> str:
        details = [f"{stat} {amount:+}".replace("-", "−") for stat, amount in self.modifier]
        details += [span(self.seconds)] if self.seconds else []
        return self.name + (f" ({', '.join(details)})" if details else "")


@dataclass(frozen=True, slots=True)
class Trait:
    """A species, an advantage or a disadvantage. What it changes is in our names.

    Its `points` are spent from the budget for advantages, or by a disadvantage added to it.
    """

    name: str
    modifier: tuple[tuple[str, int], ...] = ()
    weapons: tuple[Weapon, ...] = ()
    points: int = 0
    note: str = ""


@dataclass(frozen=True, slots=True)
class EnchantedItem:
    """It works as a spell of this `power`, so many `uses` a day, or with 0 any number."""

    name: str
    uses: int = 0
    power: int = 0
    damage: str = ""
    soak: bool = False
    healing: str = ""
    modifier: tuple[tuple[str, str], ...] = ()
    note: str = ""
    duration: str = ""
    targets: int = 0

    @property
    def spell(self) -> Spell:
        keys = ("damage", "soak", "healing", "modifier", "note", "duration", "targets")
        return Spell(self.name, **{key: getattr(self, key) for key in keys})


@dataclass(frozen=True, slots=True)
class BoundSpell:
    """A spell that has been cast and paid for, and waits. Its own `name` tells it from a twin."""

    name: str
    spell: Spell
    power: int
    trigger: str = ""


@dataclass(frozen=True, slots=True)
class ExperienceLine:
    """An award, which with a `skill` can raise only that. Or the `points` spent on a `raised` one.

    `day` is of the story, from 1. Scores are in our names.
    """

    points: int
    skill: str = ""
    raised: str = ""
    to: int = 0
    note: str = ""
    day: int = 0


@dataclass(frozen=True, kw_only=True)
class Character(Alone):
    """An entry that is only a name is the one in the group's book. So is a species that it has."""

    game: Literal["world-tree"] = "world-tree"
    name: str
    player: str = ""
    species: str = ""
    role: Role | None = None
    description: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    arts: dict[str, int] = field(default_factory=dict)
    weapons: tuple[Weapon | str, ...] = ()
    armor: tuple[Armor | str, ...] = ()
    spells: tuple[Spell | str, ...] = ()
    advantages: tuple[Trait | str, ...] = ()
    disadvantages: tuple[Trait | str, ...] = ()
    enchanted_items: tuple[EnchantedItem | str, ...] = ()
    gear: tuple[str, ...] = ()
    notes: str = ""
    # Whether the group's budgets hold for them.
    budgeted: bool = False
    experience: tuple[ExperienceLine, ...] = ()
    private_notes: str = field(default="", kw_only=True)
    # Full Life, for a foe that has no Stamina or Life Base to work it out from.
    life: int | None = None
    damage: int = 0
    trouble: int = 0
    # The Trouble that being revived has left.
    revived: int = 0
    dead: bool = False
    effects: tuple[Effect, ...] = ()
    # None is cley that no one counts, of which there is always enough.
    cley: int | None = None
    dawn_cley: int | None = None
    # How often the meditation target has risen, and the minutes spent, since dawn.
    meditation_rises: int = 0
    meditation_minutes: int = 0
    # By the story's clock: when the sitting that they last took part in began, and they rose.
    sitting_began: int = 0
    sitting_ended: int = 0
    bound_spells: tuple[BoundSpell, ...] = ()
    # How often each enchanted item has been used since dawn.
    used_today: tuple[tuple[str, int], ...] = ()

    def as_entry(self, entry: "Character") -> "Character":
        """Each dawn gives every copy its cley, so only what is spent comes back."""
        renewed = self.dawn_cley != entry.dawn_cley or self.cley is None
        written = {effect.name for effect in entry.effects}
        return replace(
            self,
            damage=min(self.damage, entry.damage),
            trouble=min(self.trouble, entry.trouble),
            revived=min(self.revived, entry.revived),
            dead=self.dead and entry.dead,
            effects=tuple(effect for effect in self.effects if effect.name in written),
            cley=self.cley if renewed else max(self.cley or 0, entry.cley or 0),
            meditation_rises=min(self.meditation_rises, entry.meditation_rises),
            meditation_minutes=min(self.meditation_minutes, entry.meditation_minutes),
        )

    def unhurt(self) -> "Character":
        return replace(self, damage=0, revived=0, dead=False)

    def following_edit(self, was: "Character", edited: "Character") -> "Character":
        kept = ("trouble", "revived", "dead", "effects", "cley", "bound_spells", "used_today")
        faring = replace(edited, **{key: getattr(self, key) for key in kept})
        return replace(faring, **changed_in_play(was, faring, self))
