"""What the GM can do with encounters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.commands import Command, Play
from everyroll.campaign.encounters.events import EncounterRemoved, EncounterSaved
from everyroll.campaign.encounters.lineups import FoePick, Lineup
from everyroll.campaign.encounters.saved import (
    encounter_of,
    foes_of,
    hazards_of,
    party_of,
    saved,
    with_saved_map,
)
from everyroll.campaign.encounters.waves import WavesSet
from everyroll.campaign.fights.bands import Band, Wave
from everyroll.campaign.fights.entering import StartFight
from everyroll.campaign.map import making
from everyroll.campaign.provider import GameCampaign
from everyroll.campaign.roster.joining import join, namesake
from everyroll.campaign.roster.packs import LoadPack
from everyroll.campaign.state import Member, State, unused
from everyroll.content.encounters import Encounter, Group
from everyroll.content.provider import GameFiles
from everyroll.content.rules import Rules
from everyroll.engine.characters import Character
from everyroll.engine.events import Noted
from everyroll.engine.fight import Side
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.names import find, fold, listed, written
from everyroll.errors import InvalidInput

MOST_ENCOUNTERS = 200


@dataclass(frozen=True, slots=True)
class SaveEncounter(Command):
    """With no name, it is called after its foes. It replaces one of the same name."""

    encounter: Lineup
    type: Literal["save-encounter"] = "save-encounter"

    def carry_out(self, play: Play) -> None:
        play.emit(_saving(play.state, self.encounter.in_game(play.rules), play.rules))


@dataclass(frozen=True, slots=True)
class RemoveEncounter(Command):
    name: str
    type: Literal["remove-encounter"] = "remove-encounter"

    def carry_out(self, play: Play) -> None:
        play.emit(EncounterRemoved(saved(play.state, self.name).name))


@dataclass(frozen=True, slots=True)
class StartEncounter(Command):
    """A saved one by its name, or one written out. Foes that the campaign lacks join it."""

    encounter: str | Lineup
    type: Literal["start-encounter"] = "start-encounter"
    usual_orders: bool = False

    def carry_out(self, play: Play) -> None:
        state, chosen = play.state, self.encounter
        lineup = saved(state, chosen) if isinstance(chosen, str) else chosen.in_game(play.rules)
        encounter = encounter_of(state, lineup, play.rules)
        sides = list(zip(party_of(state, lineup), encounter.party, strict=True))
        sides += [(_member_for(play, group.character, "foes"), group) for group in encounter.foes]
        rounds: dict[tuple[int, bool], list[Band]] = {}
        for member, group in sides:
            for each in (member, *member.companions):
                at = group.at if encounter.map and each is member else ()
                band = Band(each.id, group.count, group.surprised, group.hidden, group.group, at)
                when = group.round, group.automatic and group.round > 1
                _gather(rounds.setdefault(when, []), band)
        if encounter.map and not (state.map_up and state.map_up.id == encounter.map.id):
            making.show(play, encounter.map.id)
        first, *later = (
            Wave(number, tuple(bands), automatic, automatic and self.usual_orders)
            for (number, automatic), bands in sorted(rounds.items())
        )
        StartFight({}, bands=first.bands, usual_orders=self.usual_orders).carry_out(play)
        for hazard in hazards_of(lineup, play.rules):
            hazard.carry_out(play)
        if later:
            play.emit(WavesSet(tuple(later)))
        own = GameCampaign.of(play.rules, lineup.game).fighting
        caught = [state.member(b.character).character.name for b in first.bands if b.surprised]
        if caught and not (own and own.has_surprise):
            told = f"Surprised: {listed(caught)}. The GM says what that costs them."
            play.emit(Noted(told, "reminder", tuple(state.running_fight().combatants)))


def _gather(bands: list[Band], band: Band) -> None:
    """Entries of one character on the same terms are one band, unless each is a group."""
    for place, other in enumerate(bands):
        if not band.group and replace(other, count=band.count, at=band.at) == band:
            at = (*other.at, *[""] * other.count)[: other.count] + band.at
            bands[place] = replace(other, count=other.count + band.count, at=at if any(at) else ())
            return
    bands.append(band)


@dataclass(frozen=True, slots=True)
class ImportEncounter(Command):
    """Saves a file's encounter, with whichever of its characters and packs are not here yet."""

    encounter: Encounter

    def carry_out(self, play: Play) -> None:
        state, encounter = play.state, self.encounter
        for pack in encounter.packs:
            if not find(pack.name, (each.name for each in state.packs)):
                LoadPack(pack).carry_out(play)
        # The campaign's own hero of that name is the newer, and is never replaced.
        party = [
            namesake(state, hero, "party") or _member_for(play, hero, "party")
            for hero in _copies(encounter.party)
        ]
        picks = [
            FoePick(
                _member_for(play, group.character, "foes").id,
                count=group.count,
                at=group.at,
                **group.terms(),
            )
            for group in encounter.foes
        ]
        squares = [at for g in encounter.party for at in (*g.at, *[""] * g.count)[: g.count]]
        caught = [group.surprised for group in encounter.party for _ in range(group.count)]
        lineup = Lineup(
            name=encounter.name,
            game=encounter.foes[0].character.game,
            party=tuple(member.id for member in party),
            foes=tuple(picks),
            assumptions=encounter.assumptions,
            map=_kept(play, replace(encounter.map, name=encounter.name)) if encounter.map else None,
            surprised=tuple(m.id for m, was in zip(party, caught, strict=True) if was),
            party_at={m.id: at for m, at in zip(party, squares, strict=True) if at},
            hazards=encounter.hazards,
        )
        play.emit(_saving(state, lineup, play.rules))


