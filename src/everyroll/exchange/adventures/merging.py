"""Brings an adventure into a campaign, whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from typing import Any, Literal, TypeAlias
from uuid import uuid4

from everyroll.campaign.cast.events import Listed
from everyroll.campaign.commands import Command, Play
from everyroll.campaign.encounters.commands import SaveEncounter
from everyroll.campaign.encounters.lineups import Lineup, hero_key, hero_name
from everyroll.campaign.map import making
from everyroll.campaign.map.events import MapMade, MapRemoved
from everyroll.campaign.roster.events import Joined
from everyroll.campaign.roster.joining import join
from everyroll.campaign.roster.packs import LoadPack
from everyroll.campaign.roster.portraits import PortraitSet
from everyroll.campaign.state import Member, State
from everyroll.content.characters import reread
from everyroll.dice.sources import RealDice
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.grid.squares import square_named
from everyroll.engine.names import fold, listed
from everyroll.errors import InvalidInput, NotAllowed
from everyroll.exchange.adventures.adventure import Adventure, Creature, Page, as_prepared
from everyroll.exchange.adventures.clashes import Clashes, Fate, fates, unnumbered
from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.table.journal import markup
from everyroll.table.journal.clocks import Clock
from everyroll.table.journal.pages import JournalPage, own_shelf

# In the order in which a page's link looks among them.
Kind: TypeAlias = Literal["page", "encounter", "creature", "clock", "map", "pack"]
KINDS: tuple[Kind, ...] = ("page", "encounter", "creature", "clock", "map", "pack")

_MOST_NAMED = 5


class Merging(Command):
    """The log takes its packs, creatures, maps and encounters, and the journal takes the rest.

    With no `clashes`, it is refused if anything differs from what is here under that name.
    """

    def __init__(self, campaign: Campaign, adventure: Adventure, clashes: Clashes | None) -> None:
        self._campaign, self._adventure, self._asked = campaign, adventure, clashes
        self._clashes: Clashes = clashes or "keep"
        self._is_trial = False
        self.fates: dict[Kind, list[Fate[Any]]] = {}
        # The id of its first page, once that is in the journal.
        self.first_page = 0

    def preview(self) -> None:
        """Works out the `fates`, and changes nothing."""
        now, self._is_trial = self._campaign.now, True
        self.carry_out(Play(now.state.copy(), now.rules, RealDice(())))

    def perform(self, request: str) -> None:
        self._campaign.perform(request, GM, self, alongside=self._write)
        # Pages alone make no step, and every screen must still be told of them.
        with self._campaign.aside():
            pass

    def carry_out(self, play: Play) -> None:
        self.fates = {kind: [] for kind in KINDS}
        self._add_packs(play)
        ids = self._add_creatures(play)
        self._add_encounters(play, ids | self._add_maps(play, ids))
        self._match_pages_and_clocks()
        differing = [f.name for kind in KINDS for f in self.fates[kind] if f.found == "differs"]
        if differing and not (self._asked or self._is_trial):
            more = [f"{len(differing) - _MOST_NAMED} more"] * (len(differing) > _MOST_NAMED)
            raise NotAllowed(
                f"The campaign has its own {listed([*differing[:_MOST_NAMED], *more])}. "
                "Say whether to keep yours, replace them, or have both."
            )

    def _add_packs(self, play: Play) -> None:
        """Two packs of one name would define the same entries, so there is never a second."""
        packs = self._adventure.packs
        self.fates["pack"] = fates(
            [(each.name, each) for each in packs.values()],
            [(each.name, each) for each in play.state.packs],
            lambda theirs, mine: theirs == mine,
            "replace" if self._clashes == "replace" else "keep",
        )
        for (path, pack), fate in zip(packs.items(), self.fates["pack"], strict=True):
            if fate.is_written:
                with _about(path):
                    LoadPack(pack).carry_out(play)

    def _add_creatures(self, play: Play) -> dict[str, str]:
        state, creatures, ids = play.state, self._adventure.creatures, {}

        def camp(each: Creature | Member) -> tuple[str, str]:
            return each.side, each.character.game

        def is_same(theirs: Creature, mine: Member) -> bool:
            """Whether they are in the scene changes all evening."""
            written = theirs.character.unhurt() if theirs.side == "party" else theirs.character
            listing = replace(theirs.listing, where="scene")
            return replace(theirs, character=written, listing=listing) == Creature(
                replace(as_prepared(state, mine), name=written.name),
                mine.side,
                replace(state.listing(mine), where="scene"),
                state.portraits.get(mine.id, ""),
            )

        decided: dict[str, Fate[Member]] = {}
        in_camps = sorted(creatures, key=lambda path: camp(creatures[path]))
        for key, run in groupby(in_camps, lambda path: camp(creatures[path])):
            paths, here = list(run), [m for m in state.members.values() if camp(m) == key]
            heroes = {m.character.name for m in here if state.role_of(m) == "party"}
            # Only a ready hero of the adventure's own is ever taken for one of the party.
            heroes -= {creatures[p].character.name for p in paths if not creatures[p].listing.role}
            found = fates(
                [(creatures[path].character.name, creatures[path]) for path in paths],
                [(m.character.name, m) for m in here if m.character.name not in heroes],
                is_same,
                self._clashes,
                heroes,
            )
            decided |= dict(zip(paths, found, strict=True))
        for path, creature in creatures.items():
            self.fates["creature"].append(fate := decided[path])
            with _about(path):
                mine = fate.mine if not fate.is_written else None
                ids[path] = (mine or self._join(play, creature, fate.called)).id
        return ids

    def _join(self, play: Play, creature: Creature, called: str) -> Member:
        character = replace(creature.character, name=called)
        kept = [f.name for f in self.fates["pack"] if f.found == "differs" and not f.replaces]
        if kept and not self._is_trial:
            try:
                character = reread(character, play.rules)
            except InvalidInput as error:
                raise InvalidInput(
                    f"{error} It needs the adventure’s own {listed(kept)}, so choose to replace."
                ) from None
        joined: Joined = join(play.state, character, creature.side)
        member = joined.member
        play.emit(joined)
        if play.state.listing(member) != creature.listing:
            play.emit(Listed({member.id: creature.listing}))
        if play.state.portraits.get(member.id, "") != creature.portrait:
            play.emit(PortraitSet(member.id, called, creature.portrait))
        return member

    def _add_maps(self, play: Play, members: dict[str, str]) -> dict[str, str]:
        def drawn(each: BattleMap) -> object:
            return each.floor, each.picture, each.labels, each.fog

        maps, ids = self._adventure.maps, {}
        self.fates["map"] = fates(
            [(each.name, each) for each in maps.values()],
            [(each.name, each) for each in making.every_map(play.state)],
            lambda theirs, mine: drawn(theirs) == drawn(mine),
            self._clashes,
        )
        for (path, each), fate in zip(maps.items(), self.fates["map"], strict=True):
            tokens = {members[creature]: token for creature, token in each.tokens.items()}
            made, mine = replace(each, name=fate.called, tokens=tokens), fate.mine
            with _about(path):
                ids[path] = (mine or making.keep(play, made)).id
                if mine and fate.replaces:
                    _replace_map(play, mine, made)
        return ids

    def _add_encounters(self, play: Play, ids: dict[str, str]) -> None:
        state, encounters = play.state, self._adventure.encounters
        lineups = [_by_ids(state, each, ids) for each in encounters.values()]
        self.fates["encounter"] = found = fates(
            [(each.name, each) for each in lineups],
            [(each.name, each) for each in state.encounters],
            lambda theirs, mine: _gist(state, theirs) == _gist(state, mine),
            self._clashes,
        )
        for path, lineup, fate in zip(encounters, lineups, found, strict=True):
            if fate.is_written:
                # With none at all, it would keep the map of the one that it replaces.
                map_id = lineup.map or ("" if fate.mine and fate.mine.map else None)
                with _about(path):
                    lineup = _on_the_map(state, replace(lineup, name=fate.called, map=map_id))
                    SaveEncounter(lineup).carry_out(play)

    def _match_pages_and_clocks(self) -> None:
        def is_same(theirs: Page, mine: JournalPage) -> bool:
            return theirs.text == mine.text or _unlinked(theirs.text) == _unlinked(mine.text)

        def terms(clock: Clock) -> object:
            """Whether the players see it changes in play."""
            return clock.successes, clock.failures, clock.roll

        self.fates["page"] = fates(
            [(each.title, each) for each in self._adventure.pages.values()],
            [(each.title, each) for each in self._campaign.pages.on_shelf(own_shelf(GM))],
            is_same,
            self._clashes,
        )
        self.fates["clock"] = fates(
            [(each.name, each) for each in self._adventure.clocks],
            [(each.name, each) for each in self._campaign.clocks.all.values()],
            lambda theirs, mine: terms(theirs) == terms(mine),
            self._clashes,
        )

    def _write(self) -> None:
        campaign, adventure = self._campaign, self._adventure
        needed, ids = set[str](), []
        # What each name in a link is called now. A page's link to its own title passes it over.
        others = {fold(f.name): f.called for k in KINDS[:0:-1] for f in self.fates[k]}
        names = others | {fold(f.name): f.called for f in reversed(self.fates["page"])}
        for (path, page), fate in zip(adventure.pages.items(), self.fates["page"], strict=True):
            if mine := fate.mine:
                ids.append(mine.id)
            if not fate.is_written:
                continue

            def called(name: str, own: str = fold(page.title)) -> str:
                return (others if fold(name) == own else names).get(fold(name), name)

            text = markup.relinked(page.text, called)
            needed.update(markup.PICTURE.findall(text))
            with _about(path):
                if mine:
                    campaign.pages.edit(uuid4().hex, GM, mine.id, mine.version, fate.called, text)
                else:
                    added = campaign.pages.add(uuid4().hex, GM, own_shelf(GM), fate.called, text)
                    ids.append(added.id)
        for clock, fate in zip(adventure.clocks, self.fates["clock"], strict=True):
            if fate.replaces and fate.mine:
                campaign.clocks.remove(fate.mine.id)
            if fate.is_written:
                campaign.clocks.put(replace(clock, name=fate.called))
        for creature, fate in zip(
            adventure.creatures.values(), self.fates["creature"], strict=True
        ):
            needed.add(creature.portrait * fate.is_written)
        for each, fate in zip(adventure.maps.values(), self.fates["map"], strict=True):
            needed.add(each.picture.hash if each.picture and fate.is_written else "")
        for key in sorted(needed & adventure.pictures.keys()):
            campaign.pictures.put(adventure.pictures[key], "image/webp")
        self.first_page = next(iter(ids), 0)


@contextmanager
def _about(path: str) -> Iterator[None]:
    try:
        yield
    except (InvalidInput, NotAllowed) as error:
        error.args = (f"{path}: {error}",)
        raise


def _replace_map(play: Play, mine: BattleMap, made: BattleMap) -> None:
    """It keeps its id, by which the campaign's own encounters know it."""
    if (up := play.state.map_up) and up.id == mine.id:
        if play.state.fight:
            raise NotAllowed(f"{mine.name} is in the fight. End the fight first.")
        making.show(play, "")
    play.emit(MapRemoved(mine.id, mine.name), MapMade(replace(made, id=mine.id)))


