"""The sheets of characters in play, who pass through many states that differ in little."""

from dataclasses import fields
from functools import partial
from operator import attrgetter

from everyroll.engine.caches import Memo, Sheets, altered
from everyroll.games.open_legend.rules.character import bonds
from everyroll.games.open_legend.rules.character.conditions import SAFE, UNRESISTIBLE
from everyroll.games.open_legend.rules.character.sheet import Sheet, derive
from everyroll.games.open_legend.rules.character.written import COUNTED, Character, Condition
from everyroll.games.open_legend.rules.content.catalog import Catalog

_PASSING = ("conditions", "used", "lethal_damage", "legend_points", "rested")
_lasting = attrgetter(*(f.name for f in fields(Character) if f.name not in (*_PASSING, "damage")))
# These change no number and no roll.
_INERT = (SAFE, UNRESISTIBLE)
_MOST_ALIKE = 600


def sheets(catalog: Catalog) -> Sheets[Character, Sheet]:
    """Wounds change no number on a sheet, so all of one character's share a build."""
    return Sheets(
        Character, _PASSING, partial(_derive, catalog, Memo(_MOST_ALIKE), Memo()), _wounded
    )


def _wounded(sheet: Sheet, character: Character) -> Sheet:
    return altered(sheet, character=character)


def _effect(condition: Condition) -> tuple[object, ...]:
    """Without what only says how it will end: its time, its upkeep and its failed rolls."""
    name = condition.name
    source, tally = condition.source * (name == "Provoked"), condition.tally * (name in COUNTED)
    return (
        name,
        condition.power,
        (condition.choice, condition.modifier),
        condition.scores,
        condition.attribute,
        source,
        tally,
    )


def likeness(character: Character) -> tuple[object, ...]:
    """Equal for copies of one creature that differ only in name, and in who has provoked them.

    Whoever keeps it must keep the character too.
    """
    effects = (
        (*_effect(c)[:5], c.tally * (c.name in COUNTED))
        for c in character.conditions
        if c.name not in _INERT
    )
    lasting = (id(each) for each in _lasting(character) if each is not character.name)
    return character.used, character.lethal_damage, tuple(effects), *lasting


def _derive(catalog: Catalog, alike: Memo, families: Memo, character: Character) -> Sheet:
    borne = character.conditions
    # Of two of a kind only the stronger is in force, which takes the whole rule to tell.
    if len({(c.name, c.choice * (c.name in _INERT)) for c in borne}) < len(borne):
        return _related(derive(character, catalog), families)
    effects = (_effect(each) for each in borne if each.name not in _INERT)
    passing = character.used, character.lethal_damage, character.legend_points, *effects
    known: Sheet | None = alike.get(key := (passing, *map(id, _lasting(character))))
    if known is None:
        sheet = _related(derive(character, catalog), families)
        kept_up = any(gear.has("Cursed") or gear.has("Persistent") for gear in sheet.build.gear)
        return sheet if kept_up else alike.keep(key, sheet)
    names = {*_INERT, *(each.name for each in known.build.conditions)}
    in_force = tuple(each for each in borne if each.name in names)
    build = altered(
        known.build, character=bonds.in_form(character), conditions=in_force, own=Memo()
    )
    return altered(known, character=character, build=build)


def _related(sheet: Sheet, families: Memo) -> Sheet:
    """Most conditions leave the scores, the feats and the gear as they were."""
    own = sheet.build.character
    lasting = own.name, own.size, own.feats, own.armor, own.wielding, own.items
    key = *map(id, lasting), *sheet.build.scores.values()
    kin, _ = families.get(key) or families.keep(key, (sheet.build.kin, lasting))
    object.__setattr__(sheet.build, "kin", kin)
    return sheet
