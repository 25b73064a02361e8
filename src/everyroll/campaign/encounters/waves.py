"""The later waves of the encounter that is being fought. Players learn of one as it arrives."""

from dataclasses import dataclass, replace
from typing import Literal

from everyroll.campaign.commands import Command, Play
from everyroll.campaign.events import CampaignEvent
from everyroll.campaign.fights.bands import Band, Wave
from everyroll.campaign.fights.entering import Arrive
from everyroll.campaign.state import State
from everyroll.engine.grid.squares import name_of
from everyroll.errors import InvalidInput, NotAllowed


@dataclass(frozen=True, slots=True)
class CallWave(Command):
    """The wave that is due in this `round` arrives now, or else is called off."""

    round: int
    arrives: bool = True
    usual_orders: bool = False
    type: Literal["call-wave"] = "call-wave"

    def carry_out(self, play: Play) -> None:
        state = play.state
        if not (wave := next((each for each in state.waves if each.round == self.round), None)):
            raise NotAllowed(f"No wave is waiting for round {self.round}.")
        if self.arrives:
            _bring_in(play, wave, self.usual_orders or wave.usual_orders)
        else:
            play.emit(WavesSet(_without(state, wave), f"Round {wave.round}’s wave is called off"))


@dataclass(frozen=True, slots=True)
class WavesSet(CampaignEvent):
    waves: tuple[Wave, ...]
    what: str = ""
    type: Literal["waves-set"] = "waves-set"

    def evolve(self, state: State) -> None:
        state.waves = self.waves

    def __str__(self) -> str:
        return self.what


def bring_in_those_due(play: Play) -> None:
    """One that cannot come, as into a full fight, is left to the GM, and stops no one's turn."""
    state, fight = play.state, play.state.running_fight()
    for wave in [each for each in state.waves if each.automatic and each.round <= fight.round]:
        if fight.over or fight.held_up:
            return
        trial = replace(play, state=state.copy(), events=[])
        try:
            _bring_in(trial, wave, wave.usual_orders)
        except (InvalidInput, NotAllowed):
            waves = (
                replace(each, automatic=False) if each is wave else each for each in state.waves
            )
            play.emit(WavesSet(tuple(waves)))
        else:
            play.emit(*trial.events)


def _bring_in(play: Play, wave: Wave, usual_orders: bool) -> None:
    bands = tuple(_with_free_squares(play.state, band) for band in wave.bands)
    Arrive({}, bands=bands, usual_orders=usual_orders).carry_out(play)
    play.emit(WavesSet(_without(play.state, wave)))


def _without(state: State, wave: Wave) -> tuple[Wave, ...]:
    return tuple(each for each in state.waves if each is not wave)


def _with_free_squares(state: State, band: Band) -> Band:
    """One whose square has been taken meanwhile is placed beside their side."""
    if not (battle_map := state.map_up):
        return replace(band, at=())
    taken = {name_of(square) for token in battle_map.tokens.values() for square in token.squares}
    return replace(band, at=tuple("" if at in taken else at for at in band.at))
