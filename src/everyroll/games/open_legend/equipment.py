"""Weapons, their properties, and what it means to hold them."""

import re
from dataclasses import dataclass

from everyroll.core.modifiers import Part
from everyroll.core.names import choose, quoted
from everyroll.errors import InvalidInput
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.character import Item, Property

PROPERTIES = (
    "Area",
    "Augmenting",
    "Autonomous",
    "Baneful",
    "Consumable",
    "Cursed",
    "Damage",
    "Deadly",
    "Defensive",
    "Delayed Ready",
    "Expendable",
    "Forceful",
    "Heavy",
    "Persistent",
    "Potent",
    "Powerful",
    "Precise",
    "Reach",
    "Reliable",
    "Sentient",
    "Slow",
    "Special",
    "Stationary",
    "Swift",
)
VALUED = ("Deadly", "Defensive", "Powerful")
HIGHEST_VALUE = 3

ONE_HANDED, TWO_HANDED, VERSATILE = "one-handed melee", "two-handed melee", "versatile melee"
RANGES = {
    "close ranged": 25,
    "short ranged": 50,
    "medium ranged": 75,
    "long ranged": 125,
    "extreme ranged": 300,
}
CATEGORIES = (ONE_HANDED, TWO_HANDED, VERSATILE, *RANGES)
UNARMED = "Unarmed Strike"
ENERGIES = ("Fire", "Cold", "Lightning", "Acid")
DAMAGE_TYPES = (*ENERGIES, "Poison", "Force", "Precise", "Forceful")


@dataclass(frozen=True, slots=True)
class Area:
    """A cube's side or a cone's length in feet, or a line's number of segments."""

    shape: str
    size: int

    @classmethod
    def read(cls, text: str) -> "Area":
        shapes = re.findall(r"cube|cone|line", text.lower())
        sizes = re.findall(r"-?[0-9]+", text)
        if len(shapes) != 1 or len(sizes) != 1 or len(sizes[0]) > 4:
            raise InvalidInput(f"An area is like cube:10, cone:15 or line:2, not {quoted(text)}.")
        shape, size = shapes[0], int(sizes[0])
        if shape == "line" and size < 1:
            raise InvalidInput(f"A line has at least 1 segment, not {size}.")
        if shape != "line" and (size < 5 or size % 5):
            raise InvalidInput(f"A {shape} is measured in steps of 5 ft, not {size}.")
        return cls(shape, size)

    @property
    def disadvantage(self) -> int:
        if self.shape == "line":
            return self.size
        return 0 if self.size == 5 else self.size // 5

    def __str__(self) -> str:
        return f"{self.shape}:{self.size}"


@dataclass(frozen=True, slots=True)
class Gear:
    """An item joined with its catalog entry."""

    name: str
    like: str | None
    categories: tuple[str, ...]
    properties: tuple[Property, ...]

    def has(self, name: str) -> bool:
        return any(p.name == name for p in self.properties)

    def value(self, name: str) -> int:
        return max((p.value or 0 for p in self.properties if p.name == name), default=0)

    def details(self, name: str) -> list[str]:
        return [p.detail for p in self.properties if p.name == name]

    @property
    def attributes(self) -> list[str]:
        """What it can attack with. With none, it is not a weapon."""
        return [a for p, a in (("Precise", "Agility"), ("Forceful", "Might")) if self.has(p)]

    @property
    def is_melee(self) -> bool:
        return any(category not in RANGES for category in self.categories)

    @property
    def range(self) -> int:
        return max((RANGES.get(category, 0) for category in self.categories), default=0)

    @property
    def hands(self) -> int:
        if self.like == UNARMED:
            return 0
        return 2 if TWO_HANDED in self.categories or self.range > RANGES["short ranged"] else 1


def equip(item: Item, catalog: Catalog) -> Gear:
    entry = catalog.weapons.get(item.like or "")
    properties = tuple(dict.fromkeys((entry.properties if entry else ()) + item.properties))
    gear = Gear(
        item.name, item.like, item.categories or (entry.categories if entry else ()), properties
    )
    if gear.attributes and not gear.categories:
        return Gear(item.name, item.like, (ONE_HANDED,), properties)
    return gear


def read_property(text: str) -> Property:
    match = re.fullmatch(r"([^\d(]+?)\s*([0-9]{1,2})?\s*(?:\((.*)\))?", text.strip())
    if not match:
        raise InvalidInput(f"A property is like Deadly 1 or Damage (Fire), not {quoted(text)}.")
    name = choose(match[1], PROPERTIES, "property")
    value, detail = match[2], (match[3] or "").strip()
    if name in VALUED:
        if value is None and re.fullmatch(r"[0-9]{1,2}", detail):
            value, detail = detail, ""
        return Property(name, int(value or 1), detail)
    if value is not None:
        raise InvalidInput(f"{name} takes no number; any detail goes in brackets.")
    return Property(name, None, str(Area.read(detail)) if name == "Area" else detail)


def hands_used(wielded: tuple[Gear, ...], brute: bool) -> int:
    return sum(1 if brute and TWO_HANDED in g.categories else g.hands for g in wielded)


def grip(weapon: Gear, wielded: tuple[Gear, ...], brute: bool) -> list[Part]:
    """The melee advantage for two hands on one weapon, or a weapon in each."""
    if any(gear.has("Defensive") for gear in wielded) or not weapon.hands:
        return []
    held = [gear for gear in wielded if gear.hands]
    if hands_used(wielded, brute) > 2:
        return []
    parts = []
    if TWO_HANDED in weapon.categories or (VERSATILE in weapon.categories and len(held) == 1):
        parts.append(Part("Two hands", 1))
    if len(held) == 2 and all(gear.is_melee for gear in held):
        parts.append(Part("A weapon in each hand", 1))
    return parts


def quickness(wielded: tuple[Gear, ...]) -> list[Part]:
    """Initiative follows the slowest weapon in hand."""
    parts = [
        Part(f"{gear.name} is Slow", -2)
        if gear.has("Slow")
        else Part(f"{gear.name} is Swift", 2 * gear.has("Swift"))
        for gear in wielded
        if gear.attributes
    ]
    return [min(parts, key=lambda part: part.amount)] if parts else []
