"""The file of an Open Legend character."""

from dataclasses import replace
from typing import Annotated, get_args

from pydantic import InstanceOf

from everyroll.catalog.document import Node
from everyroll.catalog.fields import (
    Name,
    Section,
    Text,
    at,
    listing,
    name,
    one_of,
    read_by,
    scores,
    whole,
)
from everyroll.core.game import MOST_DAMAGE
from everyroll.core.names import choose, find, fold
from everyroll.games.open_legend.attributes import ATTRIBUTES, XP_PER_LEVEL, level_at
from everyroll.games.open_legend.catalog import Catalog
from everyroll.games.open_legend.character import Character, Feat, Item, Kind, Property, Stated
from everyroll.games.open_legend.dice import HIGHEST_SCORE
from everyroll.games.open_legend.equipment import CATEGORIES, read_property
from everyroll.games.open_legend.feats import read_feat

Defense = Annotated[int | None, whole(0, 1000)]


class ItemSection(Section):
    shorthand = True
    name: Name
    like: Name = ""
    categories: Annotated[list[Annotated[str, one_of(CATEGORIES, "category")]], listing()] = []
    properties: Annotated[list[Annotated[Property, read_by(read_property)]], listing()] = []


class CharacterFile(Section):
    also_called = {
        **dict.fromkeys(("hp", "health"), "hit_points"),
        **dict.fromkeys(("weapon", "weapons"), "wielding"),
        **dict.fromkeys(("gear", "inventory", "equipment"), "items"),
        "stats": "attributes",
        "notes": "description",
    }
    game: Name
    name: Name = ""
    description: Text = ""
    kind: Annotated[Kind, one_of(get_args(Kind), "kind")] = "hero"
    level: Annotated[int | None, whole(1, 100)] = None
    xp: Annotated[int, whole(0, 299)] = 0
    attributes: Annotated[dict[str, int], scores("attribute", ATTRIBUTES, 0, HIGHEST_SCORE)] = {}
    feats: Annotated[list[InstanceOf[Node]], listing()] = []
    armor: Annotated[list[ItemSection], listing()] = []
    wielding: Annotated[list[ItemSection], listing()] = []
    items: Annotated[list[ItemSection], listing(commas=False)] = []
    hit_points: Annotated[int | None, whole(1, MOST_DAMAGE)] = None
    guard: Defense = None
    toughness: Defense = None
    resolve: Defense = None
    damage: Annotated[int, whole(0, MOST_DAMAGE)] = 0


def read(root: Node, catalog: Catalog, unnamed: str) -> Character:
    file = CharacterFile.model_validate(root)
    stated = {key: getattr(file, key) for key in get_args(Stated)}
    return Character(
        name=file.name or unnamed,
        description=file.description,
        kind=file.kind,
        xp=_xp(file),
        attributes=file.attributes,
        feats=_feats(file, catalog),
        armor=_armor(file, catalog),
        wielding=tuple(_item(section, catalog) for section in file.wielding),
        items=tuple(_item(section, catalog) for section in file.items),
        stated={key: value for key, value in stated.items() if value is not None},
        damage=file.damage,
    )


def _xp(file: CharacterFile) -> int:
    if file.level is None:
        return file.xp
    if file.xp and level_at(file.xp) != file.level:
        raise file.node("level").error(
            f"{file.xp} XP is level {level_at(file.xp)}, not {file.level}. Give one of the two."
        )
    return file.xp or (file.level - 1) * XP_PER_LEVEL


def _feats(file: CharacterFile, catalog: Catalog) -> tuple[Feat, ...]:
    """People list each tier as they buy it, so the highest stands for the feat."""
    feats: dict[tuple[str, str], Feat] = {}
    for node in file.feats:
        text = name(node)
        with at(node):
            feat = read_feat(text, catalog)
        earlier = feats.get(key := (feat.name, fold(feat.choice)))
        if earlier and earlier.tier == feat.tier:
            raise node.error(f"{text} is listed twice.")
        feats[key] = replace(feat, tier=max(feat.tier, earlier.tier)) if earlier else feat
    return tuple(feats.values())


def _armor(file: CharacterFile, catalog: Catalog) -> Item | None:
    if not file.armor:
        return None
    worn, *more = file.armor
    if more:
        raise more[0].node().error("one suit of armor is worn. A shield goes under wielding.")
    if find(worn.name, catalog.weapons):
        raise worn.node().error(f"{worn.name} is not armor. It goes under wielding.")
    with at(worn.node("like")):
        like = choose(worn.like or worn.name, catalog.armor, "armor")
    return Item(worn.name if worn.like else like, like, properties=tuple(worn.properties))


def _item(section: ItemSection, catalog: Catalog) -> Item:
    title, like = section.name, find(section.name, catalog.weapons)
    if section.like:
        with at(section.node("like")):
            like = choose(section.like, [*catalog.weapons, *catalog.armor], "weapon or armor")
    elif like:
        title = like
    return Item(title, like, tuple(section.categories), tuple(section.properties))
