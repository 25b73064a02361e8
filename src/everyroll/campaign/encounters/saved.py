"""Turns a line-up into the characters that it names."""

from dataclasses import asdict, replace

from everyroll.campaign.encounters.lineups import FoePick, Lineup, hero_name
from everyroll.campaign.fights.hazards import AddHazard
from everyroll.campaign.state import Member, State
from everyroll.content import bestiary
from everyroll.content.encounters import (
    FARTHEST,
    HIGHEST_MORALE,
    LATEST_WAVE,
    MOST_A_SIDE,
    MOST_HAZARDS,
    Encounter,
    Group,
)
from everyroll.content.rules import Rules
from everyroll.dice.limits import within
from everyroll.engine.characters import Character
from everyroll.engine.grid.battle_map import BattleMap
from everyroll.engine.names import choose, fold, written
from everyroll.errors import InvalidInput, NotAllowed


def party_of(state: State, lineup: Lineup) -> list[Member]:
    """Those who have left the party since it was saved are passed over. Allies come along."""
    party = list(filter(state.with_party, state.members.values()))
    here = [m for m in party if m.character.game == lineup.game and not m.absent]
    return [m for m in here if lineup.party is None or m.id in lineup.party]


def foe_of(state: State, pick: FoePick, rules: Rules) -> Character:
    if bool(pick.character) == bool(pick.bestiary):
        raise InvalidInput("A foe is one of the campaign’s characters, or from the bestiary.")
    if pick.bestiary:
        return bestiary.named(pick.bestiary, rules).character(rules, pick.level)
    if not (member := state.members.get(pick.character)) or member.side != "foes":
        gone = [m.character.name for m in state.former_members if m.id == pick.character]
        name = member.character.name if member else next(iter(gone), "One of its characters")
        raise InvalidInput(f"{name} is no longer among the campaign’s foes.")
    return bestiary.scaled(state.entry(member), pick.level, rules)


def foes_of(state: State, lineup: Lineup, rules: Rules) -> tuple[Group, ...]:
    if not lineup.foes:
        raise InvalidInput("There are no foes. A fight needs both sides.")
    counts = [within("A foe’s count", pick.count, 1, MOST_A_SIDE) for pick in lineup.foes]
    within("The number of foes", sum(counts), 1, MOST_A_SIDE)
    if min(within("A wave’s round", pick.round, 1, LATEST_WAVE) for pick in lineup.foes) > 1:
        raise InvalidInput("Every foe comes in a later round. Some must start the fight.")
    within("The distance", lineup.assumptions.distance or 0, 0, FARTHEST)
    within("The number that an area catches", lineup.assumptions.area_catches, 1, MOST_A_SIDE)
    within("The morale", lineup.assumptions.morale, 0, HIGHEST_MORALE)
    groups = tuple(
        Group(foe_of(state, pick, rules), pick.count, pick.at[: pick.count], **pick.terms())
        for pick in lineup.foes
    )
    for character in (group.character for group in groups):
        if character.game != lineup.game:
            title = rules.games[character.game].title
            raise InvalidInput(f"{character.name} is for {title}. A fight has one game.")
    return groups


def hazards_of(lineup: Lineup, rules: Rules) -> list[AddHazard]:
    within("The number of hazards", len(lineup.hazards), 0, MOST_HAZARDS)
    found = [AddHazard(**asdict(each)) for each in lineup.hazards]
    for each in found:
        try:
            each.checked(rules, lineup.game)
        except InvalidInput as error:
            raise InvalidInput(f"{written(each.name) or 'A hazard'}: {error}") from None
    return found


def encounter_of(state: State, lineup: Lineup, rules: Rules) -> Encounter:
    """The party is as it is now, wounds and all."""
    lineup = with_stand_ins(state, with_saved_map(state, lineup))
    foes, at = foes_of(state, lineup, rules), lineup.party_at
    hazards_of(lineup, rules)
    if not (party := party_of(state, lineup)):
        raise InvalidInput("No one of the party is in it. A fight needs both sides.")
    within("The size of the party", len(party), 1, MOST_A_SIDE)
    return Encounter(
        game=lineup.game,
        name=lineup.name,
        party=tuple(
            Group(
                state.current(m.id).character,
                1,
                (at[m.id],) if m.id in at else (),
                surprised=m.id in lineup.surprised,
            )
            for m in party
        ),
        foes=foes,
        packs=tuple(pack for pack in state.packs if pack.game == lineup.game),
        assumptions=lineup.assumptions,
        map=(found := map_for(state, lineup)) and replace(found, tokens={}, zones=()),
        hazards=lineup.hazards,
    )


def map_for(state: State, lineup: Lineup) -> BattleMap | None:
    """None once it has been removed."""
    return next(
        (each for each in (state.map_up, *state.maps) if each and each.id == lineup.map), None
    )


def with_saved_map(state: State, lineup: Lineup) -> Lineup:
    """So a change to its foes keeps its map, and the squares of those who stay."""
    was = next((e for e in state.encounters if fold(e.name) == fold(lineup.name)), None)
    if lineup.map is not None or not (was and was.map):
        return lineup
    # One foe may have several entries, such as one that is hidden. They keep their order.
    squares: dict[tuple[str, str], list[tuple[str, ...]]] = {}
    for pick in was.foes:
        squares.setdefault((pick.character, pick.bestiary), []).append(pick.at)
    foes = (
        replace(p, at=p.at or (squares.get((p.character, p.bestiary)) or [()]).pop(0))
        for p in lineup.foes
    )
    return replace(lineup, map=was.map, foes=tuple(foes), party_at=lineup.party_at or was.party_at)


def with_stand_ins(state: State, lineup: Lineup) -> Lineup:
    """Whoever has no place of their own takes one that was written for another table's hero."""
    named = dict.fromkeys((*lineup.party_at, *lineup.surprised))
    if not (vacant := list(filter(hero_name, named))):
        return lineup
    free = [each for each in party_of(state, lineup) if each.id not in named]
    ids = {}
    for key in vacant:
        for member in [m for m in free if fold(m.character.name) == fold(hero_name(key))][:1]:
            ids[key] = member.id
            free.remove(member)
    others = (each.id for each in sorted(free, key=lambda each: not state.in_party(each)))
    ids |= dict(zip([key for key in vacant if key not in ids], others, strict=False))
    return replace(
        lineup,
        party_at={ids.get(key, key): at for key, at in lineup.party_at.items()},
        surprised=tuple(ids.get(key, key) for key in lineup.surprised),
    )


def saved(state: State, name: str) -> Lineup:
    if not (known := {each.name: each for each in state.encounters}):
        raise NotAllowed("The campaign has no saved encounters.")
    return known[choose(name, known, "encounter")]
