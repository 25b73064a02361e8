"""From an adventure to its files."""

import posixpath
from contextlib import suppress
from typing import Any

from everyroll.campaign.encounters.lineups import FoePick, Lineup, hero_name
from everyroll.content.characters import keys_of
from everyroll.content.maps import map_keys
from everyroll.content.packs import pack_keys
from everyroll.content.rules import Rules
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.floor import with_doorways
from everyroll.engine.grid.squares import name_of
from everyroll.errors import InvalidInput
from everyroll.exchange.adventures.adventure import CONTENTS, FORMAT, Adventure, Creature
from everyroll.exchange.adventures.folder import ALL_YAML
from everyroll.exchange.adventures.sections import LARGEST_YAML
from everyroll.exchange.exporting.own_files import stem
from everyroll.formats.plain import as_yaml, given
from everyroll.formats.text import decode
from everyroll.table.journal.markup import PICTURE
from everyroll.table.journal.notes_files import as_page


def write_adventure(adventure: Adventure, rules: Rules) -> dict[str, bytes]:
    pictures = _picture_paths(adventure)
    files: dict[str, bytes] = {}
    pages: list[object] = []
    for path, page in adventure.pages.items():
        text = PICTURE.sub(lambda m: _up(pictures[m[1]]) if m[1] in pictures else m[0], page.text)
        exact = not _reads_back(f"{text}\n".encode(), page.text, pictures)
        files[path] = f"{text}\n".encode("utf-8-sig" if exact else "utf-8")
        title = page.title * (posixpath.basename(path) != f"{page.title}.md")
        pages.append(_some(file=path, title=title, exact=exact) if title or exact else path)
    clocks = (
        _some(name=c.name, successes=c.successes, failures=c.failures, roll=c.roll, secret=c.secret)
        for c in adventure.clocks
    )
    contents = _some(
        adventure=adventure.name,
        format=FORMAT,
        description=adventure.description,
        pages=pages,
        packs=list(adventure.packs),
        creatures=[_creature(path, each, pictures) for path, each in adventure.creatures.items()],
        maps=list(adventure.maps),
        encounters=list(adventure.encounters),
        clocks=list(clocks),
    )
    packs = list(adventure.packs.values())
    keys = {
        CONTENTS: contents,
        **{
            path: pack_keys(pack, rules.with_packs(packs[:place]))
            for place, (path, pack) in enumerate(adventure.packs.items())
        },
        **{path: keys_of(each.character, rules) for path, each in adventure.creatures.items()},
        **{path: _map(each, pictures) for path, each in adventure.maps.items()},
        **{path: _encounter(each) for path, each in adventure.encounters.items()},
    }
    written = {path: as_yaml(each).encode() for path, each in keys.items()}
    sizes = list(map(len, written.values()))
    if max(sizes) > LARGEST_YAML or sum(sizes) > ALL_YAML:
        raise InvalidInput(
            f"An adventure has at most {ALL_YAML // 10**6} MB of YAML, "
            f"and {LARGEST_YAML // 10**6} MB in one file."
        )
    return written | files | {path: adventure.pictures[key] for key, path in pictures.items()}


def _some(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _up(path: str) -> str:
    return f"../{path}"


def _picture_paths(adventure: Adventure) -> dict[str, str]:
    """Each is called after the first thing that shows it."""
    shown = [
        *((key, p.title) for p in adventure.pages.values() for key in PICTURE.findall(p.text)),
        *((each.portrait, each.character.name) for each in adventure.creatures.values()),
        *((each.picture.hash, each.name) for each in adventure.maps.values() if each.picture),
    ]
    paths: dict[str, str] = {}
    for key, name in shown:
        if key in adventure.pictures:
            paths.setdefault(key, f"pictures/{stem(name)[:40]}-{key[:10]}.webp")
    return paths


def _reads_back(data: bytes, text: str, pictures: dict[str, str]) -> bool:
    """The reader of notes tidies odd spaces and takes up Obsidian's ways, which may change it."""

    def picture(written: str) -> str:
        last = posixpath.basename(written.replace("\\", "/")).casefold()
        return next((k for k, path in pictures.items() if path == f"pictures/{last}"), "")

    with suppress(InvalidInput):
        return as_page(decode(data, "") if data.strip() else "", picture) == text
    return False


def _creature(path: str, creature: Creature, pictures: dict[str, str]) -> dict[str, Any]:
    listing = creature.listing
    return _some(
        file=path,
        role=listing.role_on(creature.side),
        tags=list(listing.tags),
        where=listing.where,
        portrait=pictures.get(creature.portrait),
    )


def _map(battle_map: BattleMap, pictures: dict[str, str]) -> dict[str, Any]:
    keys: dict[str, Any] = {"name": battle_map.name}
    if picture := battle_map.picture:
        keys |= _some(
            picture=_up(pictures[picture.hash]),
            square=picture.square,
            left=picture.left,
            top=picture.top,
        )
    tokens = [
        _some(file=_up(path), at=name_of(t.at), size=t.size * (t.size > 1), height=t.height)
        for path, t in battle_map.tokens.items()
    ]
    exact = with_doorways(battle_map.floor) != battle_map.floor
    return keys | map_keys(battle_map) | _some(tokens=tokens, exact=exact)


def _encounter(lineup: Lineup) -> dict[str, Any]:
    def who(key: str) -> dict[str, str]:
        return {"hero": hero} if (hero := hero_name(key)) else {"file": _up(key)}

    def foe(pick: FoePick) -> dict[str, Any]:
        source = _some(file=pick.character and _up(pick.character), bestiary=pick.bestiary)
        return source | _some(count=pick.count, level=pick.level, at=list(pick.at)) | pick.terms()

    party = [
        who(key) | _some(at=lineup.party_at.get(key), surprised=key in lineup.surprised)
        for key in dict.fromkeys([*lineup.party_at, *lineup.surprised])
    ]
    return _some(
        game=lineup.game,
        name=lineup.name,
        map=lineup.map and _up(lineup.map),
        party=party,
        only=list(map(who, lineup.party or ())),
        foes=list(map(foe, lineup.foes)),
        hazards=given(lineup.hazards),
        assumptions=given(lineup.assumptions),
    )
