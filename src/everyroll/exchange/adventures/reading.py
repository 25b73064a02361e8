"""From an adventure's files, or from any folder of notes, to the adventure."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import TypeVar

from everyroll.campaign.cast.commands import tags_of
from everyroll.campaign.cast.listings import SIDES, Listing
from everyroll.campaign.encounters.lineups import FoePick, Lineup, hero_key
from everyroll.campaign.map.making import checked_picture
from everyroll.content import packs as pack_files
from everyroll.content.characters import character_of, game_of
from everyroll.content.encounters import Assumptions, GroupSection, PlannedHazard, Terms
from everyroll.content.maps import map_of
from everyroll.content.rules import Rules
from everyroll.engine.characters import Pack
from everyroll.engine.grid.battle_map import BattleMap, Picture
from everyroll.engine.grid.map_rules import on_the_map
from everyroll.engine.grid.squares import Token, name_of
from everyroll.engine.names import fold, quoted, written
from everyroll.errors import InvalidInput
from everyroll.exchange.adventures import sections
from everyroll.exchange.adventures.adventure import CONTENTS, FORMAT, Adventure, Creature, Page
from everyroll.exchange.adventures.folder import PICTURES, Folder
from everyroll.formats import document
from everyroll.formats.document import Node
from everyroll.formats.fields import at, name
from everyroll.formats.text import decode
from everyroll.table.journal import notes_files
from everyroll.table.journal.clocks import Clock
from everyroll.table.journal.pages import LONGEST_PAGE, LONGEST_TITLE, checked_text

Listed = TypeVar("Listed", bound=sections.Entry)
Named = TypeVar("Named")

# A drawing of Obsidian's Excalidraw is a .md too.
_NOTE = re.compile(r"(?i).*(?<!\.excalidraw)\.(md|markdown|txt)", re.DOTALL)
_EXPORTED_PICTURE = re.compile(r"\.\./pictures/[\w-]+\.webp")
LARGEST_PAGE = 8 * LONGEST_PAGE


def read_adventure(files: Mapping[str, bytes], file_name: str, rules: Rules) -> Adventure:
    """Any fault refuses all of it. Its creatures may use the packs in `rules`, and its own."""
    folder = Folder(files, file_name)
    contents = _contents(folder)
    packs: dict[str, Pack] = {}
    for path, _ in _listed(folder, contents, "packs", sections.Entry):
        packs[path] = pack_files.pack_of(folder.parse(path), rules)
        rules = rules.with_packs(pack_files.added(rules.packs, packs[path]))
    creatures = {
        path: _creature(folder, path, entry, rules)
        for path, entry in _listed(folder, contents, "creatures", sections.CreatureEntry)
    }
    maps = {
        path: _map(folder, path, creatures)
        for path, _ in _listed(folder, contents, "maps", sections.Entry)
    }
    encounters = {
        path: _encounter(folder, path, creatures, maps, rules)
        for path, _ in _listed(folder, contents, "encounters", sections.Entry)
    }
    pages = dict(_pages(folder, _listed(folder, contents, "pages", sections.PageEntry)))
    clocks = tuple(Clock(0, **each.model_dump()) for each in contents.clocks)
    if not (pages or packs or creatures or maps or encounters or clocks):
        raise InvalidInput(f"{file_name} holds no Markdown page, and no {CONTENTS} that lists any.")
    for named in (packs, maps, encounters):
        _refuse_twins({path: fold(each.name) for path, each in named.items()})
    _refuse_twins(
        {p: (c.side, c.character.game, fold(c.character.name)) for p, c in creatures.items()}
    )
    _refuse_twins({f"Clock {n}": each.name for n, each in enumerate(clocks, 1)})
    return Adventure(
        name=contents.adventure or _called(folder.root.rstrip("/") or file_name),
        description=contents.description,
        pages=pages,
        packs=packs,
        creatures=creatures,
        maps=maps,
        encounters=encounters,
        clocks=clocks,
        pictures=folder.pictures,
        left_out=(*folder.outside, *sorted(folder.files.keys() - folder.used)),
    )


def page_text(folder: Folder, path: str, *, exact: bool) -> str:
    """One that is `exact` is UTF-8, and nothing in it changes but the paths of its pictures."""

    def picture(written: str) -> str:
        found = folder.find(written, path)
        return folder.picture(found, "page")[0] if found.lower().endswith(PICTURES) else ""

    data = folder.read(path)
    if not exact:
        text = decode(data, path, LARGEST_PAGE, "Markdown") if data.strip() else ""
        return notes_files.as_page(text, picture)
    try:
        text = data[: LARGEST_PAGE + 1].decode("utf-8-sig")
    except UnicodeError:
        raise InvalidInput(f"{path} is listed as exact, so it must be saved as UTF-8.") from None
    return _EXPORTED_PICTURE.sub(lambda m: f"picture:{k}" if (k := picture(m[0])) else m[0], text)


def _contents(folder: Folder) -> sections.ContentsFile:
    root = folder.parse(folder.contents) if folder.contents else document.of({})
    version = root.value.get("format") if isinstance(root.value, dict) else None
    if (
        version
        and re.fullmatch("[0-9]{1,9}", number := str(version.value))
        and int(number) > FORMAT
    ):
        raise version.error("a newer Everyroll wrote this adventure. Update Everyroll to open it.")
    if not isinstance(root.value, dict):
        raise root.error("this is not an adventure’s list. One starts with adventure: Its name.")
    return sections.ContentsFile.model_validate(root)


def _listed(
    folder: Folder, contents: sections.ContentsFile, key: str, kind: type[Listed]
) -> list[tuple[str, Listed]]:
    """Those that the contents list, and then any others that are where such files are kept."""
    found: dict[str, Listed] = {}
    for node in getattr(contents, key):
        bare = replace(node, value={"file": replace(node, key="file")})
        entry = kind.model_validate(node if isinstance(node.value, dict) else bare)
        if found.setdefault(folder.named(entry.node("file")), entry) is not entry:
            raise node.error(f"{quoted(entry.file)} is listed twice.")
    kept = _NOTE if key == "pages" else re.compile(rf"(?i){key}/.*\.(ya?ml|json)")
    # A vault of notes may have a folder of that name, with another program's files in it.
    others = filter(kept.fullmatch, folder.files) if folder.contents or key == "pages" else ()
    for path in sorted(others, key=_naturally):
        found.setdefault(path, kind.model_validate(document.of({"file": path})))
    return list(found.items())


def _naturally(path: str) -> list[tuple[bool, list[str | int]]]:
    """Scene 2 before Scene 10, and a folder's own files before those of the folders in it."""
    parts = [
        re.split(r"([0-9]{1,9})", part) for part in path.rpartition(".")[0].casefold().split("/")
    ]
    return [
        (part is not parts[-1], [int(run) if n % 2 else run for n, run in enumerate(part)])
        for part in parts
    ]