def _by_ids(state: State, lineup: Lineup, ids: dict[str, str]) -> Lineup:
    """A hero who is not here keeps their key, and anyone without a place of their own stands in."""
    heroes = (m for m in state.members.values() if state.role_of(m) == "party")
    here = {fold(m.character.name): m.id for m in heroes if m.character.game == lineup.game}

    def id_of(key: str) -> str:
        return here.get(fold(hero), key) if (hero := hero_name(key)) else ids[key]

    party = tuple(map(id_of, lineup.party or ()))
    return replace(
        lineup,
        party=party if party and not any(map(hero_name, party)) else None,
        foes=tuple(replace(p, character=p.character and ids[p.character]) for p in lineup.foes),
        map=lineup.map and ids[lineup.map],
        party_at={id_of(key): at for key, at in lineup.party_at.items()},
        surprised=tuple(map(id_of, lineup.surprised)),
    )


def _on_the_map(state: State, lineup: Lineup) -> Lineup:
    """The GM's own map of that name may be the smaller."""
    if not lineup.map:
        return lineup
    floor = making.named(state, lineup.map).floor
    squares = (*lineup.party_at.values(), *(at for pick in lineup.foes for at in pick.at))
    if all(floor.holds(square_named(at)) for at in squares):
        return lineup
    return replace(lineup, party_at={}, foes=tuple(replace(p, at=()) for p in lineup.foes))


def _gist(state: State, lineup: Lineup) -> object:
    """The same before and after the heroes that it names have joined."""

    def key(id: str) -> str:
        member = state.members.get(id)
        return (
            hero_key(member.character.name) if member and state.role_of(member) == "party" else id
        )

    return replace(
        lineup,
        name="",
        map=lineup.map or None,
        party=lineup.party or None,
        foes=tuple(replace(p, at=p.at[: p.count] if lineup.map else ()) for p in lineup.foes),
        party_at={key(id): at for id, at in lineup.party_at.items() if lineup.map},
        surprised=tuple(sorted(map(key, lineup.surprised))),
    )


def _unlinked(text: str) -> str:
    """The same before and after its links were led to numbered copies."""
    return markup.with_plain_links(text, unnumbered)
