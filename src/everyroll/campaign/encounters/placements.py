"""An encounter's map, and where everyone starts on it."""

from dataclasses import asdict, dataclass, replace
from typing import Literal

from everyroll.campaign.commands import Command, Play
from everyroll.campaign.encounters.commands import SaveEncounter
from everyroll.campaign.encounters.lineups import FoePick, Lineup
from everyroll.campaign.map.events import map_up
from everyroll.campaign.state import State
from everyroll.content.encounters import PlannedHazard
from everyroll.engine.grid.events import map_of
from everyroll.engine.grid.squares import name_of
from everyroll.engine.names import fold
from everyroll.errors import NotAllowed


@dataclass(frozen=True, slots=True)
class SavePlacements(Command):
    """Saves the map that is up as an encounter, with everyone who is on it, where they stand."""

    name: str = ""
    type: Literal["save-placements"] = "save-placements"

    def carry_out(self, play: Play) -> None:
        state, map_id = play.state, map_up(play.state).id
        fight = state.fight or state.calm()
        # By their character, whether they are hidden, and their group.
        foes: dict[tuple[str, bool, str], list[str]] = {}
        party: dict[str, str] = {}
        for name, token in map_of(fight).tokens.items():
            member = state.member_named(name)
            if member and member.place is None and not fight.combatants[name].out:
                if member.side == "party":
                    party[member.id] = name_of(token.at)
                elif fight.combatants[name].role != "neutral":
                    foes.setdefault(
                        (member.id, name in state.hidden, fight.combatants[name].group), []
                    ).append(name_of(token.at))
        if not foes:
            raise NotAllowed("No foe is on the map. Place some, or start a fight on it.")
        was = next((e for e in state.encounters if fold(e.name) == fold(self.name)), Lineup())
        picks = (
            FoePick(id, count=len(at), at=tuple(at), hidden=hidden, group=bool(group))
            for (id, hidden, group), at in foes.items()
        )
        lineup = replace(
            was,
            name=self.name,
            game=state.member(next(iter(foes))[0]).character.game,
            foes=(*(_as_it_was(pick, was, state) for pick in picks), *_waves(was, state)),
            map=map_id,
            party_at=party,
            hazards=_hazards(state) if state.fight else was.hazards,
        )
        SaveEncounter(lineup).carry_out(play)


def _as_it_was(pick: FoePick, was: Lineup, state: State) -> FoePick:
    """Tokens do not show surprise, nor between fights who will be hidden or in a group."""
    for old in (each for each in was.foes if (each.character, each.round) == (pick.character, 1)):
        return (
            replace(pick, surprised=old.surprised) if state.fight else replace(pick, **old.terms())
        )
    return pick


def _hazards(state: State) -> tuple[PlannedHazard, ...]:
    here = (each for each in state.running_fight().combatants.values() if not each.out)
    return tuple(
        PlannedHazard(each.name, **asdict(each.hazard), hidden=each.name in state.hidden)
        for each in here
        if each.hazard
    )


def _waves(was: Lineup, state: State) -> list[FoePick]:
    """Those that have arrived are on the map, and are saved where they stand."""
    to_come = {wave.round for wave in state.waves}
    return [p for p in was.foes if p.round > 1 and (p.round in to_come or not state.fight)]