def _called(path: str) -> str:
    last = re.sub(r"(?i)\.(zip|ya?ml|json|md|markdown|txt)$", "", re.split(r"[/\\]", path)[-1])
    return written(last) or "Unnamed"


def _pages(
    folder: Folder, entries: Sequence[tuple[str, sections.PageEntry]]
) -> Iterator[tuple[str, Page]]:
    """Notes of one name are told apart by their folders, as Obsidian's links to them are."""
    names = Counter(fold(entry.title or _called(path)) for path, entry in entries)
    for path, entry in entries:
        title, inside = entry.title or _called(path), posixpath.dirname(path)
        if not entry.title and names[fold(title)] > 1 and inside not in ("", "pages"):
            title = written(f"{inside}/{title}"[-LONGEST_TITLE:])
        text = page_text(folder, path, exact=entry.exact)
        try:
            yield path, Page(title, checked_text(text))
        except InvalidInput as error:
            raise InvalidInput(f"{path}: {error}") from None


def _creature(folder: Folder, path: str, entry: sections.CreatureEntry, rules: Rules) -> Creature:
    character, portrait = character_of(folder.parse(path), rules), ""
    if entry.portrait:
        portrait = folder.picture(folder.named(entry.node("portrait")), "portrait")[0]
    with at(entry.node("tags")):
        tags = tuple(tags_of(entry.tags))
    where = "scene" if (entry.role, entry.where) == ("party", "elsewhere") else entry.where
    listing = Listing(entry.role if entry.role in ("ally", "neutral") else "", tags, where)
    return Creature(character, SIDES[entry.role], listing, portrait)


