"""The steps for equipment: choosing from the catalog, and building an item."""

from dataclasses import dataclass
from typing import Any

from everyroll.catalog.open_legend.writing import write_item
from everyroll.errors import EveryrollError, NotAllowed
from everyroll.games.open_legend import inventory, item_rules
from everyroll.games.open_legend.attributes import ATTRIBUTES
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.equipment import equip, kind_of
from everyroll.games.open_legend.items import (
    CATEGORIES,
    DAMAGE_TYPES,
    HIGHEST_VALUE,
    PROPERTIES,
    VALUED,
    Gear,
    Item,
)
from everyroll.games.open_legend.wealth import STARTING_ITEMS
from everyroll.table.gear import item_of, price
from everyroll.web.builder.subject import Picks, Subject, matches

SHELVES = {
    "Weapons": ("Weapon",),
    "Armor": ("Armor",),
    "Extraordinary": ("Extraordinary item", "Legendary item"),
    "Other": ("Gear",),
}
_TEXTS = ("name", "like", "quantity", "summary", "wealth", "wealth_adjustment")
_LISTS = ("categories", "properties", "banes")


@dataclass(frozen=True, slots=True)
class Ware:
    """`terms` say what buying it would cost, or why it cannot be bought."""

    gear: Gear
    for_sale: bool
    terms: str


def values(subject: Subject, picks: Picks) -> dict[str, Any]:
    catalog, state = subject.catalog, subject.now.state
    kinds = {name: kind_of(gear) for name, gear in catalog.items.items()}
    if picks.find.strip():
        shown = [n for n, g in catalog.items.items() if matches(picks.find, n, *g.categories)]
    else:
        shown = [name for name, kind in kinds.items() if kind in SHELVES.get(picks.shelf, ())]
    buyer = subject.now.rules.open_legend.sheet(state.member(subject.member.owner).open_legend)
    levels = {g.name: g.wealth_level.total for g in subject.sheet.build.gear if g.wealth_level}
    return {
        "shelves": [shelf for shelf, held in SHELVES.items() if set(held) & set(kinds.values())],
        "wares": [_ware(subject, Item(name, name)) for name in sorted(shown)],
        "wealth": buyer.wealth.total,
        "starting_items": STARTING_ITEMS,
        "at_wealth": [name for name, level in levels.items() if level == buyer.wealth.total],
        "above_wealth": [name for name, level in levels.items() if level > buyer.wealth.total],
    }


def _ware(subject: Subject, item: Item) -> Ware:
    now, gear = subject.now, equip(item, subject.catalog)
    try:
        return Ware(gear, True, f"Buying it: {price(now.state, subject.member, item, now.rules)}.")
    except NotAllowed as error:
        return Ware(gear, False, str(error))


def item_values(subject: Subject, picks: Picks) -> dict[str, Any]:
    catalog = subject.catalog
    keys = _keys(subject, picks)
    choices = _property_choices(catalog)
    found = {
        "keys": keys,
        "categories": CATEGORIES,
        "plain_properties": [name for name in PROPERTIES if name not in choices],
        "property_choices": choices,
        "grantable": {"Attributes": ATTRIBUTES, "Banes": catalog.banes, "Boons": catalog.boons},
        "ware": None,
        "faults": [],
    }
    try:
        item = item_of({"name": "New item", **keys}, catalog)
    except EveryrollError as error:
        return found | {"faults": [str(error)]}
    ware = _ware(subject, item)
    faults = list(item_rules.faults(ware.gear, catalog))
    return found | {"ware": ware, "faults": faults, "written": write_item(item, catalog)}


def _keys(subject: Subject, picks: Picks) -> dict[str, Any]:
    """The item that is being changed, if any, under whatever the form has said."""
    keys: dict[str, Any] = {}
    items = inventory.everything(subject.sheet.character)
    if picks.replaces is not None and picks.replaces < len(items):
        item = items[picks.replaces]
        written = write_item(item, subject.catalog)
        keys = {
            **(written if isinstance(written, dict) else {}),
            "name": item.name,
            "like": item.like,
        }
    if picks.name is not None:
        keys |= {key: getattr(picks, key).strip() for key in _TEXTS}
        keys |= {key: list(filter(None, getattr(picks, key))) for key in _LISTS}
        keys["grants"] = {n: v or 1 for n, v in zip(picks.grant, picks.level, strict=False) if n}
    return {key: value for key, value in keys.items() if value not in (None, "", [], {})}


def _property_choices(catalog: Catalog) -> dict[str, list[str]]:
    areas = [f"{shape}:{feet}" for shape in ("cube", "cone") for feet in range(5, 35, 5)]
    details = {
        "Area": areas + [f"line:{segments}" for segments in range(1, 7)],
        "Baneful": list(catalog.banes),
        "Cursed": [f"{name} {level}" for name, b in catalog.banes.items() for level in b.power],
        "Damage": [*DAMAGE_TYPES, "Entropy", "Influence"],
        "Persistent": list(catalog.boons),
    }
    choices = {name: [f"{name} {n + 1}" for n in range(HIGHEST_VALUE)] for name in VALUED}
    return choices | {name: [f"{name} ({d})" for d in each] for name, each in details.items()}