def _kept(play: Play, made: BattleMap) -> str:
    """The id of the campaign's map of that name and floor, which is added if there is none."""
    alike = (m for m in making.every_map(play.state) if m.floor == made.floor)
    return (
        next((m for m in alike if m.name.startswith(made.name)), None) or making.keep(play, made)
    ).id


def _saving(state: State, lineup: Lineup, rules: Rules) -> EncounterSaved:
    if lineup.map:
        lineup = replace(lineup, map=(chosen := making.named(state, lineup.map)).id)
        for square in (*lineup.party_at.values(), *(at for pick in lineup.foes for at in pick.at)):
            chosen.floor.square(square)
    lineup = with_saved_map(state, lineup)
    foes = foes_of(state, lineup, rules)
    hazards_of(lineup, rules)
    usual = ", ".join(f"{g.count} × " * (g.count > 1) + g.character.name for g in foes)
    name = written(lineup.name) or written(usual)
    names = [each.name for each in state.encounters]
    if not find(name, names) and len(names) >= MOST_ENCOUNTERS:
        raise InvalidInput(f"A campaign holds at most {MOST_ENCOUNTERS} encounters.")
    party = lineup.party and tuple(id for id in dict.fromkeys(lineup.party) if id in state.members)
    return EncounterSaved(replace(lineup, name=name, party=party))


def _copies(side: tuple[Group, ...]) -> Iterator[Character]:
    for group in side:
        own = group.character
        for number in range(1, group.count + 1):
            yield replace(own, name=f"{own.name} {number}") if group.count > 1 else own


def _member_for(play: Play, character: Character, side: Side) -> Member:
    if member := _alike(play.state, character, side):
        return member
    play.emit(joined := join(play.state, _renamed(play, character, side), side))
    return joined.member


def _alike(state: State, character: Character, side: Side) -> Member | None:
    """The same character, perhaps under the name that it was given to tell it from another."""
    for member in state.members.values():
        own = state.entry(member)
        named = own.name == character.name or own.name.startswith(f"{character.name[:80]} (")
        if member.side == side and named and replace(own, name=character.name) == character:
            return member
    return None


def _renamed(play: Play, character: Character, side: Side) -> Character:
    state = play.state
    if not namesake(state, character, side):
        return character
    taken = {fold(member.character.name) for member in state.members.values()}
    level = GameFiles.of(play.rules, character.game).level_of(character)
    which = "another" if level is None else f"level {level}"
    return replace(character, name=unused(f"{character.name[:80]} ({which})", taken))
