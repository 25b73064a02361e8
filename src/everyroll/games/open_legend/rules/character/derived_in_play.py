"""The sheets of characters in play, who pass through many states that differ in little."""

from collections.abc import Iterable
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
_LASTING = [f.name for f in fields(Character) if f.name not in (*_PASSING, "damage")]
_lasting, _nameless = attrgetter(*_LASTING), attrgetter(*(n for n in _LASTING if n != "name"))
# These change no number and no roll.
_INERT = (SAFE, UNRESISTIBLE)
_MOST_ALIKE = 700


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


def likeness(character: Character, borne: Iterable[Condition]) -> tuple[object, ...]:
    """Equal for copies of one creature that differ only in name, and in who has provoked them.

    Of their conditions it tells only those `borne`. Whoever keeps it must keep the character too.
    """
    effects = [
        (*_effect(c)[:5], c.tally * (c.name in COUNTED)) for c in borne if c.name not in _INERT
    ]
    lasting = map(id, _nameless(character))
    return character.used, character.lethal_damage, tuple(effects), *lasting


def _derive(catalog: Catalog, alike: Memo, families: Memo, character: Character) -> Sheet:
    effects = [_effect(each) for each in character.conditions if each.name not in _INERT]
    # Of two of a kind only the stronger is in force, which takes the whole rule to tell.
    if effects[1:] and len({(each[0], each[5]) for each in effects}) < len(effects):
        return _related(derive(character, catalog), families)
    passing = character.used, character.lethal_damage, character.legend_points, *effects
    if known := alike.get(key := (passing, *map(id, _lasting(character)))):
        return _as(known, character, known.build.memo)
    # A copy of a creature has its numbers. What is worked out from them holds its name.
    if known := alike.get(
        kind := (character.legend_points, likeness(character, character.conditions))
    ):
        return alike.keep(key, _related(_as(known, character, Memo(), kin=Memo()), families))
    sheet = _related(derive(character, catalog), families)
    if any(gear.has("Cursed") or gear.has("Persistent") for gear in sheet.build.gear):
        return sheet
    return alike.keep(kind, alike.keep(key, sheet))


def _as(known: Sheet, character: Character, memo: Memo, **more: Memo) -> Sheet:
    """For one who has the same numbers."""
    borne = character.conditions
    theirs = iter([each for each in known.character.conditions if each.name not in _INERT])
    latest = {(each.name, each.choice): each for each in borne if each.name in _INERT}.values()
    in_force = tuple(
        dict.fromkeys(
            each
            for each in borne
            if (each in latest if each.name in _INERT else next(theirs) in known.build.conditions)
        )
    )
    own = bonds.in_form(character)
    build = altered(known.build, character=own, conditions=in_force, own=Memo(), memo=memo, **more)
    return altered(known, name=character.name, character=character, build=build)


def _related(sheet: Sheet, families: Memo) -> Sheet:
    """Most conditions leave the scores, the feats and the gear as they were."""
    own = sheet.build.character
    lasting = own.name, own.size, own.feats, own.armor, own.wielding, own.items
    key = *map(id, lasting), *sheet.build.scores.values()
    kin, _ = families.get(key) or families.keep(key, (sheet.build.kin, lasting))
    object.__setattr__(sheet.build, "kin", kin)
    return sheet
