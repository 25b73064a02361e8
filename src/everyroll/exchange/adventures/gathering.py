"""Takes an adventure out of a campaign: all that the GM has prepared, or one part of it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import TypeVar

from everyroll.campaign.encounters.lineups import FoePick, Lineup, hero_key, hero_name
from everyroll.campaign.encounters.saved import foe_of, map_for, saved
from everyroll.campaign.map.making import every_map
from everyroll.campaign.map.places import leaving_the_fight
from everyroll.campaign.state import Member, State
from everyroll.content.rules import Rules
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.squares import square_named
from everyroll.engine.names import fold, written
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.exchange.adventures.adventure import Adventure, Creature, Page, as_prepared
from everyroll.exchange.exporting.own_files import WINDOWS_DEVICE, stem
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.table.journal.clocks import Clock
from everyroll.table.journal.markup import PICTURE, names_in
from everyroll.table.journal.pages import JournalPage, own_shelf

Thing = TypeVar("Thing")

_NOT_IN_A_FILES_NAME = re.compile(r'[<>:"/\\|?*]')


@dataclass(slots=True)
class _Prepared:
    pages: list[JournalPage]
    members: list[Member]
    maps: list[BattleMap]
    encounters: list[Lineup]
    clocks: list[Clock]


def gather(campaign: Campaign, *, page: int = 0, encounter: str = "") -> Adventure:
    """With a `page` or an `encounter`, only that and what it leads to.

    What comes of play stays behind: the heroes, wounds, marks, recaps and what was shown.
    """
    with campaign.file.held():
        state, rules, name = campaign.now.state, campaign.now.rules, written(campaign.name)
        usable = (_usable(state, each, rules) for each in state.encounters)
        recaps = {evening.recap for evening in state.evenings}
        found = _Prepared(
            [p for p in campaign.pages.on_shelf(own_shelf(GM)) if p.id not in recaps],
            [m for m in state.members.values() if state.role_of(m) != "party"],
            sorted(_with_tokens(state), key=lambda each: (len(each.id), each.id)),
            [each for each in usable if each.foes],
            [replace(c, id=0, given=0, taken=0, since=0) for c in campaign.clocks.all.values()],
        )
        if page:
            first = campaign.pages.get(GM, page)
            if first not in found.pages:
                raise NotAllowed("An adventure has the GM’s own pages, and no recap.")
            name, found = first.title, _led_to(found, [first], "")
        elif encounter:
            name = saved(state, encounter).name
            found = _led_to(found, [], name)
        if not (found.pages or found.members or found.maps or found.encounters or found.clocks):
            raise NotAllowed("There is nothing to export yet. Write a page first.")
        return _adventure(campaign, found, name or "An adventure")


def _with_tokens(state: State) -> list[BattleMap]:
    up, places = leaving_the_fight(state)
    return [
        each.with_tokens(places) if up and each.id == up.id else each for each in every_map(state)
    ]


def _usable(state: State, lineup: Lineup, rules: Rules) -> Lineup:
    """Without the foes, the map and the squares that the campaign has lost since it was saved."""
    battle_map = map_for(state, lineup)

    def is_on(square: str) -> bool:
        return bool(battle_map and square and battle_map.floor.holds(square_named(square)))

    foes: list[FoePick] = []
    for pick in lineup.foes:
        with suppress(InvalidInput, NotAllowed):
            foe_of(state, pick, rules)
            foes.append(replace(pick, at=tuple(takewhile(is_on, pick.at[: pick.count]))))
    late = min((pick.round for pick in foes), default=1) - 1
    return replace(
        lineup,
        foes=tuple(replace(pick, round=pick.round - late) for pick in foes),
        map=battle_map.id if battle_map else None,
        party_at={key: at for key, at in lineup.party_at.items() if is_on(at)},
    )


def _led_to(found: _Prepared, pages: list[JournalPage], encounter: str) -> _Prepared:
    titled: dict[str, list[JournalPage]] = {}
    for each in found.pages:
        titled.setdefault(fold(each.title), []).append(each)
    names, reached = {fold(encounter)}, {each.id for each in pages}
    for each in pages:
        for name in map(fold, names_in(each.text)):
            names.add(name)
            new = [other for other in titled.pop(name, ()) if other.id not in reached]
            reached.update(other.id for other in new)
            pages += new
    encounters = [each for each in found.encounters if fold(each.name) in names]
    used = {each.map for each in encounters}
    maps = [m for m in found.maps if m.id in used or (pages and fold(m.name) in names)]
    ids = {
        *(pick.character for each in encounters for pick in each.foes),
        *(id for e in encounters for id in (*(e.party or ()), *e.party_at, *e.surprised)),
        *(id for each in maps for id in each.tokens),
    }
    words = "\n".join(each.text for each in pages).casefold()
    return _Prepared(
        [each for each in found.pages if each.id in reached],
        [m for m in found.members if m.id in ids or (pages and fold(m.character.name) in names)],
        maps,
        encounters,
        [
            clock
            for clock in found.clocks
            if pages
            and (fold(clock.name) in names or (clock.roll and clock.roll.casefold() in words))
        ],
    )


def _adventure(campaign: Campaign, found: _Prepared, name: str) -> Adventure:
    state, has = campaign.now.state, campaign.pictures.has
    members = _filed(found.members, "creatures/{}.yaml", lambda each: stem(each.character.name))
    maps = _filed(found.maps, "maps/{}.yaml", lambda each: stem(each.name))
    paths = {each.id: path for path, each in members.items()}
    paths |= {each.id: path for path, each in maps.items()}

    def portrait(member: Member) -> str:
        return key if has(key := state.portraits.get(member.id, "")) else ""

    games = {each.character.game for each in found.members} | {e.game for e in found.encounters}
    encounters = [_by_paths(state, each, paths) for each in found.encounters]
    pages = [Page(each.title, each.text) for each in found.pages]
    made = Adventure(
        name=name,
        pages=_filed(pages, "pages/{}.md", _file_name),
        packs=_filed(
            (p for p in state.packs if p.game in games), "packs/{}.yaml", lambda p: stem(p.name)
        ),
        creatures={
            path: Creature(as_prepared(state, each), each.side, state.listing(each), portrait(each))
            for path, each in members.items()
        },
        maps={
            path: replace(
                each,
                id="",
                picture=each.picture if each.picture and has(each.picture.hash) else None,
                tokens={paths[id]: token for id, token in each.tokens.items() if id in paths},
                zones=(),
            )
            for path, each in maps.items()
        },
        encounters=_filed(encounters, "encounters/{}.yaml", lambda each: stem(each.name)),
        clocks=tuple(found.clocks),
    )
    shown = {
        *(key for each in pages for key in PICTURE.findall(each.text)),
        *(each.portrait for each in made.creatures.values()),
        *(each.picture.hash for each in made.maps.values() if each.picture),
    }
    blobs = {key: campaign.pictures.get(key) for key in shown}
    return replace(made, pictures={key: blob.data for key, blob in blobs.items() if blob})


def _by_paths(state: State, lineup: Lineup, paths: dict[str, str]) -> Lineup:
    """Whoever has left the campaign is passed over."""
    heroes = (m for m in state.members.values() if state.role_of(m) == "party")
    keys = paths | {each.id: hero_key(each.character.name) for each in heroes}
    keys |= {key: key for key in (*lineup.party_at, *lineup.surprised) if hero_name(key)}
    return replace(
        lineup,
        party=tuple(keys[id] for id in lineup.party or () if id in keys) or None,
        foes=tuple(replace(p, character=p.character and paths[p.character]) for p in lineup.foes),
        map=lineup.map and paths[lineup.map],
        party_at={keys[id]: at for id, at in lineup.party_at.items() if id in keys},
        surprised=tuple(sorted({keys[id] for id in lineup.surprised if id in keys})),
    )


def _file_name(page: Page) -> str:
    """Its title where any system allows that, so that a notes app follows the links."""
    name = _NOT_IN_A_FILES_NAME.sub(" ", page.title).encode()[:200].decode(errors="ignore")
    name = " ".join(name.split()).strip(". ") or "Page"
    return f"{name} page" if WINDOWS_DEVICE.fullmatch(name.lower()) else name


def _filed(things: Iterable[Thing], path: str, called: Callable[[Thing], str]) -> dict[str, Thing]:
    filed, taken = {}, set[str]()
    for thing in things:
        names = (called(thing) + f" {number}" * (number > 1) for number in count(1))
        taken.add((name := next(n for n in names if n.casefold() not in taken)).casefold())
        filed[path.format(name)] = thing
    return filed