def _among(folder: Folder, node: Node, known: Mapping[str, Named], what: str) -> str:
    if (path := folder.named(node)) not in known:
        raise node.error(f"{quoted(path)} is not one of the adventure’s {what}.")
    return path


def _map(folder: Folder, path: str, creatures: Mapping[str, Creature]) -> BattleMap:
    keys = sections.MapFile.model_validate(replace(folder.parse(path), key="a map"))
    made, picture, tokens = map_of(keys, None, doorways=not keys.exact), None, {}
    if keys.picture:
        key, kept, scale = folder.picture(folder.named(keys.node("picture")), "map")
        square = keys.square * scale if keys.square else max(1, kept.width / made.floor.width)
        corner = (keys.left or 0) * scale, (keys.top or 0) * scale
        with at(keys.node("picture")):
            picture = checked_picture(Picture(key, kept.width, kept.height, square, *corner))
    for each in keys.tokens:
        creature = _among(folder, each.node("file"), creatures, "creatures")
        with at(each.node("at")):
            tokens[creature] = on_the_map(made.floor, Token(0, 0, each.size, each.height), each.at)
    return replace(made, name=keys.name or _called(path), picture=picture, tokens=tokens)


def _encounter(
    folder: Folder,
    path: str,
    creatures: Mapping[str, Creature],
    maps: Mapping[str, BattleMap],
    rules: Rules,
) -> Lineup:
    game = game_of(root := replace(folder.parse(path), key="an encounter"), rules, "fight")
    keys = sections.EncounterFile.model_validate(root)
    map_path = _among(folder, keys.node("map"), maps, "maps") if keys.map else None

    def square(node: Node) -> str:
        if not map_path:
            raise node.error("at is a square of the map, and this encounter has none.")
        text = name(node)
        with at(node):
            return name_of(maps[map_path].floor.square(text))

    def foe(entry: GroupSection) -> FoePick:
        if entry.character or bool(entry.file) == bool(entry.bestiary):
            raise entry.node().error("in an adventure, a foe has either a file or a bestiary name.")
        return FoePick(
            entry.file and _among(folder, entry.node("file"), creatures, "creatures"),
            entry.bestiary,
            entry.count,
            entry.level,
            tuple(map(square, entry.at)),
            **entry.model_dump(include={each.name for each in fields(Terms)}),
        )

    def who(place: sections.PlaceSection, number: int) -> str:
        if place.file:
            return _among(folder, place.node("file"), creatures, "creatures")
        return hero_key(place.hero or f"Hero {number}")

    party = {who(place, number): place for number, place in enumerate(keys.party, 1)}
    return Lineup(
        name=keys.name or _called(path),
        game=game,
        party=tuple(who(place, n) for n, place in enumerate(keys.only or (), 1)) or None,
        foes=tuple(map(foe, keys.foes)),
        assumptions=Assumptions(**keys.assumptions.model_dump() if keys.assumptions else {}),
        map=map_path,
        party_at={key: square(place.node("at")) for key, place in party.items() if place.at},
        surprised=tuple(sorted(key for key, place in party.items() if place.surprised)),
        hazards=tuple(PlannedHazard(**each.model_dump()) for each in keys.hazards),
    )


def _refuse_twins(names: Mapping[str, object]) -> None:
    first: dict[object, str] = {}
    for path, called in names.items():
        if first.setdefault(called, path) != path:
            raise InvalidInput(f"{first[called]} and {path} have one name. Give each its own.")
