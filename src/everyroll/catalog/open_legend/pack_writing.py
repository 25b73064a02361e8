"""An Open Legend pack as the keys of its file."""

from dataclasses import fields, replace
from typing import Any

from everyroll.catalog.open_legend.writing import write_item
from everyroll.catalog.plain import given
from everyroll.games.open_legend.catalog import Catalog, Entry, FeatEntry, Need, Pack
from everyroll.games.open_legend.equipment import equip
from everyroll.games.open_legend.items import Gear, Item


def write(pack: Pack, base: Catalog) -> dict[str, Any]:
    """`base` is the catalog that it was read on."""
    keys: dict[str, Any] = {"game": pack.game, "pack": pack.name, "description": pack.description}
    known = base | Catalog()
    for section, entries in pack.catalog.sections.items():
        keys[section] = []
        for entry in entries.values():
            if isinstance(entry, Gear):
                keys[section].append(_item(entry, known))
                known.items[entry.name] = entry
            else:
                keys[section].append(_entry(entry))
    return {key: value for key, value in keys.items() if value}


def _entry(entry: Entry) -> dict[str, Any]:
    keys: dict[str, Any] = given(entry)
    if isinstance(entry, FeatEntry) and entry.needs:
        keys["needs"] = list(map(_need, entry.needs))
    # Left out, it would be worked out from the duration.
    return keys | ({"resist": entry.resist} if hasattr(entry, "resist") else {})


def _need(need: Need) -> str:
    options = (need.attributes | need.feats).items()
    return " or ".join(f"{name} {'/'.join(map(str, levels))}" for name, levels in options)


def _item(gear: Gear, known: Catalog) -> dict[str, Any]:
    """A pack holds each item with all that it took from its root, which reading adds again."""
    root = known.items.get(gear.like or "") if gear.like != gear.name else None
    item = replace(
        Item(**{field.name: getattr(gear, field.name) for field in fields(Item)}),
        like=gear.like if root else None,
        effects=gear.effects[len(root.effects) if root else 0 :],
    )
    if gear.wealth_level and equip(item, known).wealth_level != gear.wealth_level:
        item = replace(item, wealth=gear.wealth_level.total)
    keys = write_item(item, Catalog())
    return {"name": keys} if isinstance(keys, str) else keys
